"""Creates and changes assignments. The caller commits."""

from sqlalchemy import select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from core.course.changes import lock_marks
from core.course.items import holds_students_work, put_problem, remove_item
from core.course.participation import windows_of
from core.course.points import worth_of
from core.course.rubrics import rubric_of
from core.course.seat import Seat
from core.course.written_reports import report_briefs, set_report_brief
from core.db.assignments import Assignment, Item
from core.db.grading import CourseProblem
from portal.assignments.audit_wording import changes_in_words
from portal.assignments.forms import AssignmentForm
from portal.audit.log import record
from portal.preview.marks import MarkPreview
from portal.web.exceptions import FormError
from portal.web.forms import FormInput
from portal.web.stamps import refuse_if_stale
from portal.web.times import as_typed
from portal.web.urls import url_for

_TIMES = ("opens_at", "due_at", "closes_at")
_NUMBERS_AND_CHOICES = (
    "attempt_limit",
    "cool_down_minutes",
    "team_size",
    "pause_after",
    "pause_minutes",
    "counts",
    "hidden_results",
)
_TICK_BOXES = ("students_form_teams", "has_leaderboard")


def create(db: Session, seat: Seat, form: FormInput[AssignmentForm]) -> Assignment:
    """Adds an assignment to the course, with the terms and problems of the form."""
    lock_marks(db, seat.course.id)  # so that none of its problems is published meanwhile
    assignment = Assignment(course=seat.course)
    _apply(db, assignment, form.validated(zone=seat.course.time_zone))
    for topic, changes in changes_in_words({}, shown_assignment(db, assignment)).items():
        record(db, seat, topic, f"Created the assignment {assignment.title}: {changes}.")
    return assignment


def change(
    db: Session,
    seat: Seat,
    assignment: Assignment,
    form: FormInput[AssignmentForm],
    preview: MarkPreview,
) -> None:
    """Saves the form, unless somebody else changed the assignment while it was open."""
    lock_marks(db, seat.course.id)
    refuse_if_stale(db, form.typed, assignment, lambda: shown_assignment(db, assignment))
    before = shown_assignment(db, assignment)
    old_title = assignment.title
    back = url_for("assignment", assignment)
    with preview.of([assignment], f"Save the changes to {old_title}", back) as moved:
        _apply(db, assignment, form.validated(zone=seat.course.time_zone))
    for topic, changes in changes_in_words(before, shown_assignment(db, assignment)).items():
        detail = f"Changed {old_title}: {changes}. {moved.summary}"
        record(db, seat, topic, detail, about=moved.user_ids)


def problems_to_choose(db: Session, course_id: int) -> list[CourseProblem]:
    """Lists all of a course's problems by slug, also the drafts."""
    query = select(CourseProblem).filter_by(course_id=course_id).order_by(CourseProblem.slug)
    return list(db.scalars(query))


def shown_assignment(db: Session, assignment: Assignment) -> dict[str, str]:
    """Gives an assignment's terms, problems and points as its form shows them, by field."""
    zone = assignment.course.time_zone
    shown = {"title": assignment.title, "late_percent": f"{assignment.late_percent:g}"}
    for name in _TIMES:
        shown[name] = as_typed(getattr(assignment, name), zone)
    for name in _NUMBERS_AND_CHOICES:
        shown[name] = str(getattr(assignment, name) or "")
    for name in _TICK_BOXES:
        if getattr(assignment, name):
            shown[name] = "on"
    for row, (start, end) in enumerate(windows_of(assignment)):
        shown[f"start-{row}"] = as_typed(start, zone)
        shown[f"end-{row}"] = as_typed(end, zone)
    briefs = report_briefs(db, assignment.items)
    for item in assignment.items:
        problem = item.problem
        shown[f"problem:{problem.slug}"] = "on"
        if item.id in briefs:
            shown[f"report:{problem.slug}"] = "on"
            shown[f"brief:{problem.slug}"] = briefs[item.id]
        if problem.published:
            for dataset, points in worth_of(item, problem.current).items():
                shown[f"points:{problem.slug}:{dataset}"] = f"{points:.10g}"
    return shown


def _apply(db: Session, assignment: Assignment, form: AssignmentForm) -> None:
    for column, value in form.terms().items():
        setattr(assignment, column, value)
    db.add(assignment)
    try:
        db.flush()
    except IntegrityError as error:
        raise FormError("Some teams are larger than that size. Change them first.") from error
    items = {item.problem_id: item for item in assignment.items}
    for problem in problems_to_choose(db, assignment.course_id):
        if problem.slug in form.problems:
            put_problem(db, assignment, problem, form.points_for(problem))
        elif problem.id in items:
            _take_out(db, items[problem.id], form)
    db.flush()
    db.expire(assignment, ["items"])
    for item in assignment.items:
        set_report_brief(db, item, form.brief_for(item.problem))


def _take_out(db: Session, item: Item, form: AssignmentForm) -> None:
    """Takes a problem out. A rubric goes with it, so that needs a tick of its own."""
    # This waits for an upload under way, whose report would else be deleted with the item.
    db.execute(select(Item.id).filter_by(id=item.id).with_for_update())
    slug = item.problem.slug
    loses_rubric = rubric_of(db, item) is not None and not holds_students_work(db, item)
    if loses_rubric and slug not in form.dropped_rubrics:
        raise FormError(
            f"Taking `{slug}` out deletes its rubric. Tick “Delete its rubric too” under it, "
            "or keep the problem."
        )
    remove_item(db, item)
