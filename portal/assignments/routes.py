"""The routes that show, create, change and delete an assignment."""

from fastapi import APIRouter, Request, Response
from sqlalchemy.orm import Session

from core.course.deleting import why_assignment_stays
from core.course.rubrics import rubrics_of
from core.course.seat import Seat
from core.course.visibility import ResultVisibility
from core.db.assignments import Assignment
from core.db.base import now
from portal.access.dependencies import AssignmentInPath, Instructor, Member
from portal.access.offers import offers_in
from portal.assignments import deleting, editing, shown
from portal.assignments.forms import MAX_WINDOWS, AssignmentForm
from portal.courses.timetable import Timed
from portal.preview.dependencies import Preview
from portal.teams.own_team import own_team
from portal.web.context import AppServices, Db
from portal.web.forms import Form
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.posted import Posted
from portal.web.times import as_typed
from portal.web.urls import url_for

router = APIRouter()

_SPARE_WINDOW_ROWS = 2


@router.get(PATHS["assignment"])
def assignment_page(
    request: Request,
    db: Db,
    services: AppServices,
    seat: Member,
    assignment: AssignmentInPath,
    show: str = "",
) -> Response:
    """Shows an assignment's problems and terms, with a student's marks or the staff's charts.

    Staff ask for the leaderboards, since their page works out the whole class's marks already.
    """
    user_id = seat.user.id
    visibility = ResultVisibility(db, seat)
    participation = visibility.participation(assignment)
    offers = offers_in(assignment)
    items = [offer.item for offer in offers if offer.item]
    ranked = [] if seat.is_staff and show != "leaderboards" else items
    if seat.is_staff:
        by_role = shown.for_staff(db, services.blobs, participation, items)
    else:
        by_role = shown.for_student(db, seat, visibility, items)
    return render(
        request,
        "assignments/assignment.html",
        seat=seat,
        assignment=assignment,
        timed=Timed(assignment, participation.terms(user_id), now()),
        withheld_elsewhere=shown.withheld_elsewhere(visibility, participation, items, user_id),
        offers=offers,
        own_team=own_team(db, seat, assignment),
        leaderboards=shown.leaderboards(db, participation, ranked, user_id),
        **by_role,
    )


@router.get(PATHS["new_assignment"])
def new_assignment_page(request: Request, db: Db, seat: Instructor) -> Response:
    values = {"opens_at": as_typed(now(), seat.course.time_zone)}
    return _render_form(request, db, seat, None, values)


@router.post(PATHS["new_assignment"])
def create_assignment(db: Db, seat: Instructor, form: Posted[AssignmentForm]) -> Response:
    assignment = editing.create(db, seat, form)
    db.commit()
    return redirect(url_for("assignment", assignment), f"Created {assignment.title}.")


@router.get(PATHS["edit_assignment"])
def edit_assignment_page(
    request: Request, db: Db, seat: Instructor, assignment: AssignmentInPath
) -> Response:
    return _render_form(request, db, seat, assignment, editing.shown_assignment(db, assignment))


@router.post(PATHS["edit_assignment"])
def change_assignment(
    db: Db,
    seat: Instructor,
    assignment: AssignmentInPath,
    form: Posted[AssignmentForm],
    preview: Preview,
) -> Response:
    editing.change(db, seat, assignment, form, preview)
    db.commit()
    return redirect(url_for("assignment", assignment), f"Saved {assignment.title}.")


@router.get(PATHS["delete_assignment"])
def delete_assignment_page(
    request: Request, db: Db, seat: Instructor, assignment: AssignmentInPath
) -> Response:
    """Says what would be deleted with an assignment, or why it cannot be deleted."""
    return render(
        request,
        "assignments/delete.html",
        seat=seat,
        assignment=assignment,
        side_effects=deleting.side_effects(db, assignment),
        refusal=why_assignment_stays(db, assignment),
        shown=deleting.shown_contents(db, assignment),
    )


@router.post(PATHS["delete_assignment"])
def delete_assignment(
    db: Db, seat: Instructor, assignment: AssignmentInPath, form: Posted[Form]
) -> Response:
    done = deleting.delete(db, seat, assignment, form)
    db.commit()
    return redirect(url_for("course", seat.course), done)


def _render_form(
    request: Request, db: Session, seat: Seat, assignment: Assignment | None, values: dict[str, str]
) -> Response:
    window_count = len(assignment.windows) if assignment else 0
    rubrics = rubrics_of(db, assignment.items if assignment else [])
    return render(
        request,
        "assignments/edit.html",
        seat=seat,
        assignment=assignment,
        shown=values,
        problems=editing.problems_to_choose(db, seat.course.id),
        with_rubric={rubric.item.problem.slug for rubric in rubrics.values()},
        window_rows=min(MAX_WINDOWS, window_count + _SPARE_WINDOW_ROWS),
    )
