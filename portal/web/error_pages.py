"""An answer for everything that can go wrong."""

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from sqlalchemy.exc import IntegrityError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from core.course.errors import RuleError
from core.uploads.errors import UploadError
from portal.web.context import SignInNeededError
from portal.web.csrf import OutOfDateError
from portal.web.ended_sessions import answer_ended_session, answer_out_of_date
from portal.web.exceptions import FormError, NotFoundError, RefusedError
from portal.web.forms import wrong_field
from portal.web.guards import HEADERS
from portal.web.outages import OUR_FAULT, outage
from portal.web.pages import redirect
from portal.web.receipts import AnsweredBeforeError
from portal.web.refusals import Refusal, error_page, refuse
from portal.web.stamps import StaleFormError
from portal.web.urls import url_for
from problems.errors import ProblemError

REFUSALS: tuple[type[Exception], ...] = (RuleError, UploadError, ProblemError)
"""Errors of the layers below whose message tells the sender of a form what to correct."""
RACED = "That was changed at the same moment, so nothing was saved. Look again."


def add_error_pages(app: FastAPI) -> None:
    """Tells the application how to answer each sort of exception."""
    app.exception_handler(SignInNeededError)(_sign_in_first)
    app.exception_handler(OutOfDateError)(answer_out_of_date)
    app.exception_handler(HTTPException)(_http_error)
    app.exception_handler(RefusedError)(_refused)
    app.exception_handler(RequestValidationError)(_malformed)
    app.exception_handler(ClientDisconnect)(_broken_off)
    app.exception_handler(AnsweredBeforeError)(_answered_before)
    app.exception_handler(StaleFormError)(_stale)
    app.exception_handler(FormError)(_refused)
    for error_type in REFUSALS:
        app.exception_handler(error_type)(_refused_below)
    app.exception_handler(IntegrityError)(_raced)
    app.exception_handler(Exception)(_our_fault)


async def _sign_in_first(request: Request, _: Exception) -> Response:
    if "hx-request" in request.headers:
        # A preview is sent while somebody types, and a reload would take their text.
        is_preview = request.method == "POST"
        if is_preview:
            return Response(status_code=204)
        return Response(headers={"HX-Refresh": "true"})
    if request.method == "POST":
        return await answer_ended_session(request)
    path = request.url.path
    wanted = None if path == url_for("home") else path
    return redirect(url_for("sign_in", query={"next": wanted}))


async def _http_error(request: Request, error: HTTPException) -> Response:
    if cause := outage(error.__cause__):
        return error_page(request, Refusal(*cause))
    detail = str(NotFoundError()) if error.detail == "Not Found" else error.detail
    response = await refuse(request, Refusal(error.status_code, detail))
    response.headers.update(error.headers or {})
    return response


async def _malformed(request: Request, error: RequestValidationError) -> Response:
    first = error.errors()[0]
    if first["loc"][0] == "path":
        return await _refused(request, NotFoundError())
    return await _refused(request, wrong_field(first["loc"][-1], first["msg"]))


async def _broken_off(request: Request, _: Exception) -> Response:
    return Response(status_code=400)  # nobody is there to read it, and it is no fault of ours


async def _answered_before(request: Request, error: AnsweredBeforeError) -> Response:
    return error.answer


async def _stale(request: Request, error: StaleFormError) -> Response:
    return await refuse(request, Refusal(409, str(error), error.changes))


async def _refused(request: Request, error: FormError | RefusedError) -> Response:
    return await refuse(request, Refusal(error.status, str(error)))


async def _refused_below(request: Request, error: Exception) -> Response:
    if request.method != "POST" or outage(error):
        raise error  # nobody typed anything, so the fault is ours
    return await refuse(request, Refusal(422, str(error)))


async def _raced(request: Request, _: Exception) -> Response:
    return await refuse(request, Refusal(409, RACED))


async def _our_fault(request: Request, error: Exception) -> Response:
    status, message = outage(error) or (500, OUR_FAULT)
    response = error_page(request, Refusal(status, message))
    response.headers.update(HEADERS)  # this handler stands outside all middleware
    return response
