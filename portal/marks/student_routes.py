"""The routes of one student's page, where staff give extensions, lift pauses and override marks."""

from fastapi import APIRouter, Request, Response

from portal.access.dependencies import (
    AssignmentInPath,
    Instructor,
    ItemInPath,
    Staff,
    StudentInPath,
)
from portal.marks import deadlines, overriding
from portal.marks.forms import ExtensionForm, OverrideForm
from portal.marks.student_page import student_page
from portal.preview.dependencies import Preview
from portal.web.context import AppServices, Db
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.posted import Posted
from portal.web.urls import url_for

router = APIRouter()


@router.get(PATHS["student"])
def show_student(
    request: Request, db: Db, services: AppServices, seat: Staff, student: StudentInPath
) -> Response:
    """Shows a student's marks in every assignment, and their submissions."""
    page = student_page(db, services.blobs, seat, student)
    return render(request, "marks/student.html", **page)


@router.post(PATHS["extend_deadline"])
def extend_deadline(
    db: Db,
    seat: Staff,
    student: StudentInPath,
    assignment: AssignmentInPath,
    form: Posted[ExtensionForm],
    preview: Preview,
) -> Response:
    """Gives, changes or removes a student's extension."""
    done = deadlines.change_extension(db, seat, assignment, student, form, preview)
    return redirect(url_for("student", student), done)


@router.post(PATHS["lift_pause"])
def lift_pause(
    db: Db, seat: Staff, student: StudentInPath, assignment: AssignmentInPath
) -> Response:
    """Lets a paused student submit again."""
    done = deadlines.lift_pause(db, seat, assignment, student)
    db.commit()
    return redirect(url_for("student", student), done)


@router.post(PATHS["override_mark"])
def override_mark(
    db: Db,
    seat: Instructor,
    student: StudentInPath,
    item: ItemInPath,
    form: Posted[OverrideForm],
    preview: Preview,
) -> Response:
    """Sets or removes the override of a student's mark, or of their whole team's."""
    done = overriding.change_override(db, seat, item, student, form, preview)
    db.commit()
    return redirect(url_for("student", student), done)
