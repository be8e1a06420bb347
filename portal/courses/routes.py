"""The list of courses, and a course's front page, submissions and announcements."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request, Response
from sqlalchemy import delete, select
from sqlalchemy.orm import selectinload

from core.course.visibility import ResultVisibility
from core.db.grading import CourseProblem, Submission
from core.db.notices import Announcement
from core.db.people import User
from portal.assignments.offers import is_shown, offers_to
from portal.audit import Topic, record
from portal.courses.access import Instructor, Member, Staff, courses_of
from portal.courses.creation import create_course, time_zones
from portal.marks.gradebook import assignments_of
from portal.submissions.history import history, standings, work_in_course
from portal.web.context import Admin, Db, Id, ServicesOf, SignedIn, TypedForm
from portal.web.forms import FormError, Typed, one_line
from portal.web.pages import redirect, render

router = APIRouter()

MAX_ANNOUNCEMENT = 5000


@router.get("/")
def home(db: Db, user: SignedIn) -> Response:
    courses = courses_of(db, user)
    return redirect(f"/courses/{courses[0].id}" if len(courses) == 1 else "/courses")


@router.get("/courses")
def courses_page(request: Request, db: Db, user: SignedIn) -> Response:
    return _courses(request, db, user, {})


@router.post("/courses")
def add_course(
    request: Request,
    db: Db,
    services: ServicesOf,
    admin: Admin,
    title: Typed = "",
    time_zone: Typed = "UTC",
) -> Response:
    try:
        course, versions = create_course(db, services.blobs, title, time_zone)
    except FormError as error:
        return _courses(request, db, admin, {"title": title, "time_zone": time_zone}, str(error))
    services.queue.commit_and_send(db, *versions)
    return redirect(f"/courses/{course.id}/people")


@router.get("/courses/{course_id}")
def course_page(request: Request, db: Db, seat: Member) -> Response:
    own, visibility = {"course_id": seat.course.id}, ResultVisibility(db, seat)
    drafts = select(CourseProblem).filter_by(**own).where(~CourseProblem.published.any())
    news = select(Announcement).filter_by(**own).order_by(Announcement.id.desc()).limit(20)
    return render(
        request,
        "courses/course.html",
        seat=seat,
        visibility=visibility,
        offers=offers_to(db, seat),
        assignments=[each for each in assignments_of(db, seat.course) if is_shown(seat, each)],
        drafts=db.scalars(drafts.options(selectinload(CourseProblem.published))).all()
        if seat.is_instructor
        else [],
        standings=standings(db, seat, visibility),
        announcements=db.scalars(news).all(),
        zones=time_zones() if seat.is_instructor else [],
    )


@router.post("/courses/{course_id}/settings")
def change_course(db: Db, seat: Instructor, title: Typed = "", time_zone: Typed = "") -> Response:
    course = seat.course
    if time_zone not in time_zones():
        raise HTTPException(422, "Choose a time zone from the list.")
    if time_zone != course.time_zone:
        record(db, seat, Topic.DEADLINES, f"Time zone {course.time_zone} → {time_zone}")
    course.title, course.time_zone = one_line(title, "a course title"), time_zone
    db.commit()
    return redirect(f"/courses/{course.id}")


@router.post("/courses/{course_id}/announcements")
def announce(db: Db, seat: Staff, typed: TypedForm) -> Response:
    text = typed.get("text", "").replace("\0", "").strip()
    if not 0 < len(text) <= MAX_ANNOUNCEMENT:
        raise FormError(f"Write an announcement of up to {MAX_ANNOUNCEMENT:,} characters.")
    db.add(Announcement(course_id=seat.course.id, author_id=seat.user.id, text=text))
    db.commit()
    return redirect(f"/courses/{seat.course.id}")


@router.post("/courses/{course_id}/announcements/{announcement_id}/remove")
def remove_announcement(db: Db, seat: Staff, announcement_id: Id) -> Response:
    db.execute(delete(Announcement).filter_by(id=announcement_id, course_id=seat.course.id))
    db.commit()
    return redirect(f"/courses/{seat.course.id}")


@router.get("/courses/{course_id}/submissions")
def submissions_page(
    request: Request,
    db: Db,
    seat: Member,
    before: Annotated[int | None, Query(ge=1, lt=2**31)] = None,
    item: Annotated[int | None, Query(ge=1, lt=2**31)] = None,
) -> Response:
    conditions = work_in_course(seat.course, None if seat.is_staff else seat.user.id)
    listing = history(db, *conditions, *[Submission.item_id == item] * bool(item), before=before)
    chosen = next((o.item for o in offers_to(db, seat) if o.item and o.item.id == item), None)
    page = {"history": listing, "visibility": ResultVisibility(db, seat), "item": chosen}
    return render(request, "courses/submissions.html", 200, seat=seat, **page)


def _courses(
    request: Request, db: Db, user: User, typed: dict[str, str], error: str | None = None
) -> Response:
    page = {"courses": courses_of(db, user), "zones": time_zones(), "typed": typed}
    return render(request, "courses/list.html", 422 if error else 200, error=error, **page)
