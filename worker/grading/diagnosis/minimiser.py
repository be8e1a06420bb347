"""Takes lines out of files for as long as they still show a fault. The files stay on disk."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from worker.grading.diagnosis.clock import Clock

InputFiles = dict[str, Path]
LineEdit = Callable[[Iterable[bytes]], Iterable[bytes]]

MOST_LONG_RUNS = 16
"""A fault that needs lines from all over a long file needs many lines, and not a few rare ones."""


class Minimiser:
    """Holds in `files` the smallest set found so far. The files that it was given never change."""

    def __init__(
        self,
        files: InputFiles,
        shows_fault: Callable[[InputFiles], bool],
        folder: Path,
        clock: Clock,
    ) -> None:
        self.files = dict(files)
        self._originals = set(files.values())
        self._counts = {name: _count_lines(path) for name, path in files.items()}
        self._shows_fault = shows_fault
        self._folder = folder
        self._clock = clock
        self._drafts = 0

    @property
    def line_count(self) -> int:
        return sum(self._counts.values())

    def keep_only(self, clue: bytes, kept_ends: Iterable[tuple[int, int]]) -> bool:
        """Tries only the lines that hold a clue, with each number of first and last lines in turn.

        True if one of these shows the fault. The files are searched once, however many are tried.
        """
        self._clock.check()
        ends = list(kept_ends)
        most_head, most_tail = map(max, zip(*ends, strict=True))
        found = {
            name: self._write_draft(
                path, _with_clue(clue, self._counts[name], most_head, most_tail)
            )
            for name, path in self.files.items()
        }
        counts = {name: _count_lines(path) for name, path in found.items()}
        is_better = any(
            self._try({name: _with_clue(clue, counts[name], head, tail) for name in found}, found)
            for head, tail in ends
        )
        for path in found.values():
            path.unlink()
        return is_better

    def empty_files(self, names: Sequence[str]) -> None:
        """Takes all the lines out of ever smaller groups of these files."""
        size = len(names)
        while size:
            names = [name for name in names if self._counts[name]]
            for start in range(0, len(names), size):
                self._try(dict.fromkeys(names[start : start + size], lambda lines: ()))
            size = 0 if size == 1 else (size + 1) // 2

    def shrink(self, head: int = 0, tail: int = 0, most: int | None = None) -> None:
        """Takes out ever smaller runs of lines, later ones first, leaving each file's ends alone.

        It gives up once it is clear that more than `most` lines will be left.
        """
        run_sizes = {name: count - head - tail for name, count in self._counts.items()}
        while any(size > 0 for size in run_sizes.values()):
            for name, size in run_sizes.items():
                if size > 0:
                    run_sizes[name] = self._remove_runs(name, size, head, tail)
            largest_run = max(run_sizes.values())
            if most is not None and largest_run > 0 and self._is_hopeless(most, largest_run):
                return

    def _is_hopeless(self, most: int, next_run: int) -> bool:
        """Whether too many runs of lines are needed. Each further pass costs twice the last."""
        most_runs = most
        if next_run > most:
            files_left = sum(count > 0 for count in self._counts.values())
            most_runs = min(most, MOST_LONG_RUNS * files_left)
        return self.line_count > most_runs * next_run

    def _remove_runs(self, name: str, size: int, head: int, tail: int) -> int:
        """Tries a file without each run of `size` lines. Gives the size to try next, or 0."""
        for end in range(self._counts[name] - tail, head, -size):
            self._remove(name, max(head, end - size), end)
        if size == 1:
            return 0
        body = self._counts[name] - head - tail
        return (min(size, body) + 1) // 2

    def _remove(self, name: str, start: int, end: int) -> None:
        def rest(lines: Iterable[bytes]) -> Iterator[bytes]:
            yield from islice(lines, start)
            yield from islice(lines, end - start, None)

        self._try({name: rest})

    def _try(self, edits: dict[str, LineEdit], sources: InputFiles | None = None) -> bool:
        """Edits the files, or else `sources`, and keeps the result if it still shows the fault."""
        self._clock.check()
        sources = sources or self.files
        drafts = {name: self._write_draft(sources[name], edit) for name, edit in edits.items()}
        is_better = self._shows_fault(self.files | drafts)
        for name, draft in drafts.items():
            if not is_better:
                draft.unlink()
                continue
            if self.files[name] not in self._originals:
                self.files[name].unlink()
            self.files[name] = draft
            self._counts[name] = _count_lines(draft)
        return is_better

    def _write_draft(self, source: Path, edit: LineEdit) -> Path:
        self._drafts += 1
        path = self._folder / f"lines-{self._drafts}"
        with source.open("rb") as lines, path.open("wb") as draft:
            draft.writelines(edit(lines))
        return path


def _with_clue(clue: bytes, line_count: int, head: int, tail: int) -> LineEdit:
    """Makes the edit that keeps a file's ends, and the lines between them that hold a clue."""
    holds_clue = re.compile(re.escape(clue)).search

    def kept(lines: Iterable[bytes]) -> Iterator[bytes]:
        rest = iter(lines)
        yield from islice(rest, head)
        yield from filter(holds_clue, islice(rest, max(0, line_count - head - tail)))
        yield from rest

    return kept


def _count_lines(path: Path) -> int:
    count, last = 0, b"\n"
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            count += block.count(b"\n")
            last = block[-1:]
    return count if last == b"\n" else count + 1
