"""The API as an application of its own: bearer tokens in place of cookies, and errors as JSON."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from core.api import Refusal
from core.services import Services
from portal.api import routes
from portal.submissions.intake import WarnedError
from portal.web.exceptions import RefusedError
from portal.web.outages import OUR_FAULT, outage

_REFUSAL_STATUSES = (400, 401, 404, 408, 409, 413, 422, 429, 503, 507)


def create_api(services: Services) -> FastAPI:
    """Builds the API, which answers every error with a `Refusal`."""
    api = FastAPI(title="Mapgrade", version="1", docs_url=None, redoc_url=None)
    api.state.services = services
    api.include_router(
        routes.router, responses={status: {"model": Refusal} for status in _REFUSAL_STATUSES}
    )

    @api.exception_handler(RequestValidationError)
    def malformed(_: Request, error: RequestValidationError) -> JSONResponse:
        faults = [f"{each['loc'][-1]}: {each['msg']}." for each in error.errors()]
        return JSONResponse({"detail": " ".join(faults)}, 422)

    @api.exception_handler(RefusedError)
    def refused(_: Request, error: RefusedError) -> JSONResponse:
        return JSONResponse({"detail": str(error)}, error.status)

    @api.exception_handler(WarnedError)
    def warned(_: Request, error: WarnedError) -> JSONResponse:
        refusal = Refusal(detail=str(error), warnings=list(error.warnings))
        return JSONResponse(refusal.model_dump(), 409)

    @api.exception_handler(Exception)
    @api.exception_handler(HTTPException)
    def failed(_: Request, error: Exception) -> JSONResponse:
        if isinstance(error, HTTPException) and not outage(error):
            return JSONResponse({"detail": error.detail}, error.status_code, error.headers)
        status, message = outage(error) or (500, OUR_FAULT)
        return JSONResponse({"detail": message}, status)

    return api
