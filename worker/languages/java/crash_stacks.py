"""Finds a student's own lines in Java's stack traces, and folds the rest away."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from pathlib import PurePosixPath

from core.text.display import counted, decoded, printable
from core.uploads.mend import plain_text
from sandbox.jail.crash import STDERR_KEPT
from sandbox.jvm.thrown import Cause, Frame
from worker.languages.language import Files

_MOST_OWN_FRAMES = 8
_GENERIC_METHODS = ("map", "reduce", "compare", "compareTo", "getPartition")
_LONGEST_MESSAGE = 600
_PRINTED_FRAME = re.compile(r"\tat (?:\S*/)?([^\s/(]+)\.([^\s.(]+)\([^:)]*:?(\d{0,9})\)")


class Stacks:
    """Reads stacks of one program, given its files and the file that each class came from."""

    def __init__(
        self, files: Files, source_of: Mapping[str, str], framework: str = "Hadoop"
    ) -> None:
        self._framework = framework
        self._files = files
        self._source_of = source_of

    def own_place(self, stacks: Iterable[Sequence[Frame]]) -> dict[str, object]:
        """Finds the first own line in these stacks, as the fields of a `Failure`."""
        own = [frame for frames in stacks for frame in frames if self._is_own(frame)]
        if not own:
            return {}
        path = self._source_of[own[0].class_name]
        lines = plain_text(self._files[path]).split(b"\n")
        if not 0 < own[0].line <= len(lines):
            return {"script": path}
        source = printable(decoded(lines[own[0].line - 1].strip()[:200]))
        return {"script": path, "line": own[0].line, "source": source}

    def shown_stderr(self, stderr: bytes, causes: Sequence[Cause] = ()) -> str:
        """Gives the end of stderr, and after it the exception that ended the run."""
        lines = [*self._with_stacks_folded(decoded(stderr)), *self._chain(causes)]
        text = printable("\n".join(lines))
        return "…" + text[-STDERR_KEPT:] if len(text) > STDERR_KEPT else text

    def _chain(self, causes: Sequence[Cause]) -> Iterator[str]:
        """Writes exceptions as Java does, but for those that only wrap the next one."""
        shown = [
            cause for cause in causes if cause is causes[-1] or any(map(self._is_own, cause.frames))
        ]
        for number, cause in enumerate(shown):
            message = f": {cause.message[:_LONGEST_MESSAGE]}" if cause.message else ""
            yield f"{'Caused by: ' if number else ''}{cause.type}{message}"
            yield from self._folded(cause.frames)

    def _with_stacks_folded(self, text: str) -> Iterator[str]:
        """Folds the stacks that the program has printed itself."""
        found = [(line, _PRINTED_FRAME.fullmatch(line[:1000])) for line in text.splitlines()]
        for is_stack, group in groupby(found, key=lambda pair: pair[1] is not None):
            if is_stack:
                frames = [Frame(m[1], m[2], int(m[3] or 0)) for _, m in group if m]
                yield from self._folded(frames)
            else:
                yield from (line for line, _ in group)

    def _folded(self, frames: Sequence[Frame]) -> Iterator[str]:
        for is_own, group in groupby(frames, key=self._is_own):
            calls = _without_bridges(list(group))
            if not is_own:
                yield f"\t… {counted(len(calls), 'call')} in {self._framework}, Java or a library"
                continue
            calls = [call for call in calls if not _is_scalas_own(call)]
            for call in calls[:_MOST_OWN_FRAMES]:
                file = PurePosixPath(self._source_of[call.class_name]).name
                yield f"\tat {call.class_name}.{call.method}({file}:{call.line})"
            if len(calls) > _MOST_OWN_FRAMES:
                yield "\t… and more of your own"

    def _is_own(self, frame: Frame) -> bool:
        return frame.class_name in self._source_of


def _is_scalas_own(call: Frame) -> bool:
    """Whether Scala's compiler has added the method, only to call another of the program's."""
    return call.method.endswith("$adapted") or (call.method == "main" and call.line < 0)


def _without_bridges(calls: list[Frame]) -> list[Frame]:
    """Drops the second `map` or `reduce` that the compiler adds to a class with generic types."""
    kept = calls[:1]
    for inner, outer in pairwise(calls):
        is_same = (inner.class_name, inner.method) == (outer.class_name, outer.method)
        if not (is_same and outer.method in _GENERIC_METHODS):
            kept.append(outer)
    return kept
