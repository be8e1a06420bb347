"""The blobs of a portal on another machine, kept here once they have been fetched."""

from collections.abc import Iterable
from http import HTTPStatus
from pathlib import Path

import httpx2

from core.jobs.limits import MB
from core.storage.blobs import BlobStore, DamagedBlobError, MissingBlobError

BLOBS = "/worker/blobs"
_NO_BLOB = "/" + "0" * 64
_TIMEOUT_SECONDS = 60


class RemoteBlobs(BlobStore):
    """A blob store that fetches from the portal, and sends it what is stored here."""

    def __init__(self, folder: Path, portal_url: str, secret: str) -> None:
        super().__init__(folder)
        headers = {"Authorization": f"Bearer {secret}"}
        # Given a transport, it ignores HTTP_PROXY and its like. A proxy would read the secret.
        self._http = httpx2.Client(
            base_url=portal_url + BLOBS,
            headers=headers,
            timeout=_TIMEOUT_SECONDS,
            transport=httpx2.HTTPTransport(),
        )

    def path(self, digest: str, name: str | None = None) -> Path:
        """Returns the path of the copy here, which is fetched first unless it is whole."""
        try:
            return super().path(digest, name)
        except DamagedBlobError:
            self._fetch(digest, name)
            return self.location(digest)

    def put_blocks(self, blocks: Iterable[bytes], expected: str | None = None) -> str:
        """Stores a blob here and on the portal, and returns once the portal has it whole."""
        digest = super().put_blocks(blocks, expected)
        if self._http.head(f"/{digest}").status_code != HTTPStatus.OK:
            with self.location(digest).open("rb") as file:
                self._http.put(f"/{digest}", content=file).raise_for_status()
        return digest

    def answer(self) -> int | None:
        """Probes the portal by asking for a blob that cannot exist.

        Returns the HTTP status, or None while the portal is out of reach.
        """
        try:
            return self._http.head(_NO_BLOB).status_code
        except httpx2.TransportError:
            return None

    def fault(self, seconds: float) -> str | None:
        """Says why no blob can be fetched, or returns None if the portal answers in that time."""
        try:
            status = self._http.head(_NO_BLOB, timeout=seconds).status_code
        except httpx2.TransportError as error:
            return str(error) or type(error).__name__
        return None if status == HTTPStatus.NOT_FOUND else f"it answers {status}"

    def close(self) -> None:
        self._http.close()

    def _fetch(self, digest: str, name: str | None) -> None:
        with self._http.stream("GET", f"/{digest}") as reply:
            if reply.status_code == HTTPStatus.NOT_FOUND:
                raise MissingBlobError(digest, name)
            if reply.status_code == HTTPStatus.GONE:
                raise DamagedBlobError(digest, name)
            super().put_blocks(reply.raise_for_status().iter_bytes(MB), digest)
