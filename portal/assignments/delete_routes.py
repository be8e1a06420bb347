"""The page that says what goes with an assignment, and deletes it."""

from fastapi import APIRouter, Request, Response
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from core.course.changes import lock_marks
from core.course.deleting import delete_assignment, why_assignment_stays
from core.db.assignments import Assignment, Extension, HiddenResults, Item, Team
from portal.access.dependencies import AssignmentInPath, Instructor
from portal.audit.log import Topic, record
from portal.web.context import Db
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.raw_forms import TypedForm
from portal.web.stamps import ShownValues, refuse_if_stale

router = APIRouter()


@router.get(PATHS["delete_assignment"])
def delete_page(
    request: Request, db: Db, seat: Instructor, assignment: AssignmentInPath
) -> Response:
    elsewhere = set(db.scalars(select(Item.problem_id).where(Item.assignment_id != assignment.id)))
    problems = [item.problem for item in assignment.items if item.problem.published]
    withholds = assignment.hidden_results is not HiddenResults.RELEASED
    return render(
        request,
        "assignments/delete.html",
        seat=seat,
        assignment=assignment,
        refusal=why_assignment_stays(db, assignment),
        shown=_shown(db, assignment),
        for_practice=[
            each.slug
            for each in problems
            if each.is_for_practice and each.is_open and each.id not in elsewhere
        ],
        shared=[each.slug for each in problems if withholds and each.id in elsewhere],
    )


@router.post(PATHS["delete_assignment"])
def delete(db: Db, seat: Instructor, assignment: AssignmentInPath, typed: TypedForm) -> Response:
    lock_marks(db, seat.course.id)
    refuse_if_stale(db, typed, assignment, lambda: _shown(db, assignment))
    done = f"Deleted the assignment {assignment.title}."
    delete_assignment(db, assignment)
    record(db, seat, Topic.COURSES, done)
    db.commit()
    return redirect(f"/courses/{seat.course.id}", done)


def _shown(db: Session, assignment: Assignment) -> ShownValues:
    own = {"assignment_id": assignment.id}
    return {
        "Title": assignment.title,
        "Teams": db.scalar(select(func.count(Team.id)).filter_by(**own)),
        "Extensions": db.scalar(select(func.count(Extension.id)).filter_by(**own)),
    }
