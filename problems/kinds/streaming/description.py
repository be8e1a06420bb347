"""What pages say of a streaming problem: the drawing of its stages, and its own sentences."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from core.text.display import counted, listed
from core.uploads.varying import PIPELINE_FILE
from problems.criteria import criteria_of
from problems.description import JobDescription, ScriptColumn, Variations, Wording
from problems.kinds.streaming.drawing import stage_flow
from problems.kinds.streaming.own_pipeline.allowance import USUAL_CPU_FACTOR, replaced_numbers
from problems.kinds.streaming.own_pipeline.reach import Reach
from problems.kinds.streaming.plan import Plan

if TYPE_CHECKING:  # the manifest imports this module
    from problems.kinds.streaming.manifest import StreamingManifest

WORDING = Wording(
    kind_label="Hadoop Streaming: Python mappers and reducers",
    limited_unit="task",
    automatic_order="Automatic: as expected, but with several reducers only a sort counts.",
    misplaced_keys={"program": 'this is for a whole program. Add `kind = "java"`, or remove it.'},
    variations=Variations(
        heading="Order and splits",
        rule="An answer must stay right when a key’s values arrive in another order, and when the "
        "input is cut into more splits.",
        option="Also try other value orders and splits",
    ),
)


def describe_pipeline(manifest: StreamingManifest) -> JobDescription:
    """Draws each stage, and says in which stages each of a student's scripts runs."""
    stages = {script: _stages_of(manifest, script) for script in manifest.students_scripts}
    names = manifest.stage_names
    dataset = next(iter(manifest.dataset), None)
    graded = {each.stage for each in criteria_of(manifest)}
    flows = []
    for number, (name, stage) in enumerate(zip(names, manifest.stage, strict=True)):
        flow = stage_flow(manifest, stage, name, manifest.mappers_of(number, dataset), names)
        flows.append(replace(flow, is_graded=name in graded))
    return JobDescription(
        flows=flows,
        script_columns=[ScriptColumn("Stage", stages)],
        order_note=_order_note(manifest),
        remarks=[*_graded_remarks(manifest), *_pipeline_file_remarks(manifest)],
    )


def describe_plan(manifest: StreamingManifest, plan: Plan) -> JobDescription | None:
    """Draws the stages of one submission, unless a mistake leaves them in doubt."""
    if any(finding.blocks for finding in plan.findings):
        return None
    names = {each: stage.name for stage in plan.stages for each in stage.source_names}
    dataset = next(iter(manifest.dataset), None)
    graded = {plan.number_of(each.stage) for each in criteria_of(manifest) if each.stage}
    flows = []
    for number, stage in enumerate(plan.stages):
        read = plan.mappers_of(number, dataset)
        mappers = {names.get(source, source): script for source, script in read.items()}
        flow = stage_flow(manifest, stage, stage.name, mappers, plan.names)
        flows.append(replace(flow, is_graded=number in graded))
    return JobDescription(flows)


def _stages_of(manifest: StreamingManifest, script: str) -> str:
    if script in manifest.helpers:
        return "helper"
    named_stages = zip(manifest.stage_names, manifest.stage, strict=True)
    return " ".join(name for name, stage in named_stages if script in stage.scripts)


def _order_note(manifest: StreamingManifest) -> str:
    order = manifest.row_order
    if order.kind == "within_parts":
        return "It does not matter which reducer gets a key."
    if order.kind == "exact" and manifest.keys_decide_order:
        return (
            "The part files are joined in order, so it matters which reducer gets each of your "
            "keys."
        )
    return ""


def _pipeline_file_remarks(manifest: StreamingManifest) -> list[str]:
    allowed = manifest.own_pipeline
    replaced = [manifest.stage_names[number] for number in replaced_numbers(manifest.stage)]
    if allowed is None or not replaced:
        return []
    place = "these stages"
    if len(replaced) < len(manifest.stage):
        place = f"stage{'s' if len(replaced) > 1 else ''} {listed(replaced)}"
    seconds = allowed.cpu_seconds or USUAL_CPU_FACTOR * manifest.limits.cpu_seconds
    graded = {each.stage for each in criteria_of(manifest)}
    names = listed([f"`{name}`" for name in replaced if name in graded])
    naming = f" A graded stage is found by its `name`, so keep {names}." if names else ""
    return [
        f"In place of {place} you may hand in a `{PIPELINE_FILE}`, with a `[[stage]]` for each of "
        "your own jobs. Each names its `mapper`, `combiner` and `reducer`, and may set "
        "`key_fields`, `separator`, `partition`, `sort`, `args`, `env`, `saves`, `repeat` and up "
        f"to {Reach.of(manifest).width} `reducers`. On one dataset it may have "
        f"{counted(allowed.stages, 'stage')}, {counted(allowed.jobs, 'job')} counting rounds, "
        f"{counted(allowed.tasks, 'task')} and {seconds:,g} s of CPU time.{naming}"
    ]


def _graded_remarks(manifest: StreamingManifest) -> list[str]:
    subjects = list(dict.fromkeys(each.subject for each in criteria_of(manifest)))
    return [f"Graded beside the output: {listed(subjects)}."] if subjects else []
