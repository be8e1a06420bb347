"""A course's People page: adding them, changing their place, and inviting them."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Form, Request, Response
from sqlalchemy import select

from core.course.changes import lock_marks
from core.course.seat import Seat
from core.db.notices import MailType
from core.db.people import CourseRole, Membership, User
from core.services import Services
from core.text.display import counted
from portal.access.dependencies import Instructor, Staff
from portal.access.members import members_query
from portal.accounts.invitations import can_mail_member, handout_link, link_mail, why_no_handout
from portal.accounts.links import LIFETIME
from portal.audit.log import Topic, named, record
from portal.credentials.scope import has_password
from portal.exports.files import as_csv
from portal.exports.tables import Row
from portal.mail.status import course_mail_status
from portal.people import enrolment
from portal.people.enrolment import PLACES, place_of
from portal.preview.dependencies import Preview
from portal.search.people import person_matches
from portal.web.context import AppServices, Db, Id
from portal.web.exceptions import FormError, NotFoundError
from portal.web.pages import redirect, render, site_url
from portal.web.paths import PATHS
from portal.web.raw_forms import Typed, TypedForm
from portal.web.stamps import refuse_if_stale

router = APIRouter()

SHOWN = 100


def _member(db: Db, seat: Staff, user_id: Id) -> Membership:
    member = db.scalar(select(Membership).filter_by(course_id=seat.course.id, user_id=user_id))
    if member is None:
        raise NotFoundError
    return member


Named = Annotated[Membership, Depends(_member)]


@router.get(PATHS["people"])
def people_page(request: Request, db: Db, services: AppServices, seat: Staff) -> Response:
    return people_response(request, db, services, seat)


@router.post(PATHS["people"])
def add_person(
    request: Request,
    db: Db,
    services: AppServices,
    seat: Instructor,
    role: Annotated[CourseRole, Form()] = CourseRole.STUDENT,
    name: Typed = "",
    email: Typed = "",
) -> Response:
    member = enrolment.add_member(db, seat, name, email, role)
    done = f"{member.user.name} is in the course, and is {PLACES[place_of(member)]}."
    if has_password(member):
        db.commit()
        return redirect(_people_path(seat), done)
    return _answer_with_link(request, db, services, seat, member, done)


@router.post(PATHS["invite_everyone"])
def invite_everyone(request: Request, db: Db, services: AppServices, seat: Instructor) -> Response:
    """For all who have no password for this course. Links that cannot be mailed come as a file."""
    enrolled = members_query(seat.course).where(~Membership.is_dropped, ~User.is_disabled)
    waiting = [member for member in db.scalars(enrolled) if not has_password(member)]
    mails, invited = [], []
    rows: list[Row] = []
    for member in waiting:
        if can_mail_member(services.settings, member):
            kind = MailType.INVITATION
            mails.append(link_mail(db, services.settings, member.user, seat.course, kind))
            invited.append(member)
        elif not why_no_handout(seat, member):
            link = site_url(request) + handout_link(db, seat, member)
            rows.append([member.user.name, member.student_id, member.email, link])
            invited.append(member)
    done = f"Queued {counted(len(mails), 'invitation')}"
    if invited:
        detail = f"{done}, and made {counted(len(rows), 'link')} to hand out"
        record(db, seat, Topic.ACCOUNTS, detail, invited)
    services.queue.commit_and_send(db, *mails)
    if rows:
        disposition = {"Content-Disposition": 'attachment; filename="invitations.csv"'}
        header: Row = ["Name", "ID", "Email", "Link"]
        return Response(as_csv([header, *rows]), 200, disposition, "text/csv")
    if left := len(waiting) - len(invited):
        done += f". An admin has to make a link for {left} of the staff"
    return redirect(_people_path(seat), f"{done}." if waiting else "Everyone has a password.")


@router.post(PATHS["member_password_link"])
def new_link(
    request: Request, db: Db, services: AppServices, seat: Staff, member: Named, by: Typed = ""
) -> Response:
    """Mails it if that is possible, unless it is asked for `by` hand."""
    if by != "hand" and can_mail_member(services.settings, member):
        return _mail_link(db, services, seat, member)
    if reason := why_no_handout(seat, member):
        raise FormError(reason, 403)
    return _show_link(request, db, services, seat, member)


@router.post(PATHS["change_course_role"])
def change_place(
    request: Request,
    db: Db,
    services: AppServices,
    seat: Instructor,
    member: Named,
    typed: TypedForm,
    preview: Preview,
) -> Response:
    place = typed.get("place", "")
    enrolment.check_place(seat, member, place)
    lock_marks(db, seat.course.id)
    refuse_if_stale(db, typed, member, lambda: {"place": place_of(member)})
    before = place_of(member)
    action = f"Make {named(member)} {PLACES[place]}"
    assignments = enrolment.assignments_at_stake(db, member, place)
    with preview.of(assignments, action, _people_path(seat)) as moved:
        lost_password = enrolment.change_place(db, seat, member, place)
    if before != place:
        detail = f"{named(member)} was {PLACES[before]}, and is now {PLACES[place]}."
        detail += f" {moved.summary}" if moved.changes else ""
        record(db, seat, Topic.ROLES, detail, [member])
    done = f"{member.user.name} is now {PLACES[place]}."
    if lost_password:
        done += " Their course password has ended, since staff could know it."
    if member.role is CourseRole.STUDENT or member.is_dropped or has_password(member):
        db.commit()
        return redirect(_people_path(seat), done)
    return _answer_with_link(request, db, services, seat, member, done)


def _answer_with_link(
    request: Request, db: Db, services: Services, seat: Seat, member: Membership, done: str
) -> Response:
    """Commits, says what was `done`, and gets them a link in whichever way this seat can."""
    if can_mail_member(services.settings, member):
        return _mail_link(db, services, seat, member, done)
    if reason := why_no_handout(seat, member):
        db.commit()
        return redirect(_people_path(seat), f"{done} {reason}")
    return _show_link(request, db, services, seat, member, done)


def _mail_link(
    db: Db, services: Services, seat: Seat, member: Membership, done: str = ""
) -> Response:
    mail = link_mail(db, services.settings, member.user, seat.course)
    record(db, seat, Topic.ACCOUNTS, f"Queued a password link for {named(member)}", [member])
    services.queue.commit_and_send(db, mail)
    queued = f"A link is queued for {member.email}. Their row shows when the mail server takes it."
    return redirect(_people_path(seat), f"{done} {queued}".strip())


def _show_link(
    request: Request, db: Db, services: Services, seat: Seat, member: Membership, done: str = ""
) -> Response:
    link = site_url(request) + handout_link(db, seat, member)
    record(db, seat, Topic.ACCOUNTS, f"Made a password link to hand to {named(member)}", [member])
    db.commit()
    handout = {"link": link, "name": member.user.name, "done": done}
    return people_response(request, db, services, seat, handout=handout)


def _people_path(seat: Seat) -> str:
    return f"/courses/{seat.course.id}/people"


def people_response(
    request: Request, db: Db, services: Services, seat: Seat, status: int = 200, **page: Any
) -> Response:
    search = request.query_params.get("search", "")
    query = members_query(seat.course).where(person_matches(db, search, seat.course))
    members = db.scalars(
        query.order_by(None).order_by(Membership.role, User.name).limit(SHOWN + 1)
    ).all()
    return render(
        request,
        "people/people.html",
        status,
        seat=seat,
        members=members[:SHOWN],
        has_more=len(members) > SHOWN,
        search=search,
        place_of=place_of,
        has_password=has_password,
        mailable={each.id for each in members if can_mail_member(services.settings, each)},
        handable={each.id for each in members if not why_no_handout(seat, each)},
        can_mail=bool(services.settings.smtp_url),
        mail=course_mail_status(db, seat.course),
        days=LIFETIME.days,
        **{"handout": None} | page,
    )
