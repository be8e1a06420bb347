"""How far a draft has got on its way to being published, as its page shows it."""

from dataclasses import dataclass
from enum import StrEnum, auto

from sqlalchemy import select

from core.db.assignments import Item
from core.db.grading import ProblemVersion
from core.db.work import WorkState
from core.results.verification import Remark
from portal.authoring.editor import ProblemEditor
from portal.authoring.releasing import latest_version
from portal.authoring.uses import Use, effects_on_datasets, uses_of
from portal.marks.unsettled import UnsettledSubmissions, unsettled_submissions
from problems.emptiness import empty_parts
from problems.pictures import picture_remarks


class DraftState(StrEnum):
    """Where a draft stands."""

    INCOMPLETE = auto()
    UNVERIFIED = auto()
    VERIFYING = auto()
    """It is with a worker, or waits for one."""
    BROKEN_OFF = auto()
    """Verifying could not finish."""
    FAULTY = auto()
    VERIFIED = auto()
    TO_CONFIRM = auto()
    """It passed and was to be published, but that would move marks."""
    PUBLISHED = auto()


@dataclass(frozen=True)
class Step:
    """One step of verifying, and what it found."""

    title: str
    status: str
    """The name of its icon."""
    remarks: list[Remark]


@dataclass(frozen=True)
class ReleaseStatus:
    """All that the page "Verify and publish" says about a draft."""

    state: DraftState
    latest: ProblemVersion | None
    is_of_draft: bool
    """Whether `latest` was made from the draft as it is."""
    is_busy: bool
    """Whether `latest` is still being verified."""
    steps: list[Step]
    outdated: list[UnsettledSubmissions]
    """The items that have submissions which an earlier version graded."""
    progress: str
    """Changes whenever verifying gets further, so that polling can tell if there is news."""
    empty: list[str]
    """What is empty in the draft. To publish it all the same takes a tick."""
    unseen_pictures: list[Remark]
    uses: list[Use]
    effects: list[str]
    """What publishing would change about the datasets."""


def release_status(editor: ProblemEditor) -> ReleaseStatus:
    db = editor.db
    latest = latest_version(db, editor.problem)
    is_of_draft = latest is not None and latest.files == editor.problem.draft
    items = db.scalars(select(Item).filter_by(problem_id=editor.problem.id)).all()
    unsettled = unsettled_submissions(db, editor.services.blobs, items)
    draft = editor.draft()
    return ReleaseStatus(
        state=_state(draft.still_to_do(), latest if is_of_draft else None),
        latest=latest,
        is_of_draft=is_of_draft,
        is_busy=latest is not None and _is_busy(latest),
        steps=_steps(latest) if latest else [],
        outdated=[each for each in unsettled if each.outdated],
        progress=_progress(latest) if latest else "none",
        empty=empty_parts(draft.problem),
        unseen_pictures=list(picture_remarks(draft.problem)),
        uses=uses_of(db, editor.problem),
        effects=effects_on_datasets(editor.problem, draft.manifest),
    )


def _state(to_do: list[str], version: ProblemVersion | None) -> DraftState:
    """Works out the state from the draft's faults, and from its version if it has one."""
    if to_do:
        return DraftState.INCOMPLETE
    if version is None:
        return DraftState.UNVERIFIED
    if version.number:
        return DraftState.PUBLISHED
    if _is_busy(version):
        return DraftState.VERIFYING
    if version.is_sound:
        return DraftState.TO_CONFIRM if version.publish_if_sound else DraftState.VERIFIED
    return DraftState.BROKEN_OFF if version.state is WorkState.FAILED else DraftState.FAULTY


def _is_busy(version: ProblemVersion) -> bool:
    return not version.is_finished and version.number is None


def _steps(version: ProblemVersion) -> list[Step]:
    not_run = [title for title, stored in version.steps.items() if stored is None]
    steps = []
    for title, stored in version.steps.items():
        remarks = [Remark.model_validate(each) for each in stored or ()]
        if any(remark.is_fault for remark in remarks):
            status = "failed"
        elif remarks:
            status = "warning"
        elif title not in not_run:
            status = "accepted"
        elif not _is_busy(version):
            status = "skipped"
        else:
            status = "running" if title == not_run[0] else "waiting"
        steps.append(Step(title, status, remarks))
    return steps


def _progress(version: ProblemVersion) -> str:
    finished = [title for title, stored in version.steps.items() if stored is not None]
    return f"{version.id}.{version.state}.{version.faults}.{len(version.steps)}.{len(finished)}"
