"""Hands in a submission's files again, after they were edited in the page."""

from collections.abc import Mapping
from datetime import datetime
from io import BytesIO

from sqlalchemy.orm import Session

from core.course.seat import Seat
from core.db.grading import Submission
from core.services import Services
from core.uploads.errors import UploadError
from core.uploads.unpack import Source
from portal.access.offers import Offer, offers_to
from portal.submissions.idempotency import key_of_form
from portal.submissions.intake import Incoming, address_of, status_for, take_upload
from portal.web.exceptions import FormError


def hand_in_edited(
    db: Session,
    services: Services,
    seat: Seat,
    earlier: Submission,
    texts: Mapping[str, bytes],
    *,
    received_at: datetime,
    form_key: str,
) -> str:
    """Takes `earlier`'s files as an upload, with `texts` in place of those of the same names.

    It returns the address of the new result, or of the page that asks first.
    """
    offer = Offer(earlier.problem, earlier.item)
    if offer not in offers_to(db, seat):
        raise FormError("This problem has been withdrawn or moved since the upload.", 409)
    # Under the names that they were graded by, so that each keeps its role.
    sources = [
        Source(name, BytesIO(texts[name] if name in texts else services.blobs.read(blob, name)))
        for name, blob in earlier.scripts.items()
    ]
    incoming = Incoming(
        seat=seat,
        offer=offer,
        received_at=received_at,
        sources=sources,
        not_sent=(),
        key=key_of_form(form_key, offer, sources),
        can_be_asked=True,
        wants_warnings=True,
    )
    try:
        return address_of(take_upload(db, services, incoming), offer)
    except UploadError as error:
        raise FormError(str(error), status_for(error)) from error
