"""Makes a plan of the stages in a student's `pipeline.toml`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from core.results.report import Finding
from core.text.display import counted
from core.uploads.varying import PIPELINE_FILE
from problems.kinds.streaming.chains import as_last_job
from problems.kinds.streaming.own_pipeline.allowance import USUAL_CPU_FACTOR, replaced_numbers
from problems.kinds.streaming.own_pipeline.document import MAX_MISTAKES, Document, MistakesError
from problems.kinds.streaming.own_pipeline.mistakes import OwnStages
from problems.kinds.streaming.own_pipeline.reach import Reach
from problems.kinds.streaming.plan import Plan, PlannedStage
from problems.kinds.streaming.stage import Stage, file_names_of
from problems.kinds.streaming.stage_faults import Complaints

if TYPE_CHECKING:  # the manifest imports this module
    from problems.kinds.streaming.manifest import StreamingManifest


def own_plan(manifest: StreamingManifest, files: Mapping[str, bytes]) -> Plan:
    """Plans a student's own stages alone. If the file has mistakes, the plan has only those."""
    allowed = manifest.own_pipeline
    assert allowed is not None
    document = Document(files[PIPELINE_FILE])
    reach = Reach.of(manifest)
    try:
        stages = document.stages()
        names = _names_of(stages, reach)
        own = OwnStages(stages, names, reach, files)
        if mistakes := (
            document.findings(own.complaints())
            or document.findings(own.excess(allowed))
            or document.findings(_loosened_order(manifest, stages))
        ):
            raise MistakesError(*mistakes)
    except MistakesError as error:
        # So the scripts that it names are still checked, and none is called unused.
        named = sorted(document.words & set(files))
        scripts = [each for each in named if each.endswith(".py") and each not in reach.files]
        return Plan((), tuple(scripts), error.findings)
    cpu_factor: float = USUAL_CPU_FACTOR
    if allowed.cpu_seconds is not None:
        cpu_factor = allowed.cpu_seconds / manifest.limits.cpu_seconds
    missing = list(_missing_scripts(document, stages, files))[:MAX_MISTAKES]
    return Plan(_planned(manifest, stages, names), findings=tuple(missing), cpu_factor=cpu_factor)


def _planned(
    manifest: StreamingManifest, stages: Sequence[Stage], names: Sequence[str]
) -> tuple[PlannedStage, ...]:
    """Puts the stages in the place of those that they replace: the same input, the same reader."""
    replaced = replaced_numbers(manifest.stage)
    planned = [
        PlannedStage.of(stage, name=name, is_students=True)
        for stage, name in zip(stages, names, strict=True)
    ]
    # Or it would read every input, though the problem may keep one for a supplied script.
    named_sources = manifest.stage[replaced[0]].mapper
    if isinstance(stages[0].mapper, str) and not isinstance(named_sources, str):
        mappers = dict.fromkeys(named_sources, stages[0].mapper)
        planned[0] = PlannedStage.of(planned[0], mapper=mappers)
    planned[-1] = PlannedStage.of(planned[-1], stands_for=manifest.stage_names[replaced[-1]])
    return tuple(planned)


def _names_of(stages: Sequence[Stage], reach: Reach) -> list[str]:
    """Gives each stage's name, or else its number. That is `own-1` if the problem keeps a `1`."""
    numbers = [str(number) for number in range(1, len(stages) + 1)]
    prefix = "own-" if reach.stage_names & set(numbers) else ""
    return [stage.name or prefix + number for stage, number in zip(stages, numbers, strict=True)]


def _loosened_order(manifest: StreamingManifest, stages: Sequence[Stage]) -> Complaints:
    """Finds a last job with which a sort within each part file would ask for less than it should.

    With few rows in each of many parts, any order would pass.
    """
    order = manifest.row_order
    last = manifest.stage[-1]
    if order.kind != "within_parts" or not order.has_sort or last.is_fixed:
        return
    wanted = (as_last_job(last) if last.chain else last).reducer_count or order.parts
    if not 0 < stages[-1].reducer_count <= wanted:
        complaint = (
            f"the answer must be in order within each of at most {counted(wanted, 'part file')}. "
            f"Give your last stage from 1 to {wanted} `reducers`."
        )
        yield ("stage", len(stages) - 1, "reducers"), complaint


def _missing_scripts(
    document: Document, stages: Sequence[Stage], files: Mapping[str, bytes]
) -> Iterator[Finding]:
    reported: set[str] = set()
    for number, stage in enumerate(stages):
        for key, script in file_names_of(stage):
            if script in stage.scripts and script not in files and script not in reported:
                reported.add(script)
                line = document.line_of(("stage", number, key))
                message = (
                    f"Line {line} of {PIPELINE_FILE} names {script}, which was not handed in. "
                    "Submit it too, or correct the name."
                )
                yield Finding(code="missing-file", file=script, message=message)
