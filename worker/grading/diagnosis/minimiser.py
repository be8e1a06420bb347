"""Takes lines out of files for as long as they still show a fault. The files stay on disk."""

from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path

from worker.kinds.streaming.diagnosis.lab import Clock

Files = dict[str, Path]


class Minimiser:
    def __init__(
        self, files: Files, shows_fault: Callable[[Files], bool], folder: Path, clock: Clock
    ) -> None:
        """`files` are not changed. `self.files` is always the smallest set found so far."""
        self.files, self._shows_fault = dict(files), shows_fault
        self._folder, self._clock, self._drafts = folder, clock, 0
        self.counts = {name: _count(path) for name, path in files.items()}

    def keep_only(self, is_kept: Callable[[bytes], bool], head: int, tail: int) -> bool:
        def kept(name: str) -> Callable[[Iterable[bytes]], Iterable[bytes]]:
            body = range(head, self.counts[name] - tail)
            return lambda lines: (x for n, x in enumerate(lines) if n not in body or is_kept(x))

        return self._attempt({name: kept(name) for name in self.files})

    def shrink(self, head: int = 0, tail: int = 0, most: int | None = None) -> None:
        """Tries ever smaller runs of lines, later ones first, leaving each file's ends alone."""
        sizes = {name: count - head - tail for name, count in self.counts.items()}
        while sizes := {name: size for name, size in sizes.items() if size > 0}:
            for name, size in sizes.items():
                for end in range(self.counts[name] - tail, head, -size):
                    self._remove(name, max(head, end - size), end)
                body = self.counts[name] - head - tail
                sizes[name] = 0 if size == 1 else (min(size, body) + 1) // 2
            if most is not None and sum(self.counts.values()) > most * max(sizes.values()) > 0:
                return  # it needs more lines than anyone would read

    def _remove(self, name: str, start: int, end: int) -> None:
        def rest(lines: Iterable[bytes]) -> Iterable[bytes]:
            yield from islice(lines, start)
            yield from islice(lines, end - start, None)

        self._attempt({name: rest})

    def _attempt(self, edits: dict[str, Callable[[Iterable[bytes]], Iterable[bytes]]]) -> bool:
        self._clock.check()
        drafts = {}
        for name, edit in edits.items():
            self._drafts += 1
            drafts[name] = self._folder / f"lines-{self._drafts}"
            with self.files[name].open("rb") as lines, drafts[name].open("wb") as draft:
                draft.writelines(edit(lines))
        is_better = self._shows_fault(self.files | drafts)
        for name, draft_path in drafts.items():
            worse = self.files[name] if is_better else draft_path
            if worse.parent == self._folder and worse.name.startswith("lines-"):
                worse.unlink()
            if is_better:
                self.files[name], self.counts[name] = draft_path, _count(draft_path)
        return is_better


def _count(path: Path) -> int:
    with path.open("rb") as file:
        return sum(1 for _ in file)
