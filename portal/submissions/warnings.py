"""Finds what makes an upload look like a slip, so that its sender is asked before it counts."""

import hashlib

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.api import UploadWarning
from core.course.admission import FREE_VERDICTS
from core.course.credits import counts_for
from core.course.seat import Seat
from core.course.visibility import ResultVisibility
from core.db.grading import Submission
from core.text.display import listed
from core.uploads.selection import Selection
from core.uploads.shared_roles import roles_with_one_file
from portal.access.offers import Offer


def warnings_about(
    db: Session, seat: Seat, offer: Offer, selection: Selection
) -> list[UploadWarning]:
    """Lists the reasons to ask the sender whether they mean to submit these files."""
    if selection.missing:  # it will be rejected, which costs nothing
        return []
    warnings = [_one_file_warning(selection, roles) for roles in roles_with_one_file(selection)]
    if repeat := _repeat_warning(db, seat, offer, selection):
        warnings.append(repeat)
    return warnings


def _one_file_warning(selection: Selection, roles: list[str]) -> UploadWarning:
    paths = list(dict.fromkeys(selection.chosen[role] for role in roles))
    if len(paths) == 1:
        message = f"{paths[0]} is chosen for {listed(roles)} alike."
    else:
        message = f"{listed(paths)} have the very same content."
    advice = "Each usually needs a script of its own."
    return UploadWarning(code="one-file-for-two-roles", message=f"{message} {advice}")


def _repeat_warning(
    db: Session, seat: Seat, offer: Offer, selection: Selection
) -> UploadWarning | None:
    """Warns of files that have used an attempt before. For practice and staff a repeat is free."""
    if offer.item is None or seat.is_staff:
        return None
    blobs = {name: hashlib.sha256(text).hexdigest() for name, text in selection.scripts.items()}
    own = select(Submission.id, Submission.scripts).order_by(Submission.id.desc())
    own = own.where(Submission.item_id == offer.item.id, counts_for(seat.user.id))
    alike = [number for number, scripts in db.execute(own) if scripts == blobs]
    visibility = ResultVisibility(db, seat)
    for number in alike:
        earlier = db.get_one(Submission, number)
        if visibility.verdict(earlier) not in FREE_VERDICTS:
            message = _repeat_message(seat, earlier, visibility.label(earlier))
            return UploadWarning(code="same-files", message=message, submission=number)
    return None


def _repeat_message(seat: Seat, earlier: Submission, label: str) -> str:
    sender = "you" if earlier.user_id == seat.user.id else earlier.user.name
    fact = f"These are the very same files that {sender} sent as #{earlier.id} ({label})."
    if earlier.run.version_id != earlier.problem.current.id:
        return f"{fact} The problem has changed since, so the result may differ."
    return f"{fact} If you have changed them since, check that you saved them."
