"""The routes of the list of courses, and of a course's front page, settings and announcements."""

from fastapi import APIRouter, Request, Response

from core.course.seat import Seat
from core.db.people import CourseRole
from portal.access.dependencies import Instructor, Member, Staff
from portal.audit.log import Topic, record
from portal.courses import announcements
from portal.courses.course_list import listed_courses
from portal.courses.creation import create_course, time_zones
from portal.courses.forms import AnnouncementForm, CourseSettingsForm, NewCourseForm
from portal.courses.settings import change_settings
from portal.courses.staff_page import staff_page
from portal.courses.student_page import student_page
from portal.credentials.scope import count_locked_courses, courses_of
from portal.preview.dependencies import Preview
from portal.web.context import Admin, AppServices, Db, Id, SignedIn
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.posted import Posted
from portal.web.urls import url_for

router = APIRouter()


@router.get(PATHS["home"])
def home(db: Db, user: SignedIn) -> Response:
    """Leads to the user's course if they have just one, and otherwise to the list."""
    courses = courses_of(db, user)
    if len(courses) == 1 and not count_locked_courses(db, user):
        return redirect(url_for("course", courses[0]))
    return redirect(url_for("courses"))


@router.get(PATHS["courses"])
def courses_page(request: Request, db: Db, user: SignedIn) -> Response:
    """Lists the user's courses, and counts those that need another password."""
    return render(
        request,
        "courses/list.html",
        courses=listed_courses(db, user),
        locked_count=count_locked_courses(db, user),
        zones=time_zones(),
    )


@router.post(PATHS["courses"])
def add_course(
    db: Db, services: AppServices, admin: Admin, form: Posted[NewCourseForm]
) -> Response:
    new = form.validated()
    course, versions = create_course(db, services.blobs, new.title, new.time_zone)
    done = f"Created the course {course.title}."
    record(db, Seat(admin, course, CourseRole.INSTRUCTOR), Topic.COURSES, done)
    services.queue.commit_and_send(db, *versions)
    return redirect(url_for("people", course), done)


@router.get(PATHS["course"])
def course_page(request: Request, db: Db, seat: Member) -> Response:
    """Shows a course's assignments, practice problems and announcements."""
    template = "courses/staff.html" if seat.is_staff else "courses/student.html"
    page = staff_page(db, seat) if seat.is_staff else student_page(db, seat)
    news = announcements.latest(db, seat.course)
    return render(request, template, seat=seat, announcements=news, **page)


@router.post(PATHS["course_settings"])
def course_settings(
    db: Db, seat: Instructor, form: Posted[CourseSettingsForm], preview: Preview
) -> Response:
    """Saves a course's title and time zone."""
    change_settings(db, seat, form, preview)
    db.commit()
    return redirect(url_for("course", seat.course), "Saved the course’s settings.")


@router.post(PATHS["post_announcement"])
def post_announcement(db: Db, seat: Staff, form: Posted[AnnouncementForm]) -> Response:
    announcements.post(db, seat, form.validated().text)
    db.commit()
    return redirect(url_for("course", seat.course), "Posted the announcement.")


@router.post(PATHS["remove_announcement"])
def remove_announcement(db: Db, seat: Staff, announcement_id: Id) -> Response:
    announcements.remove(db, seat.course, announcement_id)
    db.commit()
    return redirect(url_for("course", seat.course), "Removed the announcement.")
