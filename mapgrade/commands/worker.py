"""`mapgrade worker`"""

import os
import warnings
from contextlib import closing
from typing import TYPE_CHECKING, Annotated

import typer

from core.logs import start_logging
from core.text.display import listed
from mapgrade import options

if TYPE_CHECKING:
    from core.settings import Settings


def worker(
    data: options.DataOption = None,
    lane: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Take only this lane's work. May be repeated."),
    ] = None,
) -> None:
    """Run a worker for a portal, on its machine or on another."""
    from core.db.work import Lane
    from mapgrade.host import require_sandbox
    from mapgrade.worker_pools import run_worker
    from worker.runtime.dispatch import pools_for

    wanted = set(lane or Lane)
    if wanted - set(Lane):
        options.fail(f"There is no such lane. The lanes are {', '.join(Lane)}.")
    settings = options.existing_data(data)
    if not settings.smtp_url:
        wanted.discard(Lane.MAIL)
        if not wanted:
            options.fail("The mail lane needs MAPGRADE_SMTP_URL. Set it as on the portal.")
    os.umask(0o077)
    with options.plain_errors():
        _require_portal(settings)
        require_sandbox(settings)
    start_logging(settings.log_format == "json")
    # Celery's warning is about pickled messages. Ours are JSON, and empty.
    warnings.filterwarnings("ignore", "You're running the worker with superuser privileges")
    run_worker(settings, pools_for(wanted))


def _require_portal(settings: "Settings") -> None:
    """Ends the command unless the portal's blobs can be had.

    Without them, this worker would take submissions and fail them all.
    """
    from core.storage.remote_blobs import RemoteBlobs

    if settings.portal_url is None:
        if not settings.secret_file.exists():
            options.fail(f"{settings.data} is not a portal's. Set MAPGRADE_PORTAL_URL, or --data.")
        return
    needed = ("database_url", "broker_url", "worker_secret")
    missing = [f"MAPGRADE_{name.upper()}" for name in needed if not getattr(settings, name)]
    if missing:
        options.fail(f"A worker on another machine also needs {listed(missing)}.")
    blobs = RemoteBlobs(settings.blobs, settings.portal_url, settings.worker_secret or "")
    with closing(blobs):
        answer = blobs.answer()
    if answer == 401:
        options.fail("The portal refuses MAPGRADE_WORKER_SECRET. See its worker-secret file.")
    if answer and answer < 400:
        options.fail(f"MAPGRADE_PORTAL_URL answers {answer}. Give the portal's own address.")
