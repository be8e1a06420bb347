"""A page for everything that can go wrong."""

from http import HTTPStatus
from urllib.parse import quote

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from sqlalchemy.exc import IntegrityError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from portal.web.context import SignInNeededError, not_found
from portal.web.forms import FormError
from portal.web.guards import HEADERS
from portal.web.outages import OUR_FAULT, outage
from portal.web.pages import redirect, render


def add_error_pages(app: FastAPI) -> None:
    @app.exception_handler(SignInNeededError)
    def sign_in_first(request: Request, _: Exception) -> Response:
        if "hx-request" in request.headers:
            return Response(headers={"HX-Refresh": "true"})
        returns = request.method == "GET" and request.url.path != "/"
        return redirect(f"/sign-in?next={quote(request.url.path)}" if returns else "/sign-in")

    @app.exception_handler(HTTPException)
    def refusal(request: Request, error: HTTPException) -> Response:
        if cause := outage(error.__cause__):
            return _page(request, *cause)
        detail = not_found().detail if error.detail == "Not Found" else error.detail
        response = _page(request, error.status_code, detail)
        response.headers.update(error.headers or {})
        return response

    @app.exception_handler(RequestValidationError)
    def malformed(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        if first["loc"][0] == "path":
            return refusal(request, not_found())
        return _page(request, 422, f"The field “{first['loc'][-1]}” is wrong. {first['msg']}.")

    @app.exception_handler(ClientDisconnect)
    def broken_off(request: Request, _: Exception) -> Response:
        return Response(status_code=400)  # nobody is there to read it, and it is no fault of ours

    @app.exception_handler(FormError)
    def mistyped(request: Request, error: FormError) -> Response:
        return _page(request, 422, f"{error} Go back to correct it.")

    @app.exception_handler(IntegrityError)
    def raced(request: Request, _: Exception) -> Response:
        request.state.user = None  # its session was rolled back
        return _page(request, 409, "That was changed at the same moment. Go back and look again.")

    @app.exception_handler(Exception)
    def our_fault(request: Request, error: Exception) -> Response:
        request.state.user = None  # the database may be what failed
        response = _page(request, *outage(error) or (500, OUR_FAULT))
        response.headers.update(HEADERS)  # this handler stands outside all middleware
        return response


def _page(request: Request, status: int, message: str) -> Response:
    heading = "Please correct that" if status == 422 else HTTPStatus(status).phrase.capitalize()
    return render(request, "error.html", status=status, heading=heading, message=message)
