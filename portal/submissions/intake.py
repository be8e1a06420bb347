"""Turns an upload into a submission that cannot be lost.

It is admitted first, and unpacked and stored only then. The database is locked last, for no
longer than it takes to admit it once more and add its row.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from core.api import UploadWarning
from core.course.admission import allowance_of, lock_attempts
from core.course.credits import credits_for
from core.course.participation import Participation
from core.course.seat import Seat
from core.course.waiting_uploads import time_of_upload
from core.db.grading import Run, Submission, Upload
from core.jobs.limits import MB
from core.services import Services
from core.text.display import listed
from core.uploads.errors import UploadError
from core.uploads.selection import Selection, select
from core.uploads.unpack import Source
from portal.access.offers import Offer
from portal.submissions.idempotency import UploadKey, first_answer
from portal.submissions.rate import TooFastError, check_rate, count_refusal
from portal.submissions.warnings import warnings_about
from portal.web.urls import url_for
from problems.stored import stored_manifest

MAX_KEPT_FOR_CHOOSING = 2 * MB
"""How much is stored while its sender chooses roles.

Such files cost no attempt, and a small zip can unpack to many times this.
"""


class NotAdmittedError(UploadError):
    """The assignment's terms do not allow the upload."""


class WarnedError(Exception):
    """A program asked to be warned, and is. It sends the upload again to have it taken."""

    def __init__(self, warnings: Sequence[UploadWarning]) -> None:
        super().__init__(" ".join([*(each.message for each in warnings), "Nothing was submitted."]))
        self.warnings = warnings


@dataclass(frozen=True)
class Incoming:
    """An upload as it arrived."""

    seat: Seat
    offer: Offer
    received_at: datetime
    sources: Sequence[Source]
    not_sent: Sequence[str]
    """The names of files that the sender had and did not send."""
    key: UploadKey | None
    can_be_asked: bool
    """Whether there is a person to say which file is which."""
    main: str | None = None
    """The main class, if the sender named it."""
    wants_warnings: bool = False
    """Whether to ask the sender first, if the upload looks like a slip."""


def status_for(error: UploadError) -> int:
    """Gives the HTTP status that refuses an upload for this reason."""
    if isinstance(error, TooFastError):
        return 429
    if isinstance(error, NotAdmittedError):
        return 409
    return 422


def take_upload(db: Session, services: Services, incoming: Incoming) -> Submission | Upload:
    """Commits a submission, or files that wait for an answer. A repeat gets the first answer."""
    user = incoming.seat.user
    try:
        return _take_once(db, services, incoming)
    except UploadError:
        count_refusal(db, user)
        raise


def address_of(taken: Submission | Upload, offer: Offer) -> str:
    """Gives the page that follows an upload: its result, or the question that it waits on."""
    if isinstance(taken, Submission):
        return url_for("submission", taken)
    return offer.url("choose_roles", upload_id=taken.id)


def store_graded(services: Services, selection: Selection) -> tuple[dict[str, str], dict[str, str]]:
    """Stores the graded files, and gives the `blobs` and `names` that `new_submission` takes."""
    scripts = selection.scripts
    names = {name: name for name in scripts} | selection.names
    blobs = {names[name]: services.blobs.put(content) for name, content in scripts.items()}
    return blobs, names


def new_submission(
    db: Session,
    seat: Seat,
    offer: Offer,
    uploaded_at: datetime,
    blobs: Mapping[str, str],
    names: Mapping[str, str],
) -> Submission:
    """Adds a submission, and holds its attempt until the commit.

    `blobs` is by uploaded path, and `names` gives the path for each role and each imported file.
    """
    team_id, people = _reserve_attempt(db, seat, offer, uploaded_at)
    submission = Submission(
        team_id=team_id,
        credits=credits_for(people),
        created_at=uploaded_at,
        problem=offer.problem,
        item_id=offer.item.id if offer.item else None,
        user_id=seat.user.id,
        scripts={name: blobs[path] for name, path in names.items()},
        names=dict(names),
    )
    submission.runs = [Run(version=offer.problem.current, is_current=True, owner=submission.owner)]
    db.add(submission)
    return submission


def _take_once(db: Session, services: Services, incoming: Incoming) -> Submission | Upload:
    """Takes an upload, unless one with the same key came earlier or comes at the same time."""
    user = incoming.seat.user
    try:
        answer = first_answer(db, user, incoming.key)
        if isinstance(answer, Upload) and not incoming.can_be_asked:
            return _take_again(db, services, incoming, answer)
        return answer or _take_new(db, services, incoming)
    except (UploadError, IntegrityError) as error:
        # Of two at once, the first may have taken the key or the last attempt just now.
        db.rollback()
        answer = first_answer(db, user, incoming.key)
        if isinstance(answer, Submission) or (answer and incoming.can_be_asked):
            return answer
        if answer and isinstance(error, IntegrityError):
            return _take_again(db, services, incoming, answer)
        raise


def _take_again(db: Session, services: Services, incoming: Incoming, warned: Upload) -> Submission:
    """Takes from a program the files that it was warned of, at the time when it first sent them."""
    if warned.submission_id:
        return db.get_one(Submission, warned.submission_id)
    incoming = replace(incoming, received_at=time_of_upload(db, warned, incoming.received_at))
    selection = _admitted(db, services, incoming)
    if selection.is_in_doubt:  # the problem has changed meanwhile
        raise UploadError(_doubt_in(selection, incoming))
    if warnings := _warnings(db, incoming, selection):
        raise WarnedError(warnings)
    return _submit(db, services, incoming, selection, warned)


def _take_new(db: Session, services: Services, incoming: Incoming) -> Submission | Upload:
    """Submits an upload, or keeps it while its sender chooses roles or reads a warning."""
    selection = _admitted(db, services, incoming)
    size = sum(len(content) for content in selection.files.values())
    can_keep_all = incoming.can_be_asked and size <= MAX_KEPT_FOR_CHOOSING
    if selection.is_in_doubt and not can_keep_all:
        raise UploadError(_doubt_in(selection, incoming))
    warnings = [] if selection.is_in_doubt else _warnings(db, incoming, selection)
    if not (selection.is_in_doubt or warnings):
        return _submit(db, services, incoming, selection)
    files = selection.files if can_keep_all else selection.scripts
    upload = _keep(db, services, incoming, files, selection.ignored)
    if not incoming.can_be_asked:
        raise WarnedError(warnings)
    return upload


def _admitted(db: Session, services: Services, incoming: Incoming) -> Selection:
    """Admits an upload, and unpacks it."""
    check_rate(db, incoming.seat.user)
    _check_admission(db, incoming.seat, incoming.offer, incoming.received_at)
    rules = stored_manifest(incoming.offer.problem.current.files, services.blobs).upload_rules
    return select(incoming.sources, rules, incoming.not_sent, main=incoming.main)


def _warnings(db: Session, incoming: Incoming, selection: Selection) -> list[UploadWarning]:
    if not incoming.wants_warnings:
        return []
    return warnings_about(db, incoming.seat, incoming.offer, selection)


def _doubt_in(selection: Selection, incoming: Incoming) -> str:
    """Words the refusal of an upload whose sender cannot be asked which file is which."""
    if selection.unclear_mains:
        how = "Send only its files." if incoming.can_be_asked else "Add the field {main}."
        return selection.ask_for_main(how)
    roles = list(selection.unclear_roles)
    unclear = f"It is not clear which file is {listed(roles)}. Use those names."
    if set(roles) & set(selection.rules.may_lack):
        unclear += " Leave out what is not to be run."
    return " ".join([unclear, *selection.naming_advice, *selection.notes])


def _check_admission(db: Session, seat: Seat, offer: Offer, uploaded_at: datetime) -> None:
    """Raises if the assignment's terms refuse an upload. It takes no lock, and reserves nothing."""
    if offer.item is None or seat.is_staff:
        return
    participation = Participation(db, offer.item.assignment)
    allowance = allowance_of(db, participation, offer.item, seat.user.id, uploaded_at)
    if allowance.refusal:
        raise NotAdmittedError(allowance.refusal)


def _submit(
    db: Session,
    services: Services,
    incoming: Incoming,
    selection: Selection,
    waited_as: Upload | None = None,
) -> Submission:
    blobs, names = store_graded(services, selection)
    submission = new_submission(
        db, incoming.seat, incoming.offer, incoming.received_at, blobs, names
    )
    submission.unused = selection.unused
    submission.ignored = selection.ignored
    if incoming.key:
        submission.idempotency_key = incoming.key.key
        submission.upload_digest = incoming.key.digest
    if waited_as:
        db.flush()
        waited_as.submission_id = submission.id
    services.queue.commit_and_send(db, submission.run)
    return submission


def _keep(
    db: Session,
    services: Services,
    incoming: Incoming,
    files: Mapping[str, bytes],
    ignored: list[str],
) -> Upload:
    offer = incoming.offer
    upload = Upload(
        created_at=incoming.received_at,
        problem_id=offer.problem.id,
        item_id=offer.item.id if offer.item else None,
        user_id=incoming.seat.user.id,
        files={path: services.blobs.put(content) for path, content in files.items()},
        ignored=ignored,
        idempotency_key=incoming.key.waiting_key if incoming.key else None,
    )
    db.add(upload)
    db.commit()
    return upload


def _reserve_attempt(
    db: Session, seat: Seat, offer: Offer, uploaded_at: datetime
) -> tuple[int | None, list[int]]:
    """Admits an upload under the lock, and returns the team and the people that it is for.

    Staff are not bound by the terms.
    """
    if offer.item is None:
        return None, []
    if seat.is_staff:
        return None, [seat.user.id]
    participation = lock_attempts(db, offer.item, seat.user.id)
    allowance = allowance_of(db, participation, offer.item, seat.user.id, uploaded_at)
    if allowance.refusal:
        db.rollback()
        raise NotAdmittedError(allowance.refusal)
    return allowance.team_id, allowance.partners
