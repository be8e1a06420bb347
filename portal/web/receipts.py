"""Acts once on a form that is sent twice, and gives both clicks the first answer.

A form gets a receipt in the database before its route runs, so this holds across web servers.
A second one with the same key and content waits for the receipt to be answered. If the first
stores nothing, as with a refusal or a preview, its receipt is deleted and the second runs too.
"""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

from anyio import sleep, to_thread
from fastapi import Request, Response
from fastapi.responses import RedirectResponse
from sqlalchemy import delete, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session
from starlette.datastructures import FormData

from core.db.base import now
from core.db.forms import FormReceipt
from portal.web.context import database_session
from portal.web.exceptions import FormError
from portal.web.hidden_fields import KEY, PAGE
from portal.web.notices import NOTICE_HEADER
from portal.web.pages import redirect
from portal.web.sent import own_address
from portal.web.urls import url_for

KEPT = timedelta(days=1)
LONGEST_WAIT = timedelta(seconds=45)
SAME_CLICK = timedelta(seconds=20)
"""After this, what the first answer said may no longer be true."""
POLL_SECONDS = 0.1

SENT_BEFORE = "This form had been sent already, so nothing was done a second time."
SHOWN_ONCE = (
    f"{SENT_BEFORE} If it made a link or a token, that is shown only once: "
    "make another if you did not see it."
)
UNANSWERED = (
    "This form had been sent already, and the server has not finished with it. "
    "Look whether it took effect before you send it again."
)
# Doing these twice does no harm, and each click needs a cookie of its own.
_REPEATABLE = (url_for("sign_in"), url_for("sign_out"))

Result = TypeVar("Result")


class AnsweredBeforeError(Exception):
    """The form has been sent before. It carries the answer for this repeat."""

    def __init__(self, answer: Response) -> None:
        self.answer = answer


@dataclass(frozen=True)
class Answer:
    """What a receipt keeps of the answer to its form."""

    status: int
    location: str | None = None
    notice: str | None = None


async def act_once(request: Request) -> None:
    """Creates the form's receipt, or raises with the answer that the form has had before."""
    # htmx fetches only previews and progress.
    if (
        request.method != "POST"
        or request.url.path in _REPEATABLE
        or "hx-request" in request.headers
    ):
        return
    form = await request.form()
    if KEY not in form or "idempotency_key" in form:  # a student's upload has a key of its own
        return
    digest = await to_thread.run_sync(_digest, request, form)
    while not await _in_database(request, lambda db: _create_receipt(db, digest)):
        if answer := await _awaited_answer(request, form, digest):
            raise AnsweredBeforeError(answer)
    request.state.receipt = digest


async def earlier_answer(request: Request, form: FormData) -> Response | None:
    """Finds the answer to a form's first click, where that click ended the session."""
    digest = await to_thread.run_sync(_digest, request, form)
    return await _awaited_answer(request, form, digest)


async def settle(request: Request, answer: Answer) -> None:
    """Writes the answer on the request's receipt, or deletes the receipt if nothing was stored."""
    digest = request.state.receipt
    has_committed = getattr(request.state, "has_committed", False)
    if has_committed and answer.status >= 500:
        return  # it may be half done, and a second click is told that

    def write(db: Session) -> None:
        if has_committed and answer.status < 400:
            told = {"answered_at": now(), "location": answer.location, "notice": answer.notice}
            db.execute(update(FormReceipt).filter_by(digest=digest).values(told))
        else:
            db.execute(delete(FormReceipt).filter_by(digest=digest))
        db.commit()

    await _in_database(request, write)


def _digest(request: Request, form: FormData) -> str:
    content: list[object] = [request.url.path, request.url.query]
    for name, value in form.multi_items():
        if isinstance(value, str):
            content.append((name, value))
        else:
            file_hash = hashlib.file_digest(value.file, "sha256")  # type: ignore[call-overload]
            value.file.seek(0)
            content.append((name, value.filename, file_hash.hexdigest()))
    # The content includes the form's random key, so the digest is no help in guessing a password.
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()


def _create_receipt(db: Session, digest: str) -> bool:
    """Commits a new receipt. Returns False if it exists already."""
    db.execute(delete(FormReceipt).where(FormReceipt.created_at < now() - KEPT))
    db.add(FormReceipt(digest=digest))
    try:
        db.commit()
    except IntegrityError:
        return False
    return True


async def _awaited_answer(request: Request, form: FormData, digest: str) -> Response | None:
    """Waits for the receipt's answer, holding no thread or connection. None once it is gone."""
    while receipt := await _in_database(request, lambda db: db.get(FormReceipt, digest)):
        if receipt.answered_at and receipt.location is None:
            page = own_address(str(form.get(PAGE))) or url_for("home")
            return redirect(page, warning=SHOWN_ONCE)
        if receipt.answered_at and receipt.location:
            if abs(now() - receipt.answered_at) > SAME_CLICK:
                return redirect(receipt.location, warning=SENT_BEFORE)
            headers = {NOTICE_HEADER: receipt.notice} if receipt.notice else None
            return RedirectResponse(receipt.location, 303, headers)
        if abs(now() - receipt.created_at) > LONGEST_WAIT:  # the clock may have been set back
            raise FormError(UNANSWERED, 409)
        await sleep(POLL_SECONDS)
    return None


async def _in_database(request: Request, work: Callable[[Session], Result]) -> Result:
    async with database_session(request.app.state.services) as db:
        return await to_thread.run_sync(work, db)
