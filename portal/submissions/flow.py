"""The data-flow page: what each step of the sample run read and printed."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from core.db.grading import Run
from core.results.details import FlowScriptRun, FlowStage, Lines, RunDetails
from core.storage.blobs import BlobStore, DamagedBlobError
from portal.access.dependencies import SubmissionInPath
from portal.web.context import AppServices
from portal.web.exceptions import NotFoundError
from portal.web.pages import render
from portal.web.paths import PATHS
from problems.stored import stored_manifest

router = APIRouter()

FIRST_LINES = 30
FOLLOWED_LINES = 12


@dataclass(frozen=True)
class Step:
    """Lines at one point of a stage, from all the tasks that had them."""

    id: str
    kind: str
    title: str
    tasks: list[FlowScriptRun]
    lines: list[Lines]

    @property
    def count(self) -> int:
        return sum(each.count for each in self.lines)

    @property
    def is_cut(self) -> bool:
        return any(each.count > len(each.first) for each in self.lines)


def details_of(run: Run, blobs: BlobStore) -> RunDetails:
    """The run's colouring and data flow. If they are damaged, its page does without them."""
    if run.details:
        with suppress(DamagedBlobError):
            return RunDetails.model_validate_json(blobs.read(run.details))
    return RunDetails()


@router.get(PATHS["submission_flow"])
def flow_page(
    request: Request,
    services: AppServices,
    visible: SubmissionInPath,
    step: str = "",
    key: Annotated[str, Query(max_length=400)] = "",
) -> Response:
    seat, submission = visible
    flow = details_of(submission.run, services.blobs).flow
    if flow is None:
        raise NotFoundError
    stages = [(stage, _steps(number, stage)) for number, stage in enumerate(flow.stages)]
    steps = [each for _, own in stages for each in own]
    # As a whole word, so that following 12 does not bring 120 or 0.12.
    word = re.compile(rf"(?<![\w.])({re.escape(key.strip())})(?!\w|\.\d)") if key.strip() else None
    return render(
        request,
        "submissions/flow.html",
        seat=seat,
        submission=submission,
        manifest=stored_manifest(submission.run.version.files, services.blobs),
        flow=flow,
        stages=stages,
        chosen=None if word else next((each for each in steps if each.id == step), steps[1]),
        key=key.strip(),
        followed={each.id: _following(each, word) for each in steps} if word else {},
        first_lines=FIRST_LINES,
        followed_lines=FOLLOWED_LINES,
    )


def _steps(number: int, stage: FlowStage) -> list[Step]:
    steps: list[Step] = []

    def add(kind: str, title: str, tasks: list[FlowScriptRun], is_input: bool = False) -> None:
        lines = [task.read if is_input else task.printed for task in tasks]
        if tasks:
            steps.append(Step(f"{number}-{len(steps)}", kind, title, tasks, lines))

    maps, combines, reduces = (
        [task for task in stage.tasks if task.phase == phase]
        for phase in ("map", "combine", "reduce")
    )
    for source in dict.fromkeys(task.source for task in maps):
        own = [task for task in maps if task.source == source]
        add("input", source or "", own, is_input=True)
        add("map", own[0].script, own)
    add("combine", combines[0].script if combines else "", combines)
    add("shuffle", "sorted by key", reduces, is_input=True)
    add("reduce", reduces[0].script if reduces else "", reduces)
    return steps


def _following(step: Step, word: re.Pattern[str]) -> list[list[str]]:
    """Each line that holds the word, cut so that every second piece is the word."""
    return [word.split(line) for lines in step.lines for line in lines.first if word.search(line)]
