"""The page behind a one-time link, which sets a password or creates the first admin."""

from fastapi import APIRouter, Request, Response
from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course.seat import Seat
from core.db.grading import ProblemVersion
from core.db.people import CourseRole, Membership, OneTimeLink, Scope, User
from portal.accounts import links
from portal.accounts.hashing import MIN_PASSWORD
from portal.accounts.invitations import can_have_course_password
from portal.accounts.passwords import set_course_password, set_password
from portal.audit.log import Topic, named, record
from portal.courses.creation import create_course, time_zones
from portal.credentials.scope import describe_scope, memberships_of
from portal.web.cleaning import email_address, one_line
from portal.web.context import AppServices, Db
from portal.web.exceptions import FormError
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.raw_forms import Typed
from portal.web.session_cookie import sign_browser_in

router = APIRouter()


@router.get(PATHS["welcome"])
def welcome_page(request: Request, db: Db, token: str) -> Response:
    return _page(request, db, links.find_link(db, token))


@router.post(PATHS["welcome"])
def welcome(
    request: Request,
    db: Db,
    services: AppServices,
    token: str,
    password: Typed = "",
    name: Typed = "",
    email: Typed = "",
    title: Typed = "",
    time_zone: Typed = "UTC",
) -> Response:
    link = links.find_link(db, token)
    user = link.user
    versions: list[ProblemVersion] = []
    try:
        links.use_up(db, link)
        if user:
            user.scope = _set_password(db, link, user, password)
        else:
            user = _create_first_admin(db, name, email, password)
            course, versions = create_course(db, services.blobs, title, time_zone)
            seat = Seat(user, course, CourseRole.INSTRUCTOR)
            record(db, seat, Topic.COURSES, f"Created the course {course.title}")
    except FormError as error:
        db.rollback()
        return _page(request, db, links.find_link(db, token), str(error))
    response = redirect("/", "Your password is set, and you are signed in.")
    sign_browser_in(db, user, request, response)
    services.queue.commit_and_send(db, *versions)
    return response


def _set_password(db: Session, link: OneTimeLink, user: User, password: str) -> Scope:
    if link.course_id is None:
        scope = set_password(db, user, password, link.is_mailed)
    else:
        member = db.scalar(select(Membership).filter_by(course_id=link.course_id, user=user))
        if member is None or not can_have_course_password(member):
            raise links.spent_link()
        scope = set_course_password(db, member, password)
    way = "a mailed link" if link.is_mailed else "a link that was handed out"
    detail = (
        f"The password of {named(user)} for {describe_scope(db, user, scope)} was set through {way}"
    )
    record(db, user, Topic.ACCOUNTS, detail, about=[user])
    return scope


def _create_first_admin(db: Session, name: str, email: str, password: str) -> User:
    admin = User(name=one_line(name, "a name"), email=email_address(email), is_admin=True)
    db.add(admin)
    db.flush()
    set_password(db, admin, password)
    record(db, admin, Topic.ACCOUNTS, f"{named(admin)} became the first admin", about=[admin])
    return admin


def _page(request: Request, db: Session, link: OneTimeLink, error: str | None = None) -> Response:
    return render(
        request,
        "sign_in/welcome.html",
        422 if error else 200,
        invited=link.user,
        course=link.course,
        login=_login_of(db, link.user, link.course_id) if link.user else None,
        zones=time_zones(),
        shortest=MIN_PASSWORD,
        error=error,
    )


def _login_of(db: Session, user: User, course_id: int | None) -> str | None:
    """What they can sign in with. A course's link shows only what that course knows."""
    if course_id is None and user.email:
        return user.email
    members = [each for each in memberships_of(db, user) if course_id in (None, each.course_id)]
    return next((login for each in members if (login := each.email or each.student_id)), None)
