"""The list of courses, and a course's front page, submissions and announcements."""

from fastapi import APIRouter, Request, Response
from sqlalchemy import delete, select
from sqlalchemy.orm import selectinload

from core.course.seat import Seat
from core.course.visibility import ResultVisibility
from core.db.grading import CourseProblem
from core.db.notices import Announcement
from core.db.people import Course, CourseRole
from portal.access.assignments import assignments_of, can_see_assignment
from portal.access.dependencies import Instructor, Member, Staff
from portal.access.offers import offers_in, offers_to
from portal.audit.log import Topic, record
from portal.courses.creation import create_course, time_zones
from portal.credentials.scope import count_locked_courses, courses_of
from portal.history.queries import leading_submissions
from portal.preview.dependencies import Preview
from portal.teams.own_team import invitations_to_answer
from portal.web.cleaning import one_line
from portal.web.context import Admin, AppServices, Db, Id, SignedIn
from portal.web.exceptions import FormError
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.raw_forms import Typed, TypedForm
from portal.web.stamps import refuse_if_stale

router = APIRouter()

MAX_ANNOUNCEMENT = 5000


@router.get(PATHS["home"])
def home(db: Db, user: SignedIn) -> Response:
    courses = courses_of(db, user)
    is_only_course = len(courses) == 1 and not count_locked_courses(db, user)
    return redirect(f"/courses/{courses[0].id}" if is_only_course else "/courses")


@router.get(PATHS["courses"])
def courses_page(request: Request, db: Db, user: SignedIn) -> Response:
    page = {"courses": courses_of(db, user), "locked": count_locked_courses(db, user)}
    return render(request, "courses/list.html", 200, zones=time_zones(), **page)


@router.post(PATHS["courses"])
def add_course(
    db: Db, services: AppServices, admin: Admin, title: Typed = "", time_zone: Typed = "UTC"
) -> Response:
    course, versions = create_course(db, services.blobs, title, time_zone)
    done = f"Created the course {course.title}."
    record(db, Seat(admin, course, CourseRole.INSTRUCTOR), Topic.COURSES, done)
    services.queue.commit_and_send(db, *versions)
    return redirect(f"/courses/{course.id}/people", done)


@router.get(PATHS["course"])
def course_page(request: Request, db: Db, seat: Member) -> Response:
    own, visibility = {"course_id": seat.course.id}, ResultVisibility(db, seat)
    drafts = select(CourseProblem).filter_by(**own).where(~CourseProblem.published.any())
    news = select(Announcement).filter_by(**own).order_by(Announcement.id.desc()).limit(20)
    return render(
        request,
        "courses/course.html",
        seat=seat,
        visibility=visibility,
        practice=[offer for offer in offers_to(db, seat) if offer.item is None],
        offers_in=offers_in,
        settings=_settings_of(seat.course),
        assignments=[
            each for each in assignments_of(db, seat.course) if can_see_assignment(seat, each)
        ],
        drafts=db.scalars(drafts.options(selectinload(CourseProblem.published))).all()
        if seat.is_instructor
        else [],
        leading=leading_submissions(db, seat, visibility),
        team_invitations=invitations_to_answer(db, seat),
        announcements=db.scalars(news).all(),
        zones=time_zones() if seat.is_instructor else [],
    )


@router.post(PATHS["course_settings"])
def change_course(db: Db, seat: Instructor, typed: TypedForm, preview: Preview) -> Response:
    course, home = seat.course, f"/courses/{seat.course.id}"
    refuse_if_stale(db, typed, course, lambda: _settings_of(course))
    title, zone = one_line(typed.get("title", ""), "a course title"), typed.get("time_zone", "")
    if zone not in time_zones():
        raise FormError("Choose a time zone from the list.")
    if zone != course.time_zone:  # a late day ends on the course's clock
        change = f"the time zone from {course.time_zone} to {zone}"
        with preview.of(assignments_of(db, course), f"Change {change}", home) as moved:
            course.time_zone = zone
        detail = f"Changed {change}. {moved.summary}"
        record(db, seat, Topic.DEADLINES, detail, about=moved.user_ids)
    if title != course.title:
        record(db, seat, Topic.COURSES, f"Renamed the course from {course.title} to {title}.")
        course.title = title
    db.commit()
    return redirect(home, "Saved the course’s settings.")


def _settings_of(course: Course) -> dict[str, str]:
    return {"title": course.title, "time_zone": course.time_zone}


@router.post(PATHS["post_announcement"])
def announce(db: Db, seat: Staff, typed: TypedForm) -> Response:
    text = typed.get("text", "").replace("\0", "").strip()
    if not 0 < len(text) <= MAX_ANNOUNCEMENT:
        raise FormError(f"Write an announcement of up to {MAX_ANNOUNCEMENT:,} characters.")
    db.add(Announcement(course_id=seat.course.id, author_id=seat.user.id, text=text))
    db.commit()
    return redirect(f"/courses/{seat.course.id}", "Posted the announcement.")


@router.post(PATHS["remove_announcement"])
def remove_announcement(db: Db, seat: Staff, announcement_id: Id) -> Response:
    db.execute(delete(Announcement).filter_by(id=announcement_id, course_id=seat.course.id))
    db.commit()
    return redirect(f"/courses/{seat.course.id}", "Removed the announcement.")
