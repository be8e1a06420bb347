"""One student's page, with what staff can do for them: extensions, pauses and overrides."""

from fastapi import APIRouter, Request, Response

from core.course import extensions, overrides
from core.course.admission import allowance_of
from core.course.changes import lock_marks
from core.course.markbook import Markbook
from core.course.participation import Participation
from core.course.visibility import ResultVisibility
from core.db.assignments import PauseLift
from core.db.base import now
from core.db.people import Membership
from core.text.display import listed
from core.text.times import with_zone
from portal.access.assignments import assignments_of
from portal.access.dependencies import (
    AssignmentInPath,
    Instructor,
    ItemInPath,
    Staff,
    StudentInPath,
)
from portal.audit.log import Topic, named, record
from portal.history.queries import list_submissions, submission_filters
from portal.marks.student_forms import shown_extension, shown_override, team_of
from portal.marks.unsettled import outdated_versions
from portal.preview.dependencies import Preview
from portal.web.cleaning import number, one_line
from portal.web.context import AppServices, Db
from portal.web.exceptions import NotFoundError
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.raw_forms import TypedForm
from portal.web.stamps import compare_stamp, refuse_if_stale
from portal.web.times import typed_time

router = APIRouter()


@router.get(PATHS["student"])
def student_page(
    request: Request, db: Db, services: AppServices, seat: Staff, student: StudentInPath
) -> Response:
    user_id, assignments = student.user_id, assignments_of(db, seat.course)
    books = [Markbook(db, Participation(db, each), [user_id]) for each in assignments]
    items = [item for book in books for item in book.items]
    teams = {book.assignment.id: team_of(db, book.participation, student) for book in books}
    return render(
        request,
        "marks/student.html",
        seat=seat,
        student=student,
        books=books,
        teams=teams,
        outdated={item.id: outdated_versions(item, services.blobs) for item in items},
        extensions={each.id: shown_extension(db, each, student) for each in assignments},
        overrides={item.id: shown_override(db, item, teams[item.assignment_id]) for item in items},
        pauses={
            book.assignment.id: allowance_of(db, book.participation, book.items[0], user_id, now())
            for book in books
            if book.items
        },
        history=list_submissions(db, *submission_filters(seat.course, user_id), size=200),
        visibility=ResultVisibility(db, seat),
    )


@router.post(PATHS["extend_deadline"])
def extend(
    db: Db,
    seat: Staff,
    student: StudentInPath,
    assignment: AssignmentInPath,
    typed: TypedForm,
    preview: Preview,
) -> Response:
    refuse_if_stale(db, typed, seat.course, lambda: shown_extension(db, assignment, student))
    zone, home = seat.course.time_zone, _home(student)
    due_at = typed_time(typed.get("due_at", ""), zone, "the new deadline", is_end=True)
    whose = f"{named(student)} in {assignment.title}"
    if due_at:
        reason = one_line(typed.get("reason", ""), "a reason")
        change = f"the deadline of {whose} to {with_zone(due_at, zone)}"
        with preview.of([assignment], f"Extend {change}", home) as moved:
            extensions.give_extension(db, assignment, student.user_id, due_at, reason)
        done, why = f"Extended {change}.", f" Reason: {reason}."
    else:
        with preview.of([assignment], f"Remove the extension of {whose}", home) as moved:
            extensions.remove_extension(db, assignment, student.user_id)
        done, why = f"Removed the extension of {whose}.", ""
    detail = f"{done}{why} {moved.summary}"
    record(db, seat, Topic.DEADLINES, detail, about=[student, *moved.user_ids])
    db.commit()
    terms = Participation(db, assignment).terms(student.user_id)
    if terms.due_at and terms.is_extended and terms.due_at != due_at:
        done += f" A teammate’s extension gives the team until {with_zone(terms.due_at, zone)}."
    return redirect(home, done)


@router.post(PATHS["lift_pause"])
def lift_pause(
    db: Db, seat: Staff, student: StudentInPath, assignment: AssignmentInPath
) -> Response:
    db.add(PauseLift(assignment_id=assignment.id, user_id=student.user_id))
    done = f"Lifted the pause of {named(student)} in {assignment.title}."
    record(db, seat, Topic.DEADLINES, done, about=[student])
    db.commit()
    return redirect(_home(student), done)


@router.post(PATHS["override_mark"])
def override(
    db: Db,
    seat: Instructor,
    student: StudentInPath,
    item: ItemInPath,
    typed: TypedForm,
    preview: Preview,
) -> Response:
    if not item.problem.published:
        raise NotFoundError
    lock_marks(db, seat.course.id)
    team = team_of(db, Participation(db, item.assignment), student)
    compare_stamp(typed, shown_override(db, item, team))
    people = team if "team" in typed else [student]
    user_ids, home = [each.user_id for each in people], _home(student)
    whose = f"{listed([named(each) for each in people])} in {item.label}"
    if text := typed.get("points", "").strip():
        points = number(text, "the mark", -10_000, 10_000)
        reason = one_line(typed.get("reason", ""), "a reason")
        action = f"Set the mark of {whose} to {points:g}"
        with preview.of([item.assignment], action, home) as moved:
            overrides.set_override(db, item, user_ids, points, reason, is_bonus="bonus" in typed)
        done, why = f"{action}.", f" Reason: {reason}."
    else:
        with preview.of([item.assignment], f"Remove the override of {whose}", home) as moved:
            overrides.remove_override(db, item, user_ids)
        done, why = f"Removed the override of {whose}.", ""
    record(db, seat, Topic.MARKS, f"{done}{why} {moved.summary}", about=people)
    db.commit()
    return redirect(home, done)


def _home(student: Membership) -> str:
    return f"/courses/{student.course_id}/students/{student.user_id}"
