"""Partitions and sorts what the map tasks print.

A spill file holds one record a line, as the reducer will read it. Unless the key is simply the
text before the first tab, each line has the key's sort text in front, as a field of its own.
"""

import functools
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from operator import itemgetter
from pathlib import Path

from core.jobs.keys import key_ranges
from sandbox.files.lines import read_backwards, read_lines
from sandbox.files.sorting import sort_file
from sandbox.streaming.job import Job, ValueOrder
from sandbox.streaming.local.cut import Cut
from sandbox.streaming.local.keys import partition_of, sort_text

_SORT_TEXT = re.compile(rb"^[^\t]*\t", re.MULTILINE)
_SHORT_KEY = 200
# Spills with more bytes than this are sorted side by side, and then merged.
_WORTH_CORES = 1 << 20
# Up to this many bytes, starting `sort` would take longer than the sorting.
_WORTH_A_PROCESS = 64 << 10
_SORT_OPTIONS = {
    ValueOrder.REVERSED: ("--stable", "-k1,1"),
    ValueOrder.AS_PRINTED: ("--stable", "-k1,1"),
    ValueOrder.ASCENDING: ("-k1,1", "-k2"),
    ValueOrder.DESCENDING: ("-k1,1", "-k2r"),
}


class Shuffle:
    """Carries one job's records from its mappers to its reducers, through spill files.

    With `removes_spills`, a spill's room is given back as soon as it has been read.
    """

    def __init__(self, job: Job, removes_spills: bool = False) -> None:
        self._removes_spills = removes_spills
        keys = job.keys
        self._reducers = job.reducers
        self._values = job.values
        # A record is joined for whatever reads it next: a script, or with no reducer a part file.
        for_script = keys.reducer_input_separator
        at_last = for_script if job.reducer else keys.output_separator
        after_mapping = for_script if job.combiner else at_last
        combiners_cut = (keys.reducer_separator, keys.reducer_key_fields)
        self._mapped = Cut(keys.separator, keys.key_fields, after_mapping, job.adds_tabs)
        self._combined = Cut(*combiners_cut, at_last, job.adds_tabs)
        self._to_combine_again = Cut(*combiners_cut, for_script, job.adds_tabs)
        self._field_separator = keys.field_separator.encode()
        self._sort = key_ranges(keys.sort) if keys.sort else []
        self._partition = key_ranges(keys.partition) if keys.partition else []
        self._is_plain = (
            job.reducers == 1
            and not self._sort
            and self._mapped.is_default
            and (job.combiner is None or self._combined.is_default)
        )
        self._place_of_short = functools.lru_cache(1 << 14)(self._place)

    def spill_mapped(self, lines: Iterable[bytes], spills: Sequence[Path]) -> None:
        """Writes a mapper's output into one spill for each reducer."""
        self._spill(lines, self._mapped, spills)

    def spill_combined(self, lines: Iterable[bytes], spill: Path, is_last: bool = True) -> None:
        """Writes a combiner's output to one spill: it keeps its partition, whatever its keys."""
        self._spill(lines, self._combined if is_last else self._to_combine_again, [spill])

    def sort(self, spills: Sequence[Path], target: Path, cores: int = 1) -> None:
        """Sorts the spills into one file."""
        size = sum(path.stat().st_size for path in spills)
        if cores > 1 and len(spills) > 1 and size > _WORTH_CORES:
            ordered = [path.with_suffix(".sorted") for path in spills]
            with ThreadPoolExecutor(cores) as pool:
                list(pool.map(self.sort, ([path] for path in spills), ordered))
            self.merge(ordered, target)
            return
        if self._values is ValueOrder.REVERSED:
            lines = self._read(reversed(spills), read_backwards)
        else:
            lines = self._read(spills, read_lines)
        if size > _WORTH_A_PROCESS:
            sort_file((), target, *_SORT_OPTIONS[self._values], lines=lines)
        else:
            target.write_bytes(_sorted_in_memory(b"".join(lines), self._values))

    def merge(self, spills: Sequence[Path], target: Path) -> None:
        """Merges sorted spills. Like Hadoop, it trusts a combiner's output to be in order."""
        in_turn = spills[::-1] if self._values is ValueOrder.REVERSED else spills
        sort_file(in_turn, target, "--merge", *_SORT_OPTIONS[self._values])
        for path in spills:
            self._done_with(path)

    def records(self, spill: Path) -> Iterator[bytes]:
        """Reads a spill's lines as a script is to get them, without the sort text."""
        for lines in read_lines(spill):
            yield lines if self._is_plain else _SORT_TEXT.sub(b"", lines)

    def _read(
        self, spills: Iterable[Path], read: Callable[[Path], Iterator[bytes]]
    ) -> Iterator[bytes]:
        for path in spills:
            yield from read(path)
            self._done_with(path)

    def _done_with(self, spill: Path) -> None:
        if self._removes_spills:
            spill.unlink()

    def _spill(self, blocks: Iterable[bytes], cut: Cut, spills: Sequence[Path]) -> None:
        with ExitStack() as stack:
            files = [stack.enter_context(path.open("wb")) for path in spills]
            if self._is_plain:
                files[0].writelines(map(cut.rejoined, blocks))
                return
            for block in blocks:
                for key, rest in cut.pairs(block):
                    place = self._place_of_short if len(key) < _SHORT_KEY else self._place
                    partition, text = place(key)
                    record = b"%s\t%s%s\n" % (text, key, rest)
                    files[partition % len(files)].write(record)

    def _place(self, key: bytes) -> tuple[int, bytes]:
        """Returns a key's partition and its sort text."""
        separator = self._field_separator
        partition = 0
        if self._reducers > 1:
            partition = partition_of(key, self._partition, separator, self._reducers)
        return partition, sort_text(key, self._sort, separator)


def _sorted_in_memory(text: bytes, values: ValueOrder) -> bytes:
    """Sorts whole lines as `sort` does with `_SORT_OPTIONS`."""
    records = [line.partition(b"\t") for line in text.splitlines()]
    if values in (ValueOrder.ASCENDING, ValueOrder.DESCENDING):
        records.sort()  # a line without a tab goes before one with an empty value
        records.sort(key=itemgetter(2), reverse=values is ValueOrder.DESCENDING)
    records.sort(key=itemgetter(0))
    return b"".join(b"%s%s%s\n" % record for record in records)
