"""Recognises an upload that is sent again because its answer was lost, so that it counts once."""

import hashlib
import json
import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from core.db.grading import Submission, Upload
from core.db.people import User
from core.jobs.limits import MB
from core.uploads.errors import UploadError
from core.uploads.unpack import Source
from portal.access.offers import Offer

# Built once, because every upload asks for them.
_SUBMISSION = select(Submission).filter_by(
    user_id=bindparam("user"), idempotency_key=bindparam("key")
)
_UPLOAD = select(Upload).filter_by(user_id=bindparam("user"), idempotency_key=bindparam("key"))


class KeyReusedError(UploadError):
    """One key came with two different uploads."""


@dataclass(frozen=True)
class UploadKey:
    """What tells a repeat of an upload from a new one."""

    key: str
    """The key as it is stored. Each of a person's uploads has its own."""
    digest: str
    """A hash of the files as they were sent, and of the offer that they were sent to."""
    waiting_key: str
    """The key of an `Upload` that waits for its sender. No other files have the same."""


def new_form_key() -> str:
    """Makes the value of the upload form's hidden field, anew each time that it is drawn."""
    return secrets.token_urlsafe(16)


def key_of_header(
    header: str | None, offer: Offer, sources: Sequence[Source], main: str = ""
) -> UploadKey | None:
    """Makes the key of an upload to the API, if it has an Idempotency-Key header.

    A program chooses its keys, so one that it sends again with other files is its mistake.
    """
    if not header:
        return None
    digest = _digest(offer, sources)
    if main:
        digest = _hash(digest, main)
    return UploadKey(_hash("header", header), digest, _hash("header", header, digest))


def key_of_form(field: str, offer: Offer, sources: Sequence[Source]) -> UploadKey | None:
    """Makes the key of an upload from a page, if its hidden field is filled in.

    A page keeps that field through Back or in an old tab, so other files make another key.
    """
    if not field:
        return None
    digest = _digest(offer, sources)
    key = _hash("form", field, digest)
    return UploadKey(key, digest, key)


def first_answer(db: Session, user: User, key: UploadKey | None) -> Submission | Upload | None:
    """Finds what an earlier upload with this key became. Raises if that had other files."""
    if key is None:
        return None
    own = {"user": user.id, "key": key.key}
    submission = db.scalar(_SUBMISSION, own)
    if submission and submission.upload_digest != key.digest:
        raise KeyReusedError(
            f"This Idempotency-Key made submission {submission.id}, with other files or for "
            "another problem. Nothing was submitted now. Send a new key with each new upload."
        )
    return submission or db.scalar(_UPLOAD, own | {"key": key.waiting_key})


def _digest(offer: Offer, sources: Sequence[Source]) -> str:
    files = []
    for source in sources:
        hasher = hashlib.sha256()
        with source.open() as file:
            while block := file.read(MB):
                hasher.update(block)
        files.append((source.name, hasher.hexdigest()))
    item_id = offer.item.id if offer.item else None
    return _hash(offer.problem.id, item_id, sorted(files))


def _hash(*values: object) -> str:
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()
