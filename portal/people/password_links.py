"""Gets members the links with which they set a password, by mail or by hand.

The caller commits, and then sends the mail.
"""

from dataclasses import dataclass

from sqlalchemy.orm import Session

from core.course.seat import Seat
from core.db.notices import Mail, MailType
from core.db.people import Membership, User
from core.settings import Settings
from core.text.display import counted
from portal.access.members import members_query
from portal.accounts.invitations import can_mail_member, handout_link, link_mail, why_no_handout
from portal.audit.log import Topic, named, record
from portal.credentials.scope import has_password
from portal.exports.files import as_csv
from portal.exports.tables import Row
from portal.people.forms import PasswordLinkForm
from portal.web.exceptions import FormError


@dataclass(frozen=True)
class Handout:
    """A link that is shown once, for staff to pass on."""

    name: str
    """Of the person whom it is for."""
    path: str


@dataclass(frozen=True)
class Outcome:
    """What an action on one member came to. It has a mail or a handout, or neither."""

    message: str
    mail: Mail | None = None
    handout: Handout | None = None


@dataclass(frozen=True)
class Invitations:
    """What inviting everyone came to."""

    message: str
    mails: list[Mail]
    handouts_csv: bytes | None
    """The links that cannot be mailed, if there are any."""


def new_link(
    db: Session, settings: Settings, seat: Seat, member: Membership, form: PasswordLinkForm
) -> Outcome:
    """Makes a member a link. It is mailed if it can be, unless the form asks for it by hand."""
    if form.by != "hand" and can_mail_member(settings, member):
        return _by_mail(db, settings, seat, member)
    if reason := why_no_handout(seat, member):
        raise FormError(reason, 403)
    return _by_hand(db, seat, member)


def with_link_if_possible(
    db: Session, settings: Settings, seat: Seat, member: Membership, done: str
) -> Outcome:
    """Follows up what was `done` with a link by mail or by hand, or with why there can be none."""
    if can_mail_member(settings, member):
        return _by_mail(db, settings, seat, member, done)
    if reason := why_no_handout(seat, member):
        return Outcome(f"{done} {reason}")
    return _by_hand(db, seat, member, done)


def invite_everyone(db: Session, settings: Settings, seat: Seat, site_url: str) -> Invitations:
    """Makes a link for every member who has no password for this course."""
    enrolled = members_query(seat.course).where(~Membership.is_dropped, ~User.is_disabled)
    waiting = [member for member in db.scalars(enrolled) if not has_password(member)]
    if not waiting:
        return Invitations("Everyone has a password.", mails=[], handouts_csv=None)
    invited = []
    mails = []
    handouts: list[Row] = []
    for member in waiting:
        if can_mail_member(settings, member):
            mails.append(link_mail(db, settings, member.user, seat.course, MailType.INVITATION))
            invited.append(member)
        elif not why_no_handout(seat, member):
            link = site_url + handout_link(db, seat, member)
            handouts.append([member.user.name, member.student_id, member.email, link])
            invited.append(member)
    done = f"Queued {counted(len(mails), 'invitation')}"
    if invited:
        detail = f"{done}, and made {counted(len(handouts), 'link')} to hand out"
        record(db, seat, Topic.ACCOUNTS, detail, invited)
    if left_out := len(waiting) - len(invited):
        done += f". An admin has to make a link for {left_out} of the staff"
    header: Row = ["Name", "ID", "Email", "Link"]
    return Invitations(f"{done}.", mails, as_csv([header, *handouts]) if handouts else None)


def _by_mail(
    db: Session, settings: Settings, seat: Seat, member: Membership, done: str = ""
) -> Outcome:
    mail = link_mail(db, settings, member.user, seat.course)
    record(db, seat, Topic.ACCOUNTS, f"Queued a password link for {named(member)}", [member])
    queued = f"A link is queued for {member.email}. Their row shows when the mail server takes it."
    return Outcome(f"{done} {queued}".strip(), mail=mail)


def _by_hand(db: Session, seat: Seat, member: Membership, done: str = "") -> Outcome:
    path = handout_link(db, seat, member)
    record(db, seat, Topic.ACCOUNTS, f"Made a password link to hand to {named(member)}", [member])
    return Outcome(done, handout=Handout(member.user.name, path))
