"""The page of mail that waits or has failed: a course's for its staff, and all of it for admins."""

from typing import Annotated

from fastapi import APIRouter, Form, Query, Request, Response
from sqlalchemy import select
from sqlalchemy.orm import joinedload

from core.course.seat import Seat
from core.db.lanes import live_workers, paused_lanes, slots_of
from core.db.notices import Mail
from core.db.people import User
from core.db.work import Lane
from core.services import Services
from core.text.display import counted
from portal.access.dependencies import Staff
from portal.audit.log import Topic, named, record
from portal.mail.resending import end_waits, failures, send_again
from portal.mail.status import (
    FAILURES_SHOWN_FOR,
    IS_WAITING,
    count_mail,
    is_about,
    mail_server_problem,
)
from portal.web.context import Admin, AppServices, Db
from portal.web.exceptions import FormError
from portal.web.pages import redirect, render
from portal.web.paths import PATHS

router = APIRouter()

SHOWN = 100

PageNumber = Annotated[int, Query(ge=1, le=10**6)]
OneMail = Annotated[int | None, Form(ge=1, lt=2**31)]


@router.get(PATHS["course_mail"])
def course_mail(
    request: Request, db: Db, services: AppServices, seat: Staff, page: PageNumber = 1
) -> Response:
    return _page(request, db, services, seat, page)


@router.post(PATHS["resend_course_mail"])
def send_course_mail_again(
    db: Db, services: AppServices, seat: Staff, only: OneMail = None
) -> Response:
    return redirect(_address(seat), _send_again(db, services, seat, only))


@router.get(PATHS["admin_mail"])
def all_mail(
    request: Request, db: Db, services: AppServices, _: Admin, page: PageNumber = 1
) -> Response:
    return _page(request, db, services, None, page)


@router.post(PATHS["resend_admin_mail"])
def send_any_mail_again(
    db: Db, services: AppServices, admin: Admin, only: OneMail = None
) -> Response:
    return redirect(_address(None), _send_again(db, services, admin, only))


@router.post(PATHS["try_mail_now"])
def try_now(db: Db, services: AppServices, _: Admin) -> Response:
    end_waits(db)
    db.commit()
    services.queue.wake(Lane.MAIL, 1)
    return redirect(_address(None), "The mail that waits is being tried now. Refresh in a moment.")


def _address(seat: Seat | None) -> str:
    return f"/courses/{seat.course.id}/mail" if seat else "/admin/mail"


def _send_again(db: Db, services: Services, by: Seat | User, only: int | None) -> str:
    """Queues one failed mail, or all of them, and says what was done."""
    settings, course = services.settings, by.course if isinstance(by, Seat) else None
    readers = send_again(db, settings, failures(db, settings, course, only))
    if not readers:
        raise FormError("Nothing was queued: that mail is queued already, or cannot be sent again.")
    mails = counted(len(readers), "failed mail")
    to_whom = f" for {named(readers[0])}" if len(readers) == 1 else ""
    record(db, by, Topic.ACCOUNTS, f"Queued {mails} again{to_whom}", about=readers)
    db.commit()
    services.queue.wake(Lane.MAIL, 1)
    return f"Queued {mails} again."


def _page(request: Request, db: Db, services: Services, seat: Seat | None, page: int) -> Response:
    course, settings = seat.course if seat else None, services.settings
    failed = failures(db, settings, course)
    waiting = select(Mail).where(is_about(course), IS_WAITING).limit(SHOWN)
    waiting = waiting.order_by(Mail.error.is_(None), Mail.id)  # those that were put off first
    return render(
        request,
        "mail/mail.html",
        seat=seat,
        here=_address(seat),
        failed=failed[(page - 1) * SHOWN : page * SHOWN],
        failed_count=len(failed),
        resendable_count=sum(not failure.obstacle for failure in failed),
        days_shown=FAILURES_SHOWN_FOR.days,
        next_page=page + 1 if len(failed) > page * SHOWN else None,
        waiting=db.scalars(waiting.options(joinedload(Mail.user), joinedload(Mail.course))).all(),
        waiting_count=count_mail(db, is_about(course), IS_WAITING),
        can_mail=bool(settings.smtp_url),
        per_minute=settings.mail_per_minute,
        server_problem=mail_server_problem(db),
        is_paused=Lane.MAIL in paused_lanes(db),
        has_worker=bool(slots_of(live_workers(db, settings))[Lane.MAIL]),
    )
