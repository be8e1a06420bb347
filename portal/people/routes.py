"""The routes by which staff see, add, invite, edit and drop a course's people.

Every address here carries the list's filter, so that an action leads back to the same rows.
"""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course.seat import Seat
from core.db.people import Membership
from core.services import Services
from portal.access.dependencies import Instructor, Staff
from portal.people import enrolment, ids_and_sections, password_links, shown
from portal.people.dropping import what_stays
from portal.people.forms import AddPersonForm, CourseRoleForm, IdAndSectionForm, PasswordLinkForm
from portal.people.pages import render_people
from portal.people.password_links import Outcome
from portal.preview.dependencies import Preview
from portal.search.class_list import class_list, sections_of
from portal.web.context import AppServices, Db, Id
from portal.web.exceptions import NotFoundError
from portal.web.pages import redirect, render, site_url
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
Asked = Annotated[shown.PeopleFilter, Depends()]


@router.get(PATHS["people"])
def people_page(
    request: Request, db: Db, services: AppServices, seat: Staff, asked: Asked
) -> Response:
    return render_people(request, db, services.settings, seat, asked)


@router.post(PATHS["people"])
def add_person(
    request: Request,
    db: Db,
    services: AppServices,
    seat: Instructor,
    asked: Asked,
    form: Posted[AddPersonForm],
) -> Response:
    outcome = enrolment.add_person(db, services.settings, seat, form.validated())
    return _commit_and_answer(request, db, services, seat, asked, outcome)


@router.post(PATHS["invite_everyone"])
def invite_everyone(
    request: Request, db: Db, services: AppServices, seat: Instructor, asked: Asked
) -> Response:
    """Invites all who have no password here. Links that cannot be mailed come as a file."""
    invitations = password_links.invite_everyone(db, services.settings, seat, site_url(request))
    services.queue.commit_and_send(db, *invitations.mails)
    if invitations.handouts_csv:
        disposition = {"Content-Disposition": 'attachment; filename="invitations.csv"'}
        return Response(invitations.handouts_csv, 200, disposition, "text/csv")
    return redirect(_list_url(seat, asked), invitations.message)


@router.post(PATHS["member_password_link"])
def member_password_link(
    request: Request,
    db: Db,
    services: AppServices,
    seat: Staff,
    member: MemberInPath,
    asked: Asked,
    form: Posted[PasswordLinkForm],
) -> Response:
    """Mails a member a link that sets their password, or shows one to hand out."""
    outcome = password_links.new_link(db, services.settings, seat, member, form.validated())
    return _commit_and_answer(request, db, services, seat, asked, outcome)


@router.get(PATHS["member"])
def member_page(
    request: Request, db: Db, seat: Instructor, member: MemberInPath, asked: Asked
) -> Response:
    """Shows the forms for a member's id, section and course role."""
    return render(
        request,
        "people/member.html",
        seat=seat,
        member=member,
        asked=asked,
        sections=sections_of(class_list(db, seat.course)),
        takes_id=ids_and_sections.takes_id(member),
        may_change_role=enrolment.may_change_role(seat, member),
        shown_course_role=shown.shown_course_role(member),
        shown_id_and_section=shown.shown_id_and_section(member),
    )


@router.post(PATHS["change_id_and_section"])
def change_id_and_section(
    db: Db, seat: Instructor, member: MemberInPath, asked: Asked, form: Posted[IdAndSectionForm]
) -> Response:
    done = ids_and_sections.change_id_and_section(db, seat, member, form)
    db.commit()
    return redirect(_list_url(seat, asked), done)


@router.get(PATHS["drop_member"])
def drop_page(
    request: Request, db: Db, seat: Instructor, member: MemberInPath, asked: Asked
) -> Response:
    """Says what dropping a member would do, and asks for a yes."""
    return render(
        request,
        "people/drop.html",
        seat=seat,
        member=member,
        asked=asked,
        stays=what_stays(db, member),
        may_change_role=enrolment.may_change_role(seat, member),
        shown_course_role=shown.shown_course_role(member),
    )


@router.post(PATHS["member"])
def change_course_role(
    request: Request,
    db: Db,
    services: AppServices,
    seat: Instructor,
    member: MemberInPath,
    asked: Asked,
    form: Posted[CourseRoleForm],
    preview: Preview,
) -> Response:
    """Gives a member another course role, or drops them."""
    back = _list_url(seat, asked)
    outcome = enrolment.change_course_role(db, services.settings, seat, member, form, preview, back)
    return _commit_and_answer(request, db, services, seat, asked, outcome)


def _commit_and_answer(
    request: Request,
    db: Session,
    services: Services,
    seat: Seat,
    asked: shown.PeopleFilter,
    outcome: Outcome,
) -> Response:
    if outcome.mail:
        services.queue.commit_and_send(db, outcome.mail)
    else:
        db.commit()
    if outcome.handout:  # a redirect's message is stored, so it must not carry the link
        return render_people(request, db, services.settings, seat, asked, outcome=outcome)
    return redirect(_list_url(seat, asked), outcome.message)


def _list_url(seat: Seat, asked: shown.PeopleFilter) -> str:
    return url_for("people", seat.course, query=asked.query())
