"""Renders the People page, with which several routes answer."""

from collections import Counter

from fastapi import Request, Response
from sqlalchemy.orm import Session

from core.course.seat import Seat
from core.settings import Settings
from portal.accounts.invitations import can_mail_member, why_no_handout
from portal.accounts.links import LIFETIME
from portal.credentials.scope import has_password
from portal.mail.status import course_mail_status
from portal.people import shown
from portal.people.password_links import Outcome
from portal.search.class_list import class_list, sections_of
from portal.web.pages import render, site_url


def render_people(
    request: Request,
    db: Session,
    settings: Settings,
    seat: Seat,
    asked: shown.PeopleFilter,
    status: int = 200,
    *,
    error: str | None = None,
    outcome: Outcome | None = None,
) -> Response:
    """Lists the course's members, under an error or under an outcome with a link to hand out."""
    everyone = class_list(db, seat.course)
    page = shown.page_of_people(everyone, asked)
    members = shown.memberships_of(db, seat.course, page.rows)
    return render(
        request,
        "people/people.html",
        status,
        seat=seat,
        error=error,
        outcome=outcome,
        site_url=site_url(request),
        asked=asked,
        page=page,
        members=members,
        sections=sections_of(everyone),
        role_counts=Counter(map(shown.role_or_dropped, everyone)),
        role_or_dropped=shown.role_or_dropped,
        has_password=has_password,
        can_mail_link={each.id for each in members if can_mail_member(settings, each)},
        can_hand_out_link={each.id for each in members if not why_no_handout(seat, each)},
        can_mail=bool(settings.smtp_url),
        mail=course_mail_status(db, seat.course),
        link_days=LIFETIME.days,
    )
