"""Runs the system's sort, in byte order and in bounded memory, once it has passed a self-test."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from sandbox.errors import SandboxError
from sandbox.priority import prioritised

# Where `sort` is not GNU's, as on Ubuntu 26.04, GNU's has one of the other names.
_NAMES = ("gnusort", "gsort", "sort")
_HOW_TO_INSTALL = (
    "Install GNU's: sudo apt-get install coreutils (gnu-coreutils on Ubuntu 25.10 and later)"
)
# Many runs that fit the processor's cache, merged, take two thirds of the CPU time of a few large.
_TUNING = ("--buffer-size=2M", "--batch-size=64", "--parallel=1")
# A step takes milliseconds, but uutils 0.8.0 never ends its merge of these lines.
SELF_TEST_SECONDS = 30

_proved: dict[str, str] = {}
"""The sort that has passed, for each value of PATH."""


def sort_file(
    sources: Sequence[Path], target: Path, *options: str, lines: Iterable[bytes] = ()
) -> None:
    """Sorts the sources, or `lines` if there are none, into `target`. Fields end at tabs."""
    command = prioritised(_command(find_sort(target.parent), sources, target, options))
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, env=_environment()
    ) as sort:
        assert sort.stdin
        with suppress(BrokenPipeError):  # it failed, and says why
            sort.stdin.writelines(lines)
        _, complaint = sort.communicate()
    _require_success(sort.returncode, complaint)


def find_sort(scratch: Path | None = None) -> str:
    """Returns the path of the first sort that passes the self-test, which runs in `scratch`."""
    search_path = _environment()["PATH"]
    if search_path not in _proved:
        _proved[search_path] = _first_sound_sort(scratch)
    return _proved[search_path]


def _first_sound_sort(scratch: Path | None) -> str:
    found = (shutil.which(name, path=folder) for name in _NAMES for folder in os.get_exec_path())
    faults = []
    for program in dict.fromkeys(filter(None, found)):
        try:
            with tempfile.TemporaryDirectory(dir=scratch) as folder:
                _self_test(program, Path(folder))
        except SandboxError as error:
            faults.append(f"{program}: {error}")
        else:
            return program
    raise SandboxError("\n".join(["No `sort` here passes its test.", *faults, _HOW_TO_INSTALL]))


def _self_test(program: str, folder: Path) -> None:
    """Sorts and merges as grading does, with odd bytes, long lines and more than a buffer holds."""
    keys = (b"b", b"\xff", b"a b", b"", b"B", b"a\0z", b"a", b"\xc3\xa9", b"10", b"9\r")
    lengths = (3, 20_000, 0, 70_000, 9_000, 150_000, 1)
    rows = [
        (keys[row % len(keys)], b"%d" % (row * 37 % 101) + b"x" * lengths[row % len(lengths)])
        for row in range(70)
    ]

    def lines(some: Iterable[tuple[bytes, bytes]]) -> list[bytes]:
        return [b"%s\t%s\n" % row for row in some]

    def by_key(some: Iterable[tuple[bytes, bytes]]) -> list[bytes]:
        return lines(sorted(some, key=lambda row: row[0]))

    def expect(wanted: list[bytes], sources: list[Path], *options: str) -> None:
        try:
            done = subprocess.run(
                _command(program, sources, result, options),
                input=b"" if sources else b"".join(lines(rows)),
                capture_output=True,
                env=_environment(),
                timeout=SELF_TEST_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise SandboxError(f"With {' '.join(options)} it hangs.") from None
        _require_success(done.returncode, done.stderr)
        if not result.exists() or result.read_bytes() != b"".join(wanted):
            raise SandboxError(f"With {' '.join(options)} it loses, changes or misplaces lines.")

    first, second, result = folder / "first", folder / "second", folder / "result"
    first.write_bytes(b"".join(by_key(rows[:35])))
    second.write_bytes(b"".join(by_key(rows[35:])))
    expect(by_key(rows), [first, second], "--merge", "--stable", "-k1,1")
    expect(by_key(sorted(rows, reverse=True)), [result], "-k1,1", "-k2r")
    expect(by_key(rows), [], "--stable", "-k1,1")


def _command(
    program: str, sources: Sequence[Path], target: Path, options: Sequence[str]
) -> list[str]:
    files = ["-T", target.parent, "-o", target, *sources]
    return [program, "-t\t", *options, *_TUNING, *map(str, files)]


def _environment() -> dict[str, str]:
    return {"LC_ALL": "C", "PATH": os.environ.get("PATH", os.defpath)}


def _require_success(code: int, complaint: bytes) -> None:
    if code:
        raise SandboxError(f"Sorting failed: {complaint.decode(errors='replace').strip()}")
