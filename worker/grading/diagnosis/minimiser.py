"""Takes lines out of files for as long as they still show a fault. The files stay on disk."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from worker.grading.diagnosis.clock import Clock

InputFiles = dict[str, Path]
LineEdit = Callable[[Iterable[bytes]], Iterable[bytes]]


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

    def keep_only(self, is_kept: Callable[[bytes], bool], head: int, tail: int) -> bool:
        """Tries the files with only some lines, and their ends. True if that shows the fault."""

        def edit_of(name: str) -> LineEdit:
            body = range(head, self._counts[name] - tail)

            def kept(lines: Iterable[bytes]) -> Iterator[bytes]:
                for number, line in enumerate(lines):
                    if number not in body or is_kept(line):
                        yield line

            return kept

        return self._try({name: edit_of(name) for name in self.files})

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
            if most is not None and largest_run > 0 and self.line_count > most * largest_run:
                return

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

    def _try(self, edits: dict[str, LineEdit]) -> bool:
        """Makes the edits, and keeps them if the files still show the fault."""
        self._clock.check()
        drafts = {name: self._write_draft(name, edit) for name, edit in edits.items()}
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

    def _write_draft(self, name: str, edit: LineEdit) -> Path:
        self._drafts += 1
        path = self._folder / f"lines-{self._drafts}"
        with self.files[name].open("rb") as lines, path.open("wb") as draft:
            draft.writelines(edit(lines))
        return path


def _count_lines(path: Path) -> int:
    with path.open("rb") as file:
        return sum(1 for _ in file)
