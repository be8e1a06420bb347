"""Blobs by their hash, for workers on other machines. Only the worker secret opens these."""

import os
import tempfile
from typing import Annotated

from anyio import to_thread
from fastapi import APIRouter, Depends, Path, Request, Response
from fastapi.responses import FileResponse

from core.jobs.limits import MB
from core.storage.blobs import DamagedBlobError, MissingBlobError, WrongContentError
from core.storage.remote_blobs import BLOBS
from portal.operations.dependencies import require_worker_secret
from portal.web.context import AppServices
from portal.web.exceptions import NotFoundError, RefusedError

MAX_BLOB = 65_536 * MB

Digest = Annotated[str, Path(pattern=r"^[0-9a-f]{64}$")]


router = APIRouter(prefix=BLOBS + "/{digest}", dependencies=[Depends(require_worker_secret)])


@router.head("", name="has_blob")
@router.get("")
def fetch_blob(request: Request, services: AppServices, digest: Digest) -> Response:
    """Sends a blob, or with HEAD says whether it is here."""
    try:
        path = services.blobs.path(digest)
    except MissingBlobError:
        raise NotFoundError from None
    except DamagedBlobError as error:
        raise RefusedError(str(error), 410) from None
    if request.method == "HEAD":
        # A worker asks in place of storing the blob again. A row is about to name it, so it must
        # look new to whatever deletes unused blobs.
        os.utime(path)
    return FileResponse(path, media_type="application/octet-stream")


@router.put("", status_code=204)
async def store_blob(request: Request, services: AppServices, digest: Digest) -> None:
    """Stores a blob, without holding a thread while it waits for the body's next block."""
    request.state.body_limit = MAX_BLOB
    with tempfile.TemporaryFile(dir=services.settings.data) as spool:
        async for block in request.stream():
            await to_thread.run_sync(spool.write, block)
        spool.seek(0)
        blocks = iter(lambda: spool.read(MB), b"")
        try:
            await to_thread.run_sync(services.blobs.put_blocks, blocks, digest)
        except WrongContentError as error:
            raise RefusedError(str(error), 422) from error
