"""`mapgrade backup`, `restore`, `repair` and `migrate`"""

from pathlib import Path
from typing import Annotated

import typer

from mapgrade import options
from mapgrade.printing import say


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", dir_okay=False)],
    data: options.DataOption = None,
) -> None:
    """Write everything that is stored to one file. The portal may be running."""
    from core.storage.backup import write_backup
    from mapgrade.data_folder import opened

    with opened(options.existing_data(data)) as services:
        say(f"Wrote {write_backup(services, file)} to {file}.")


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", exists=True, dir_okay=False)],
    data: options.DataOption = None,
    force: Annotated[bool, typer.Option("--force", help="Replace what is stored now.")] = False,
) -> None:
    """Load a backup into a portal that is stopped, on SQLite or on PostgreSQL."""
    from core.db.connect import is_used_by_others
    from core.storage.backup import restore_backup
    from mapgrade.data_folder import exclusively

    with exclusively(options.settings_with(data=data)) as services:
        # The data folder's lock says nothing of a portal that is served from another folder.
        if is_used_by_others(services.database):
            options.fail("A portal or a worker is using this database. Stop them all first.")
        say(f"Restored {restore_backup(services, file, force)}.")


def repair(
    sources: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[SOURCE]...", exists=True, help="Backups, or files and folders with copies."
        ),
    ] = None,
    data: options.DataOption = None,
) -> None:
    """Check every stored file, and mend damaged ones from SOURCE. The portal may be running."""
    from core.storage.repair import damaged_blobs, mend_blobs
    from core.text.display import counted
    from mapgrade.data_folder import opened

    with opened(options.existing_data(data)) as services:
        damaged = damaged_blobs(services)
        mended = mend_blobs(services.blobs, damaged, sources or [])
    for digest, use in damaged.items():
        state = "Mended" if digest in mended else "Damaged or missing"
        say(f"{state}: {use}, stored as {digest}")
    if left := len(damaged) - len(mended):
        options.fail(
            f"{counted(left, 'stored file')} must still be mended. "
            "Name a backup, or a file or folder that holds the very same bytes."
        )
    say("Every stored file is whole.")
    if mended:
        say("To grade what failed meanwhile, press Retry under Admin → Queues.")


def migrate(data: options.DataOption = None) -> None:
    """Bring the database up to date. `serve` does this too."""
    from core.db import connect
    from mapgrade.data_folder import opened

    with opened(options.settings_with(data=data)) as services:
        connect.migrate(services.database)
    say("The database is up to date.")
