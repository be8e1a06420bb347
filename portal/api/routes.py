"""The API's endpoints. Each shows a person what their pages would show a student."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request, Response, UploadFile
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from core.api import OpenProblem, SubmissionStatus
from core.db.grading import CourseProblem
from core.db.people import User
from core.display import listed
from core.uploads.archive import UploadError
from core.uploads.roles import match_roles
from core.uploads.unpack import unpack
from portal.accounts.tokens import user_of_token
from portal.api.status import status_of
from portal.assignments.offers import AssignmentId, Offer, find_offer, offers_to
from portal.courses.access import Seat, courses_of, seat_in, submission_for
from portal.problems.routes import student_package
from portal.submissions.intake import check_rate, new_submission, status_for
from portal.web.context import Db, Id, ServicesOf, not_found
from problems.stored import stored_manifest

router = APIRouter()
_bearer = HTTPBearer(auto_error=False)


def _holder(
    db: Db, given: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
) -> User:
    user = user_of_token(db, given.credentials) if given else None
    if user is None:
        advice = "The token is missing, wrong or revoked. Make one on your account page."
        raise HTTPException(401, advice, {"WWW-Authenticate": "Bearer"})
    return user


Holder = Annotated[User, Depends(_holder)]


def _offered(
    db: Db, user: Holder, problem_id: Id, assignment: AssignmentId = None
) -> tuple[Seat, Offer]:
    problem = db.get(CourseProblem, problem_id)
    if problem is None:
        raise not_found()
    seat = seat_in(db, user, problem.course)
    return seat, find_offer(db, seat, problem, assignment)


Offered = Annotated[tuple[Seat, Offer], Depends(_offered)]


@router.get("/problems")
def list_problems(db: Db, services: ServicesOf, user: Holder) -> list[OpenProblem]:
    """The problems that you can submit to."""
    return [
        OpenProblem(
            id=offer.problem.id,
            slug=offer.problem.slug,
            title=offer.problem.current.title,
            course=course.title,
            assignment=offer.item.assignment.title if offer.item else None,
            assignment_id=offer.item.assignment_id if offer.item else None,
            scripts=stored_manifest(offer.problem.current.files, services.blobs).roles,
        )
        for course in courses_of(db, user)
        for offer in offers_to(db, seat_in(db, user, course))
    ]


@router.get(
    "/problems/{problem_id}/package",
    response_class=Response,
    responses={200: {"content": {"application/zip": {}}}},
)
def download_problem(services: ServicesOf, offered: Offered) -> Response:
    """A zip of the visible data, for `mapgrade check`."""
    return student_package(services, offered[1].problem)


@router.post("/problems/{problem_id}/submissions", status_code=201)
def submit(
    request: Request, db: Db, services: ServicesOf, offered: Offered, files: list[UploadFile]
) -> SubmissionStatus:
    """Scripts, or a zip of them. Once this answers, the submission is stored."""
    (seat, offer), uploaded_at = offered, request.state.received_at
    try:
        check_rate(db, seat.user)
        scripts = unpack((each.filename or "", each.file) for each in files)
        roles = stored_manifest(offer.problem.current.files, services.blobs).roles
        matching = match_roles(scripts, roles)
        if unclear := listed(list(matching.open)):
            raise UploadError(f"It is not clear which file is {unclear}. Use those names.")
        blobs = {name: services.blobs.put(content) for name, content in scripts.items()}
        submission = new_submission(db, seat, offer, uploaded_at, blobs, matching.chosen)
    except UploadError as error:
        raise HTTPException(status_for(error), str(error)) from error
    services.queue.commit_and_send(db, submission.run)
    return status_of(db, services, seat, submission)


@router.get("/submissions/{submission_id}")
def show_submission(
    db: Db, services: ServicesOf, user: Holder, submission_id: Id
) -> SubmissionStatus:
    """Ask again until `state` is `done`. The verdict comes first, and hints may follow it."""
    return status_of(db, services, *submission_for(db, user, submission_id))
