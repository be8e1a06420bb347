"""Gathers what the data-flow page shows: what each step of a traced run read and printed."""

from dataclasses import dataclass
from typing import Any, Literal

from core.db.grading import ProblemVersion
from core.results import job_view
from core.results.details import Flow, FlowScriptRun, FlowStage, Lines
from core.storage.blobs import BlobStore
from portal.submissions.following import follow, key_in, other_keys
from portal.web.exceptions import NotFoundError
from problems.stored import stored_manifest, time_limits_of

FIRST_LINES = 30
FOLLOWED_LINES = 12

StepType = Literal["input", "map", "combine", "shuffle", "reduce"]


@dataclass(frozen=True)
class Step:
    """The lines at one point of a stage, from all the script runs that had them."""

    id: str
    type: StepType
    title: str
    script_runs: list[FlowScriptRun]

    @property
    def is_data(self) -> bool:
        """Whether it shows what scripts read. Any other step shows what they printed."""
        return self.type in ("input", "shuffle")

    @property
    def lines(self) -> list[Lines]:
        """The lines of each script run."""
        return [each.read if self.is_data else each.printed for each in self.script_runs]

    @property
    def stored_lines(self) -> list[str]:
        return [line for each in self.lines for line in each.first]

    @property
    def count(self) -> int:
        return sum(each.count for each in self.lines)

    @property
    def is_cut(self) -> bool:
        """Whether only the first of its lines were stored."""
        return any(each.count > len(each.first) for each in self.lines)

    @property
    def has_failed(self) -> bool:
        return not self.is_data and any(each.failed for each in self.script_runs)


def stages_of(flow: Flow) -> list[tuple[FlowStage, list[Step]]]:
    return [(stage, _steps(number, stage)) for number, stage in enumerate(flow.stages)]


def flow_page(
    blobs: BlobStore, version: ProblemVersion, flow: Flow | None, step_id: str, typed: str
) -> dict[str, Any]:
    """Gathers the variables of `submissions/flow.html`. A key to follow outweighs a step."""
    if flow is None:
        raise NotFoundError
    stages = stages_of(flow)
    steps = [step for _, own in stages for step in own]
    key = key_in(typed, [line for step in steps[:-1] for line in step.stored_lines])
    followed = {step.id: follow(key, step.stored_lines) for step in steps if key}
    shuffled = (followed[step.id] for step in steps if key and step.type == "shuffle")
    manifest = stored_manifest(version.files, blobs)
    time_limits = time_limits_of(manifest, version.datasets)
    return {
        "manifest": manifest,
        "time_limit": time_limits.get(flow.dataset, manifest.limits.cpu_seconds),
        "flow": flow,
        "job_view": job_view,
        "stages": stages,
        "chosen": _chosen_step(steps, step_id) if steps and not key else None,
        "key": key,
        "followed": followed,
        "other_keys": other_keys(key, shuffled),
        "first_lines": FIRST_LINES,
        "followed_lines": FOLLOWED_LINES,
    }


def _steps(stage_number: int, stage: FlowStage) -> list[Step]:
    """Lists a stage's steps in the order that data passes through them."""
    steps: list[Step] = []

    def add(step_type: StepType, title: str, script_runs: list[FlowScriptRun]) -> None:
        steps.append(Step(f"{stage_number}-{len(steps)}", step_type, title, script_runs))

    maps = _in_phase(stage, "map")
    for source, script in dict.fromkeys((each.source, each.script) for each in maps):
        own = [each for each in maps if (each.source, each.script) == (source, script)]
        add("input", source or "", own)
        add("map", own[0].script, own)
    if combines := _in_phase(stage, "combine"):
        add("combine", combines[0].script, combines)
    if reduces := _in_phase(stage, "reduce"):
        add("shuffle", "sorted by key", reduces)
        add("reduce", reduces[0].script, reduces)
    return steps


def _in_phase(stage: FlowStage, phase: str) -> list[FlowScriptRun]:
    return [each for each in stage.tasks if each.phase == phase]


def _chosen_step(steps: list[Step], step_id: str) -> Step:
    """Finds the step that was asked for, or else what the first mapper printed."""
    first_map = next((step for step in steps if step.type == "map"), steps[0])
    return next((step for step in steps if step.id == step_id), first_map)
