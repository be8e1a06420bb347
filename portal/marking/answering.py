"""What staff do about second looks: set the rule, list the requests and answer them."""

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from core.course import second_looks
from core.course.markings import people_of_marking
from core.course.seat import Seat
from core.course.visibility import ResultVisibility
from core.db.assignments import Item
from core.db.marking import SecondLook, SecondLookRule
from core.db.notices import Mail
from core.db.people import Membership, User
from core.db.rubrics import Marking
from core.settings import Settings
from core.text.times import with_zone
from portal.access.members import students_of
from portal.audit.log import Topic, named, record
from portal.marking.forms import SecondLookRuleForm
from portal.web.forms import FormInput
from portal.web.stamps import ShownValues, refuse_if_stale
from portal.web.times import as_typed
from portal.web.urls import url_for


def shown_rule(rule: SecondLookRule, zone: str) -> ShownValues:
    return {"is_allowed": rule.is_allowed, "until": as_typed(rule.until, zone)}


def set_rule(db: Session, seat: Seat, item: Item, form: FormInput[SecondLookRuleForm]) -> str:
    """Says whether and until when students may ask. The caller commits."""
    zone = seat.course.time_zone
    refuse_if_stale(db, form.typed, item, lambda: shown_rule(second_looks.rule_of(db, item), zone))
    wanted = form.validated(zone=zone)
    rule = second_looks.rule_of(db, item)
    rule.is_allowed, rule.until = wanted.is_allowed, wanted.until
    db.add(rule)
    done = (
        f"Students {'can' if rule.is_allowed else 'cannot'} ask for a second look at {item.label}"
    )
    if rule.is_allowed and rule.until:
        done += f" until {with_zone(rule.until, zone)}"
    record(db, seat, Topic.MARKS, f"{done}.")
    return f"{done}."


def list_requests(db: Session, which: ColumnElement[bool]) -> list[SecondLook]:
    """Lists the open requests, oldest first, and then the answered ones, latest first."""
    order = (SecondLook.answered_at.desc().nulls_first(), SecondLook.id)
    return list(db.scalars(select(SecondLook).where(which).order_by(*order)))


def answer_request(
    db: Session, settings: Settings, seat: Seat, item: Item, request_id: int, text: str
) -> tuple[str, list[Mail]]:
    """Answers a request. Returns what to tell the marker, and the mail to commit and send."""
    request = second_looks.locked_request(db, item, request_id)
    second_looks.answer(db, request, seat.user.id, text)
    outcome = f"The mark {request.outcome}."
    detail = f"Answered the request of {named(request.user)} for a second look at {item.label}."
    record(db, seat, Topic.MARKS, f"{detail} {outcome}", about=[request.user_id])
    mails = _mails(db, settings, request) if settings.smtp_url else []
    db.add_all(mails)
    return f"Answered {request.user.name}. {outcome}", mails


def _mails(db: Session, settings: Settings, request: SecondLook) -> list[Mail]:
    """Writes to the asker and their teammates, if they want mail and are shown their feedback."""
    item = request.item
    course = item.assignment.course
    marking = db.get(Marking, request.marking_id) if request.marking_id else None
    people = {request.user_id} | (people_of_marking(marking) if marking else set())
    wanting = Membership.user_id.in_(people) & User.wants_mail & ~User.is_disabled
    mails = []
    for member in students_of(db, course, wanting):
        mark = ResultVisibility(db, Seat(member.user, course, member.role)).mark(item)
        is_asker = member.user_id == request.user_id
        if not (member.email and mark and mark.marking_id):
            continue
        if not is_asker and mark.marking_id != request.marking_id:
            continue
        whose = "Your" if is_asker else "Your team’s"
        outcome = f"Your mark {request.outcome}. " if is_asker else ""
        body = (
            f"{whose} request for a second look was answered:\n\n{request.answer}\n\n"
            f"{outcome}Your mark for this problem: {mark.text}\n"
            f"{settings.public_url}{url_for('feedback', item)}\n"
        )
        subject = f"{item.problem.current.title}: the answer to your request"
        to = {"user_id": member.user_id, "course_id": course.id, "address": member.email}
        mails.append(Mail(subject=subject, body=body, **to))
    return mails
