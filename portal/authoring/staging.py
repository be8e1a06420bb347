"""Uploaded files that wait for an instructor's yes.

They are blobs that no row names, so they are collected after some days. A page holds a ticket for
them, which is signed so that it cannot be made to name anybody else's blobs.
"""

import hmac
from typing import Self

from core.base import Frozen
from core.storage.blobs import BlobStore, DamagedBlobError

GONE = (
    "Those files are no longer waiting, so nothing was changed. They are kept for some days, and "
    "only while you stay signed in. Upload them again."
)


class StagedFiles(Frozen):
    """The files of one upload."""

    name: str
    """That of the zip or the folder, if they came in one."""
    files: dict[str, str]
    """The blob of each file, by its path."""
    skipped: tuple[str, ...] = ()
    """The files and folders that tools made, which were not stored."""

    def ticket(self, blobs: BlobStore, session_cookie: str) -> str:
        """Stores the list, and gives the text by which this session finds it again."""
        digest = blobs.put(self.model_dump_json().encode())
        return f"{digest}.{_signature(digest, session_cookie)}"

    @classmethod
    def of_ticket(cls, blobs: BlobStore, ticket: str, session_cookie: str) -> Self | None:
        """Finds the files, unless the ticket is another session's or some have been collected."""
        digest, _, signature = ticket.partition(".")
        if not hmac.compare_digest(signature.encode(), _signature(digest, session_cookie).encode()):
            return None
        try:
            staged = cls.model_validate_json(blobs.read(digest))
        except DamagedBlobError:
            return None
        are_there = all(blobs.location(blob).exists() for blob in staged.files.values())
        return staged if are_there else None


def _signature(digest: str, session_cookie: str) -> str:
    return hmac.new(session_cookie.encode(), f"files {digest}".encode(), "sha256").hexdigest()[:32]
