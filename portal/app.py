"""Puts the portal together."""

import gc
from pathlib import Path

from fastapi import Depends, FastAPI
from fastapi.staticfiles import StaticFiles

from core.api import API
from core.services import Services
from portal import resume
from portal.accounts import own_account, welcome
from portal.accounts import routes as accounts
from portal.admin import audit, merges
from portal.admin import routes as admin
from portal.api.app import create_api
from portal.assignments import deleting, editing, own_team_routes, team_routes
from portal.assignments import routes as assignments
from portal.authoring import creating, files, release, settings
from portal.authoring.context import allow_large_upload
from portal.courses import people
from portal.courses import routes as courses
from portal.mail import routes as mail
from portal.marks import counted_scripts, exports, gradebook, regrades, student
from portal.marks.preview import NotConfirmedError, ask_for_a_yes
from portal.operations import blobs, health, metrics
from portal.operations import routes as operations
from portal.problems import mistakes, renaming
from portal.problems import routes as problems
from portal.roster import routes as roster
from portal.similarity import archives, penalties, reports, review
from portal.submissions import flow, mending, results, uploads
from portal.web.answers import FormAnswers
from portal.web.bodies import BodyGuard
from portal.web.csrf import verify_csrf
from portal.web.errors import add_error_pages
from portal.web.guards import SecurityHeaders
from portal.web.receipts import act_once

_AUTHORING = (creating, files, release)
_PAGES = (
    *(results, uploads),  # first, since routes are tried in turn and these carry a deadline's load
    *(accounts, own_account, welcome),
    *(admin, merges, audit, mail, operations, courses, people, roster),
    *(assignments, editing, deleting, own_team_routes, team_routes),
    *(gradebook, student, regrades, exports, counted_scripts),
    *(problems, renaming, mistakes, mending, flow, reports, archives, review, penalties),
    *(*_AUTHORING, settings),  # last, since its `/{section}` would take the others' paths
)


def create_app(services: Services) -> FastAPI:
    app = FastAPI(title="Mapgrade", openapi_url=None)
    app.state.services = services
    for endpoints in (health, metrics, blobs, resume):  # each checks its senders itself
        app.include_router(endpoints.router)
    form_guards = [Depends(verify_csrf), Depends(act_once)]
    for pages in _PAGES:
        app.include_router(pages.router, dependencies=form_guards)
    for pages in _AUTHORING:
        guards = [Depends(allow_large_upload), *form_guards]
        app.include_router(pages.large_router, dependencies=guards)
    app.mount(API, create_api(services))
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    add_error_pages(app)
    app.add_exception_handler(NotConfirmedError, ask_for_a_yes)
    app.add_middleware(FormAnswers)
    app.add_middleware(BodyGuard, services=services)
    app.add_middleware(SecurityHeaders)
    return app


def calm_the_collector() -> None:
    """A full collection walks every module and stops every request, so make it rare and small."""
    gc.freeze()
    gc.set_threshold(50_000)
