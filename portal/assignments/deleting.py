"""Says what deleting an assignment would do, and deletes it."""

from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from core.course.changes import lock_marks
from core.course.deleting import delete_assignment
from core.course.rubrics import rubrics_of
from core.course.seat import Seat
from core.db.assignments import Assignment, Extension, HiddenResults, Item, Team
from portal.audit.log import Topic, record
from portal.web.forms import Form, FormInput
from portal.web.stamps import ShownValues, refuse_if_stale


@dataclass(frozen=True)
class SideEffects:
    """What students could see once an assignment is deleted. Problems are given by slug."""

    opened_for_practice: list[str]
    """The problems that are in no other assignment, and so would be open for practice."""
    no_longer_withheld: list[str]
    """The problems whose hidden results it holds back in other assignments."""


def side_effects(db: Session, assignment: Assignment) -> SideEffects:
    """Finds the problems of which deleting the assignment would show students more."""
    in_others = set(db.scalars(select(Item.problem_id).where(Item.assignment_id != assignment.id)))
    withholds = assignment.hidden_results is not HiddenResults.RELEASED
    opened_for_practice = []
    no_longer_withheld = []
    for item in assignment.items:
        problem = item.problem
        if not problem.published:
            continue
        if problem.id in in_others:
            if withholds:
                no_longer_withheld.append(problem.slug)
        elif problem.is_for_practice and problem.is_open:
            opened_for_practice.append(problem.slug)
    return SideEffects(opened_for_practice, no_longer_withheld)


def shown_contents(db: Session, assignment: Assignment) -> ShownValues:
    """Gives what the form that deletes an assignment shows."""
    teams = select(func.count(Team.id)).filter_by(assignment_id=assignment.id)
    extensions = select(func.count(Extension.id)).filter_by(assignment_id=assignment.id)
    return {
        "Title": assignment.title,
        "Rubrics": len(rubrics_of(db, assignment.items)),
        "Teams": db.scalar(teams),
        "Extensions": db.scalar(extensions),
    }


def delete(db: Session, seat: Seat, assignment: Assignment, form: FormInput[Form]) -> str:
    """Deletes an assignment, unless it changed while the form was open.

    Returns what to tell the instructor. The caller commits.
    """
    lock_marks(db, seat.course.id)
    refuse_if_stale(db, form.typed, assignment, lambda: shown_contents(db, assignment))
    done = f"Deleted the assignment {assignment.title}."
    delete_assignment(db, assignment)
    record(db, seat, Topic.COURSES, done)
    return done
