"""The page of waiting and failed mail: a course's for its staff, and all of it for admins."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from sqlalchemy.orm import Session

from core.course.seat import Seat
from core.db.lanes import live_workers, paused_lanes, slots_of
from core.db.work import Lane
from core.services import Services
from core.settings import Settings
from portal.access.dependencies import Staff
from portal.mail.forms import ResendForm
from portal.mail.resending import end_waits, failures, resend
from portal.mail.status import (
    FAILURES_SHOWN_FOR,
    IS_WAITING,
    count_mail,
    is_about,
    mail_server_problem,
    waiting_mail,
)
from portal.web.context import Admin, AppServices, Db
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.posted import Posted
from portal.web.urls import url_for

router = APIRouter()

SHOWN = 100

PageNumber = Annotated[int, Query(ge=1, le=10**6)]


@router.get(PATHS["course_mail"])
def course_mail(
    request: Request, db: Db, services: AppServices, seat: Staff, page: PageNumber = 1
) -> Response:
    return _render_mail(request, db, services.settings, seat, page)


@router.post(PATHS["resend_course_mail"])
def resend_course_mail(
    db: Db, services: AppServices, seat: Staff, form: Posted[ResendForm]
) -> Response:
    done = resend(db, services.settings, seat, form.validated().only)
    _commit_and_wake_sender(db, services)
    return redirect(url_for("course_mail", seat.course), done)


@router.get(PATHS["admin_mail"])
def admin_mail(
    request: Request, db: Db, services: AppServices, _: Admin, page: PageNumber = 1
) -> Response:
    return _render_mail(request, db, services.settings, None, page)


@router.post(PATHS["resend_admin_mail"])
def resend_admin_mail(
    db: Db, services: AppServices, admin: Admin, form: Posted[ResendForm]
) -> Response:
    done = resend(db, services.settings, admin, form.validated().only)
    _commit_and_wake_sender(db, services)
    return redirect(url_for("admin_mail"), done)


@router.post(PATHS["try_mail_now"])
def try_mail_now(db: Db, services: AppServices, _: Admin) -> Response:
    end_waits(db)
    _commit_and_wake_sender(db, services)
    done = "The waiting mail is being tried now. Refresh in a moment."
    return redirect(url_for("admin_mail"), done)


def _commit_and_wake_sender(db: Session, services: Services) -> None:
    db.commit()
    services.queue.wake(Lane.MAIL, 1)


def _render_mail(
    request: Request, db: Session, settings: Settings, seat: Seat | None, page: int
) -> Response:
    """Draws the page of a course's mail, or without a seat of all mail."""
    course = seat.course if seat else None
    failed = failures(db, settings, course)
    return render(
        request,
        "mail/mail.html",
        seat=seat,
        course=course,
        page_route="course_mail" if course else "admin_mail",
        resend_route="resend_course_mail" if course else "resend_admin_mail",
        failed=failed[(page - 1) * SHOWN : page * SHOWN],
        failed_count=len(failed),
        resendable_count=len([failure for failure in failed if not failure.obstacle]),
        days_shown=FAILURES_SHOWN_FOR.days,
        next_page=page + 1 if len(failed) > page * SHOWN else None,
        waiting=waiting_mail(db, course, SHOWN),
        waiting_count=count_mail(db, is_about(course), IS_WAITING),
        can_mail=bool(settings.smtp_url),
        per_minute=settings.mail_per_minute,
        server_problem=mail_server_problem(db),
        is_paused=Lane.MAIL in paused_lanes(db),
        has_worker=bool(slots_of(live_workers(db, settings))[Lane.MAIL]),
    )
