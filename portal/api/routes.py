"""The API's endpoints. Each shows a person what their pages would show a student."""

from typing import Annotated

from fastapi import APIRouter, Depends, Form, Header, HTTPException, Request, Response, UploadFile
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from core.api import OpenProblem, SubmissionStatus
from core.course.seat import Seat
from core.db.grading import CourseProblem, Submission
from core.db.people import User
from core.uploads.errors import UploadError
from core.uploads.unpack import Source
from portal.access.dependencies import AssignmentId
from portal.access.offers import Offer, find_offer, offers_to
from portal.access.seats import seat_in, submission_for
from portal.api.status import open_problem, status_of
from portal.credentials.scope import courses_of
from portal.credentials.tokens import user_of_token
from portal.problems.downloads import student_package
from portal.submissions.idempotency import key_of_header
from portal.submissions.intake import Incoming, status_for, take_upload
from portal.web.context import AppServices, Db, Id, bad_token
from portal.web.exceptions import NotFoundError

router = APIRouter()
_bearer = HTTPBearer(auto_error=False)


def _token_holder(
    db: Db, given: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
) -> User:
    user = user_of_token(db, given.credentials) if given else None
    if user is None:
        raise bad_token()
    return user


TokenHolder = Annotated[User, Depends(_token_holder)]


def _offered(
    db: Db, user: TokenHolder, problem_id: Id, assignment: AssignmentId = None
) -> tuple[Seat, Offer]:
    """Finds the person's seat, and the way in which the problem in the path is open to them."""
    problem = db.get(CourseProblem, problem_id)
    if problem is None:
        raise NotFoundError
    seat = seat_in(db, user, problem.course)
    return seat, find_offer(db, seat, problem, assignment)


Offered = Annotated[tuple[Seat, Offer], Depends(_offered)]


@router.get("/problems")
def list_problems(db: Db, services: AppServices, user: TokenHolder) -> list[OpenProblem]:
    """Lists the problems that you can submit to."""
    return [
        open_problem(services, course, offer)
        for course in courses_of(db, user)
        for offer in offers_to(db, seat_in(db, user, course))
    ]


@router.get(
    "/problems/{problem_id}/package",
    response_class=Response,
    responses={200: {"content": {"application/zip": {}}}},
)
def download_problem(services: AppServices, offered: Offered) -> Response:
    """Sends a zip of the visible data, for `mapgrade check`."""
    _, offer = offered
    return student_package(services, offer.problem)


IdempotencyKey = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        max_length=255,
        description="Any text that is new for each upload, such as a UUID. The same files under "
        "the same key give the first submission again, whatever has closed or run out since. "
        "Other files under it are refused with 422.",
    ),
]
LeftOut = Annotated[
    str,
    Form(description="The names of files that you have and did not send, one to a line."),
]
Main = Annotated[
    str,
    Form(max_length=1000, description="The class or the file to run, if there are several."),
]
Warn = Annotated[
    bool,
    Form(
        description="Refuse with 409 and `warnings` if the upload looks like a slip. Sent again "
        "without this, under the same Idempotency-Key and within 15 minutes, it keeps its time."
    ),
]


@router.post("/problems/{problem_id}/submissions", status_code=201)
def submit(
    request: Request,
    db: Db,
    services: AppServices,
    offered: Offered,
    files: list[UploadFile],
    left_out: LeftOut = "",
    main: Main = "",
    warn: Warn = False,
    idempotency_key: IdempotencyKey = None,
) -> SubmissionStatus:
    """Takes scripts, or a zip or tar of them. Once this answers, the submission is stored."""
    seat, offer = offered
    sources = [Source(file.filename or "", file.file) for file in files]
    incoming = Incoming(
        seat=seat,
        offer=offer,
        received_at=request.state.received_at,
        sources=sources,
        not_sent=left_out.splitlines(),
        key=key_of_header(idempotency_key, offer, sources, main),
        can_be_asked=False,
        main=main or None,
        wants_warnings=warn,
    )
    try:
        submission = take_upload(db, services, incoming)
    except UploadError as error:
        raise HTTPException(status_for(error), str(error)) from error
    assert isinstance(submission, Submission)  # since nobody can be asked
    return status_of(db, services, seat, submission)


@router.get("/submissions/{submission_id}")
def show_submission(
    db: Db, services: AppServices, user: TokenHolder, submission_id: Id
) -> SubmissionStatus:
    """Reports on a submission. Ask again until `state` is `done`: hints may follow the verdict."""
    seat, submission = submission_for(db, user, submission_id)
    return status_of(db, services, seat, submission)
