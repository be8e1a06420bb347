"""Turns an upload into a submission that cannot be lost.

It is admitted first, and unpacked and stored only then. The database is locked last, for no
longer than it takes to admit it once more and add its row.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from core.course.admission import allowance_of, lock_attempts
from core.course.credits import credits_for
from core.course.participation import Participation
from core.course.seat import Seat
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
from problems.stored import stored_manifest

MAX_KEPT_FOR_CHOOSING = 2 * MB
"""How much is stored while its sender chooses roles.

Such files cost no attempt, and a small zip can unpack to many times this.
"""


class NotAdmittedError(UploadError):
    """The assignment's terms do not allow the upload."""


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


def status_for(error: UploadError) -> int:
    """Gives the HTTP status that refuses an upload for this reason."""
    if isinstance(error, TooFastError):
        return 429
    if isinstance(error, NotAdmittedError):
        return 409
    return 422


def take_upload(db: Session, services: Services, incoming: Incoming) -> Submission | Upload:
    """Commits a submission, or files that wait for their roles. A repeat gets the first answer."""
    user = incoming.seat.user
    try:
        return _take_once(db, services, incoming)
    except UploadError:
        count_refusal(db, user)
        raise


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
        if answer := first_answer(db, user, incoming.key):
            return answer
        return _take_new(db, services, incoming)
    except (UploadError, IntegrityError):
        # Of two at once, the first may have taken the key or the last attempt just now.
        db.rollback()
        if answer := first_answer(db, user, incoming.key):
            return answer
        raise


def _take_new(db: Session, services: Services, incoming: Incoming) -> Submission | Upload:
    """Admits and unpacks an upload, and then submits it or keeps it for a choice of roles."""
    seat = incoming.seat
    offer = incoming.offer
    check_rate(db, seat.user)
    _check_admission(db, seat, offer, incoming.received_at)
    manifest = stored_manifest(offer.problem.current.files, services.blobs)
    selection = select(
        incoming.sources, manifest.upload_rules, incoming.not_sent, main=incoming.main
    )
    if not selection.unclear_roles and not selection.unclear_mains:
        return _submit(db, services, incoming, selection)
    size = sum(len(content) for content in selection.files.values())
    if incoming.can_be_asked and size <= MAX_KEPT_FOR_CHOOSING:
        return _keep_for_choosing(db, services, incoming, selection)
    if selection.unclear_mains:
        how = "Send only its files." if incoming.can_be_asked else "Add the field {main}."
        raise UploadError(selection.ask_for_main(how))
    roles = list(selection.unclear_roles)
    unclear = f"It is not clear which file is {listed(roles)}. Use those names."
    if set(roles) & set(selection.rules.may_lack):
        unclear += " Leave out what is not to be run."
    raise UploadError(" ".join([unclear, *selection.naming_advice, *selection.notes]))


def _check_admission(db: Session, seat: Seat, offer: Offer, uploaded_at: datetime) -> None:
    """Raises if the assignment's terms refuse an upload. It takes no lock, and reserves nothing."""
    if offer.item is None or seat.is_staff:
        return
    participation = Participation(db, offer.item.assignment)
    allowance = allowance_of(db, participation, offer.item, seat.user.id, uploaded_at)
    if allowance.refusal:
        raise NotAdmittedError(allowance.refusal)


def _submit(
    db: Session, services: Services, incoming: Incoming, selection: Selection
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
    services.queue.commit_and_send(db, submission.run)
    return submission


def _keep_for_choosing(
    db: Session, services: Services, incoming: Incoming, selection: Selection
) -> Upload:
    offer = incoming.offer
    upload = Upload(
        created_at=incoming.received_at,
        problem_id=offer.problem.id,
        item_id=offer.item.id if offer.item else None,
        user_id=incoming.seat.user.id,
        files={path: services.blobs.put(content) for path, content in selection.files.items()},
        ignored=selection.ignored,
        idempotency_key=incoming.key.key if incoming.key else None,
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
