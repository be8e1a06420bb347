"""Gathers what the data-flow page shows: what each step of the sample run read and printed."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from core.db.grading import Run
from core.results import job_view
from core.results.details import FlowScriptRun, FlowStage, Lines, RunDetails
from core.storage.blobs import BlobStore, DamagedBlobError
from portal.web.exceptions import NotFoundError
from problems.stored import stored_manifest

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
    def count(self) -> int:
        return sum(each.count for each in self.lines)

    @property
    def is_cut(self) -> bool:
        """Whether only the first of its lines were stored."""
        return any(each.count > len(each.first) for each in self.lines)

    @property
    def has_failed(self) -> bool:
        return not self.is_data and any(each.failed for each in self.script_runs)


def details_of(run: Run, blobs: BlobStore) -> RunDetails:
    """Reads a run's colouring and data flow. If they are damaged, its page does without them."""
    if run.details:
        with suppress(DamagedBlobError):
            return RunDetails.model_validate_json(blobs.read(run.details))
    return RunDetails()


def flow_page(blobs: BlobStore, run: Run, step_id: str, key: str) -> dict[str, Any]:
    """Gathers the variables of `submissions/flow.html`. A key to follow outweighs a step."""
    flow = details_of(run, blobs).flow
    if flow is None:
        raise NotFoundError
    stages = [(stage, _steps(number, stage)) for number, stage in enumerate(flow.stages)]
    steps = [step for _, own in stages for step in own]
    return {
        "manifest": stored_manifest(run.version.files, blobs),
        "flow": flow,
        "job_view": job_view,
        "stages": stages,
        "chosen": _chosen_step(steps, step_id) if steps and not key else None,
        "key": key,
        "followed": _follow(steps, key) if key else {},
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


def _follow(steps: list[Step], key: str) -> dict[str, list[list[str]]]:
    """Finds each step's lines that hold the key, cut so that every second piece is the key."""
    # As a whole word, so that following 12 does not bring 120 or 0.12.
    word = re.compile(rf"(?<![\w.])({re.escape(key)})(?!\w|\.\d)")
    followed = {}
    for step in steps:
        stored = [line for lines in step.lines for line in lines.first]
        followed[step.id] = [word.split(line) for line in stored if word.search(line)]
    return followed
