"""Fetches the archive that holds Spark, and checks that a file is that very archive."""

import shutil
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

from core.storage.blobs import digest_of_file
from core.storage.drafts import draft_folder
from sandbox.errors import SandboxError
from sandbox.runtimes import spark
from sandbox.runtimes.packages import downloading, included
from sandbox.runtimes.python import Interpreter

Announce = Callable[[str], None]
ShowProgress = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]
"""Takes a sentence and a number of bytes, and yields a function to call with those done."""

MILLION = 1_000_000
WITHOUT_A_NETWORK = (
    "Without a network, run `mapgrade spark download FOLDER` on a machine that has one, "
    "and here `mapgrade spark install --from FOLDER`."
)


def download_archive(folder: Path, show_progress: ShowProgress) -> Path:
    """Fetches the archive into a folder from pip's index, and checks it."""
    from sandbox.runtimes.pip_index import download  # slow to import, and seldom needed

    name, size = spark.ARCHIVE.name, spark.ARCHIVE.size
    try:
        with show_progress(f"Fetching Spark {spark.VERSION} ({size // MILLION} MB).", size) as bar:
            download("pyspark", name, size, folder / name, bar)
    except SandboxError as error:
        raise SandboxError(
            f"{name} could not be fetched. {error} Look at `pip config list`, and try again.\n"
            + WITHOUT_A_NETWORK
        ) from error
    check_archive(folder / name, called="The index's file")
    return folder / name


def check_archive(archive: Path, called: str) -> None:
    """Raises a `SandboxError` unless the file is the pinned archive."""
    pinned = spark.ARCHIVE
    if not archive.is_file():
        raise SandboxError(f"{called} is missing. {WITHOUT_A_NETWORK}")
    if archive.stat().st_size != pinned.size or digest_of_file(archive) != pinned.sha256:
        raise SandboxError(
            f"{called} is not the pinned {pinned.name}, which has {pinned.size:,} bytes "
            f"and the SHA-256 {pinned.sha256}. Fetch it again."
        )


def download_all(
    folder: Path, python: Interpreter, announce: Announce, show_progress: ShowProgress
) -> None:
    """Saves the archive and the wheels of Spark's packages in a folder, each file whole."""
    folder.mkdir(parents=True, exist_ok=True)
    with draft_folder(folder, ".mapgrade-download-") as draft:
        announce(f"Fetching numpy, pandas and pyarrow for Python {python.minor_version}.")
        downloading.download(included.INCLUDED, python, draft)
        download_archive(draft, show_progress)
        for file in draft.iterdir():
            shutil.move(file, folder / file.name)
