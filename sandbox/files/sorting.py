"""Runs GNU sort, in byte order and in bounded memory."""

import os
import subprocess
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from sandbox.errors import SandboxError
from sandbox.priority import prioritised

# Many runs that fit the processor's cache, merged, take two thirds of the CPU time of a few large.
_TUNING = ("--buffer-size=2M", "--batch-size=64", "--parallel=1")


def sort_file(
    sources: Sequence[Path], target: Path, *options: str, lines: Iterable[bytes] = ()
) -> None:
    """Sorts the sources, or `lines` if there are none, into `target`. Fields end at tabs."""
    command = ["sort", "-t\t", *options, *_TUNING, "-T", str(target.parent)]
    with subprocess.Popen(
        [*prioritised(command), "-o", target, *sources],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env={"LC_ALL": "C", "PATH": os.environ.get("PATH", os.defpath)},
    ) as sort:
        assert sort.stdin
        with suppress(BrokenPipeError):  # it failed, and says why
            sort.stdin.writelines(lines)
        _, complaint = sort.communicate()
    if sort.returncode:
        raise SandboxError(f"Sorting failed: {complaint.decode(errors='replace')}")
