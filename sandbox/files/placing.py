"""Puts files where a program or an engine expects them."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path


def place_file(content: bytes | Path, target: Path) -> None:
    """Writes the bytes to `target`, or puts the file there.

    A file that this user owns is linked and not copied, since a dataset may be gigabytes.
    """
    target.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, bytes):
        target.write_bytes(content)
        return
    if content.stat().st_uid == os.geteuid():
        try:
            target.hardlink_to(content.resolve() if content.is_symlink() else content)
            return
        except OSError:  # another file system
            pass
    shutil.copyfile(content, target)


def join_files(parts: Sequence[Path], target: Path) -> Path:
    """Writes the parts to `target` one after another, each starting on a new line."""
    with target.open("wb") as whole:
        for part in parts:
            with part.open("rb") as file:
                shutil.copyfileobj(file, whole)
                if file.tell() and part is not parts[-1]:
                    file.seek(-1, os.SEEK_END)
                    if file.read() != b"\n":
                        whole.write(b"\n")
    return target
