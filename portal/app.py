"""Puts the portal together."""

import gc
from pathlib import Path

from fastapi import Depends, FastAPI
from fastapi.staticfiles import StaticFiles

from core.api import API
from core.services import Services
from portal.accounts import routers as accounts
from portal.admin import routers as admin
from portal.api.app import create_api
from portal.assignments import routers as assignments
from portal.authoring import routers as authoring
from portal.authoring.dependencies import allow_large_upload
from portal.course_copy import routers as course_copy
from portal.courses import routers as courses
from portal.exports import routers as exports
from portal.help import routers as help_pages
from portal.history import routers as history
from portal.mail import routers as mail
from portal.marking import routers as marking
from portal.marks import routers as marks
from portal.operations import routers as operations
from portal.people import routers as people
from portal.preview.dependencies import NotConfirmedError, show_preview
from portal.problems import routers as problems
from portal.rubrics import routers as rubrics
from portal.sign_in import routers as sign_in
from portal.similarity import routers as similarity
from portal.submissions import routers as submissions
from portal.teams import routers as teams
from portal.tryouts import routers as tryouts
from portal.web.answers import FormAnswers
from portal.web.bodies import BodyGuard
from portal.web.csrf import verify_csrf
from portal.web.error_pages import add_error_pages
from portal.web.guards import SecurityHeaders
from portal.web.receipts import act_once
from portal.web.templating import compile_ahead
from portal.written_reports import routers as written_reports

_FEATURES = (
    submissions,  # first, since routes are tried in turn and these carry a deadline's load
    sign_in,
    accounts,
    admin,
    mail,
    operations,
    courses,
    history,
    people,
    assignments,
    teams,
    marks,
    exports,
    problems,
    similarity,
    authoring,
    written_reports,
    rubrics,
    marking,
    tryouts,
    course_copy,
    help_pages,
)


def create_app(services: Services) -> FastAPI:
    """Builds the application: every feature's routes, behind the guards that they share."""
    app = FastAPI(title="Mapgrade", openapi_url=None)
    app.state.services = services
    for router in (*operations.UNGUARDED, *sign_in.UNGUARDED):  # each checks its senders itself
        app.include_router(router)
    form_guards = [Depends(verify_csrf), Depends(act_once)]
    for feature in _FEATURES:
        for router in feature.PAGES:
            app.include_router(router, dependencies=form_guards)
    for router in authoring.LARGE_UPLOADS:
        app.include_router(router, dependencies=[Depends(allow_large_upload), *form_guards])
    app.mount(API, create_api(services))
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    add_error_pages(app)
    app.add_exception_handler(NotConfirmedError, show_preview)
    app.add_middleware(FormAnswers)
    app.add_middleware(BodyGuard, services=services)
    app.add_middleware(SecurityHeaders)
    compile_ahead("submissions/result.html")  # a server may start in the midst of a deadline
    return app


def tune_garbage_collector() -> None:
    """Makes Python's full collections rare and small, since each one stops every request."""
    gc.freeze()
    gc.set_threshold(50_000)
