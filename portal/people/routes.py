"""The routes by which staff see, add and invite a course's people, and change their roles."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course.seat import Seat
from core.db.people import Membership
from core.services import Services
from portal.access.dependencies import Instructor, Staff
from portal.people import enrolment, password_links
from portal.people.forms import AddPersonForm, CourseRoleForm, PasswordLinkForm
from portal.people.pages import render_people
from portal.people.password_links import Outcome
from portal.preview.dependencies import Preview
from portal.web.context import AppServices, Db, Id
from portal.web.exceptions import NotFoundError
from portal.web.pages import redirect, site_url
from portal.web.paths import PATHS
from portal.web.posted import Posted
from portal.web.urls import url_for

router = APIRouter()


def _member(db: Db, seat: Staff, user_id: Id) -> Membership:
    member = db.scalar(select(Membership).filter_by(course_id=seat.course.id, user_id=user_id))
    if member is None:
        raise NotFoundError
    return member


MemberInPath = Annotated[Membership, Depends(_member)]


@router.get(PATHS["people"])
def people_page(request: Request, db: Db, services: AppServices, seat: Staff) -> Response:
    return render_people(request, db, services.settings, seat)


@router.post(PATHS["people"])
def add_person(
    request: Request, db: Db, services: AppServices, seat: Instructor, form: Posted[AddPersonForm]
) -> Response:
    outcome = enrolment.add_person(db, services.settings, seat, form.validated())
    return _commit_and_answer(request, db, services, seat, outcome)


@router.post(PATHS["invite_everyone"])
def invite_everyone(request: Request, db: Db, services: AppServices, seat: Instructor) -> Response:
    """Invites all who have no password here. Links that cannot be mailed come as a file."""
    invitations = password_links.invite_everyone(db, services.settings, seat, site_url(request))
    services.queue.commit_and_send(db, *invitations.mails)
    if invitations.handouts_csv:
        disposition = {"Content-Disposition": 'attachment; filename="invitations.csv"'}
        return Response(invitations.handouts_csv, 200, disposition, "text/csv")
    return redirect(url_for("people", seat.course), invitations.message)


@router.post(PATHS["member_password_link"])
def member_password_link(
    request: Request,
    db: Db,
    services: AppServices,
    seat: Staff,
    member: MemberInPath,
    form: Posted[PasswordLinkForm],
) -> Response:
    """Mails a member a link that sets their password, or shows one to hand out."""
    outcome = password_links.new_link(db, services.settings, seat, member, form.validated())
    return _commit_and_answer(request, db, services, seat, outcome)


@router.post(PATHS["change_course_role"])
def change_course_role(
    request: Request,
    db: Db,
    services: AppServices,
    seat: Instructor,
    member: MemberInPath,
    form: Posted[CourseRoleForm],
    preview: Preview,
) -> Response:
    """Gives a member another course role, or drops them."""
    outcome = enrolment.change_course_role(db, services.settings, seat, member, form, preview)
    return _commit_and_answer(request, db, services, seat, outcome)


def _commit_and_answer(
    request: Request, db: Session, services: Services, seat: Seat, outcome: Outcome
) -> Response:
    if outcome.mail:
        services.queue.commit_and_send(db, outcome.mail)
    else:
        db.commit()
    if outcome.handout:  # a redirect's message is stored, so it must not carry the link
        return render_people(request, db, services.settings, seat, outcome=outcome)
    return redirect(url_for("people", seat.course), outcome.message)
