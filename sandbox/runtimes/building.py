"""Steps for building a runtime's folder in the cache."""

import hashlib
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from core.storage.drafts import draft_folder
from sandbox.errors import SandboxError


@contextmanager
def building(folder: Path) -> Iterator[Path]:
    """Yields a draft folder, which becomes `folder` if the block succeeds.

    So the folder appears whole or not at all, even if two processes build it at once.
    """
    folder.parent.mkdir(parents=True, exist_ok=True)
    with draft_folder(folder.parent) as holder:
        draft = holder / "draft"
        draft.mkdir()
        yield draft
        try:
            draft.rename(folder)
        except OSError:
            if not folder.exists():
                raise


def run_tool(failure: str, command: list[str], folder: Path) -> None:
    """Runs a command in a folder. If it fails, the error has `failure` and its output."""
    done = subprocess.run(
        command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    if done.returncode != 0:
        raise SandboxError(f"{failure}:\n{(done.stdout + done.stderr)[-3000:]}")


def short_hash(*parts: bytes) -> str:
    """Hashes the parts into a few characters, for the name of a folder."""
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:12]
