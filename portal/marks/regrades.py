"""Grades submissions again behind live ones, and changes marks only when somebody confirms."""

from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response
from sqlalchemy import delete, exists, func, select, update
from sqlalchemy.orm import Session

from core.course.markbook import Markbook
from core.course.participation import Participation
from core.db.assignments import Assignment, Item, Regrade
from core.db.base import now
from core.db.grading import Diagnosis, Run, Submission
from core.db.work import Lane, State
from core.report import Verdict
from portal.assignments.offers import ASSIGNMENT, OwnItem, url_of
from portal.audit import Topic, record
from portal.courses.access import Instructor
from portal.courses.students import students_of
from portal.web.context import Db, ServicesOf, TypedForm, WholeForm, not_found
from portal.web.pages import redirect, render

router = APIRouter(prefix=ASSIGNMENT + "/items/{item_id}/regrade")


def pending_regrades(db: Session, assignment: Assignment) -> dict[int, Regrade]:
    query = select(Regrade).where(Regrade.item.has(assignment_id=assignment.id))
    return {each.item_id: each for each in db.scalars(query.filter_by(settled_at=None))}


@router.post("")
def start(
    db: Db, services: ServicesOf, seat: Instructor, item: OwnItem, form: WholeForm
) -> Response:
    """All of the problem's submissions, or those named. Asking twice adds nothing."""
    regrade = _locked_regrade(db, item) or Regrade(item_id=item.id)
    db.add(regrade)
    db.flush()
    _start_afresh(db, regrade, item)
    wanted = select(Submission.id).filter_by(item_id=item.id).order_by(Submission.id)
    if form.get("which") == "failed":
        wanted = wanted.where(Submission.runs.any(is_current=True, state=State.FAILED))
    elif form.get("which") != "all":
        named = [str(each) for each in form.getlist("submission")]
        wanted = wanted.where(
            Submission.id.in_(int(n) for n in named if n.isdecimal() and len(n) < 10)
        )
    wanted = wanted.where(
        Submission.id.not_in(select(Run.submission_id).filter_by(regrade_id=regrade.id))
    )
    same = {"regrade_id": regrade.id, "is_current": False, "lane": Lane.REGRADE}
    runs = [
        Run(submission_id=n, version_id=item.problem.current.id, **same) for n in db.scalars(wanted)
    ]
    db.add_all(runs)
    if runs:
        record(db, seat, Topic.MARKS, f"{item.label}: regrade of {len(runs)} submissions started")
    services.queue.commit_and_send(db, *runs)
    return redirect(url_of(item.assignment, f"/items/{item.id}/regrade"))


@router.get("")
def regrade_page(request: Request, db: Db, seat: Instructor, item: OwnItem) -> Response:
    regrade = pending_regrades(db, item.assignment).get(item.id)
    if regrade is None:
        return redirect(url_of(item.assignment))
    page = _progress(db, regrade)
    page["changes"] = [] if page["done"] < page["total"] else _changes(db, regrade)
    return render(request, "marks/regrade.html", seat=seat, item=item, regrade=regrade, **page)


@router.post("/settle")
def settle(db: Db, seat: Instructor, item: OwnItem, typed: TypedForm) -> Response:
    regrade = _locked_regrade(db, item)
    if regrade is None:
        raise not_found()
    own, progress = Run.regrade_id == regrade.id, _progress(db, regrade)
    if typed.get("action") == "apply":
        if (
            typed.get("seen") != progress["seen"]
            or progress["is_stale"]
            or progress["done"] < progress["total"]
        ):
            raise HTTPException(409, "This regrade has changed since you looked. Look again.")
        changes = [f"{s.user.name} {old} → {new}" for s, old, new in _changes(db, regrade)]
        # A fault of ours leaves the old result standing.
        graded = own & (Run.verdict != Verdict.SYSTEM_ERROR)
        replaced = select(Run.submission_id).where(graded).correlate(None)
        db.execute(update(Run).where(Run.submission_id.in_(replaced)).values(is_current=False))
        db.execute(update(Run).where(graded).values(is_current=True))
        regrade.is_applied = True
        detail = f"regrade confirmed. {'; '.join(changes) or 'No mark changed.'}"
    else:
        unfinished = update(Run).where(own, Run.state.in_([State.QUEUED, State.RUNNING]))
        db.execute(unfinished.values(state=State.FAILED, finished_at=now()))
        detail = "regrade discarded"
    regrade.settled_at = now()
    record(db, seat, Topic.MARKS, f"{item.label}: {detail}")
    db.commit()
    return redirect(url_of(item.assignment))


def _start_afresh(db: Session, regrade: Regrade, item: Item) -> None:
    """Its runs that failed or are of an earlier version. A worker that holds one loses it."""
    current = item.problem.current.id
    stale = (Run.version_id != current) | (Run.state == State.FAILED)
    ids = select(Run.id).filter_by(regrade_id=regrade.id).where(stale).correlate(None)
    db.execute(delete(Diagnosis).where(Diagnosis.run_id.in_(ids)))
    waiting = {"state": State.QUEUED, "due_at": now(), "faults": 0}
    db.execute(
        update(Run).where(Run.id.in_(ids)).values(version_id=current, verdict=None, **waiting)
    )


def _locked_regrade(db: Session, item: Item) -> Regrade | None:
    if not item.problem.published:
        raise not_found()
    db.execute(update(Item).filter_by(id=item.id).values(problem_id=Item.problem_id))
    return pending_regrades(db, item.assignment).get(item.id)


def _progress(db: Session, regrade: Regrade) -> dict[str, Any]:
    states = select(Run.state, func.count()).filter_by(regrade_id=regrade.id).group_by(Run.state)
    counts = dict(db.execute(states).all())
    is_old = Run.version_id != regrade.item.problem.current.id
    failed = counts.get(State.FAILED, 0)
    return {
        "total": sum(counts.values()),
        "done": counts.get(State.DONE, 0) + failed,
        "failed": failed,
        "is_stale": db.scalar(select(exists().where(Run.regrade_id == regrade.id, is_old))),
        "seen": f"{regrade.id}.{sum(counts.values())}.{regrade.item.problem.current.number}",
    }


def _changes(db: Session, regrade: Regrade) -> list[tuple[Any, float | None, float | None]]:
    item = regrade.item
    participation = Participation(db, item.assignment)
    books = Markbook(db, participation), Markbook(db, participation, regrade_id=regrade.id)
    marks = (
        (
            student,
            books[0].mark(item, student.user_id).points,
            books[1].mark(item, student.user_id).points,
        )
        for student in students_of(db, item.assignment.course)
    )
    return [(student, before, after) for student, before, after in marks if before != after]
