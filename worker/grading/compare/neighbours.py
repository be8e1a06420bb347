"""Says which actual rows of a group are within the tolerance of each expected one.

An expected row is known by its `row`, counted as they come. An actual one is known by its `place`
in a list that is sorted by strip and then along the strip.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, groupby, islice
from operator import sub
from pathlib import Path

from worker.grading.compare.disk_array import DiskArray
from worker.grading.compare.disk_sort import DiskSorter, RowEntry
from worker.grading.compare.grid import LARGEST_FLOAT, Grid
from worker.grading.compare.points import Points, float_error, sortable
from worker.grading.compare.rows import RowReader

SAMPLE_ROWS = 32
_SHORT_ROW = 200


class Neighbours:
    """An index of one group's rows, for finding the actual ones close to an expected one."""

    def __init__(
        self,
        expected: Iterator[RowEntry],
        actual: Iterator[RowEntry],
        columns: list[int],
        reader: RowReader,
        folder: Path,
    ) -> None:
        """Indexes rows that share a shape, and differ only in the numbers at `columns`."""
        assert reader.tolerance is not None
        self._reader = reader
        self._tolerance = float(reader.tolerance)
        self._folder = folder
        # Rounded numbers repeat, and are often exactly the tolerance apart.
        self._same_short_rows = lru_cache(4096)(reader.same)
        sample = list(islice(expected, SAMPLE_ROWS))
        self._grid = Grid([reader.read(entry.row) for entry in sample], columns, reader.tolerance)
        self._columns = frozenset(columns)
        self._add_actual(actual)
        self._find_copies()
        self._add_expected(chain(sample, expected))
        self.rows = self._expected.count
        self.places = self._actual.count

    def rows_in_sweep_order(self) -> Iterator[int]:
        return (entry.number for entry in self._sweep.in_order())

    def windows(self, row: int) -> Iterator[tuple[int, int]]:
        """The starts and ends of the runs of places that hold all of the row's neighbours."""
        bounds = self._windows[self._first_window[row] : self._first_window[row + 1]]
        return zip(bounds[::2], bounds[1::2], strict=True)

    def along_strip(self, place: int) -> float:
        """The number that the actual row at this place has in the sweep column."""
        position: float = self._along_strip[place]
        return position

    def are_close(self, row: int, place: int) -> bool:
        """Whether an expected row and an actual one are within the tolerance.

        Floats decide where their error cannot matter, and exact arithmetic otherwise.
        """
        at = self._actual_at[place]
        distance = max(map(abs, map(sub, self._expected.point(row), self._actual.point(at))))
        if distance < self._surely_close[row]:
            return True
        if distance > self._surely_far[row]:
            return False
        expected, actual = self._expected.entry(row).row, self._actual.entry(at).row
        if len(expected) + len(actual) < 2 * _SHORT_ROW:
            return self._same_short_rows(expected, actual)
        return self._reader.same(expected, actual)

    def after_copies(self, place: int) -> int:
        """The next place that holds another row than this one does."""
        end: int = self._run_ends[self._run_of[place]]
        return end

    def differ_in_a_column(self) -> bool:
        """Whether some column's numbers cannot pair up even by themselves."""
        for column in range(len(self._columns)):
            sides = self._expected.sorted_column(column), self._actual.sorted_column(column)
            for expected, actual in zip(*sides, strict=True):
                if abs(expected - actual) > self._reach_from(expected):
                    return True
        return False

    def expected_entry(self, row: int) -> RowEntry:
        return self._expected.entry(row)

    def actual_entry(self, place: int) -> RowEntry:
        return self._actual.entry(self._actual_at[place])

    def _add_actual(self, entries: Iterator[RowEntry]) -> None:
        """Stores the actual rows, and gives each its place."""
        self._actual = Points(len(self._columns), self._folder)
        by_strip = DiskSorter(self._folder)
        for at, entry in enumerate(entries):
            reading = self._reader.read(entry.row)
            point = self._grid.point(reading)
            self._actual.add(entry, point)
            by_strip.add(RowEntry(b"%016x" % self._grid.strip(reading) + sortable(point), at, b""))
        self._actual.finish()
        strips, along_strip = DiskArray("Q", self._folder), DiskArray("d", self._folder)
        actual_at = DiskArray("i", self._folder)
        for order, at, _ in by_strip.in_order():
            strips.append(int(order[:16], 16))
            along_strip.append(self._actual.point(at)[0])
            actual_at.append(at)
        self._strips, self._along_strip = strips.finished(), along_strip.finished()
        self._actual_at = actual_at.finished()

    def _find_copies(self) -> None:
        """Notes the runs of places that hold the same row, so that a scan can pass over them."""
        run_of, run_ends = DiskArray("i", self._folder), DiskArray("i", self._folder)
        rows = (self._actual.entry(at).row for at in self._actual_at)
        for run, (_, copies) in enumerate(groupby(rows)):
            for _ in copies:
                run_of.append(run)
            run_ends.append(len(run_of))
        self._run_of, self._run_ends = run_of.finished(), run_ends.finished()

    def _add_expected(self, entries: Iterator[RowEntry]) -> None:
        """Stores the expected rows, each with its windows and the distances that floats decide."""
        self._expected = Points(len(self._columns), self._folder)
        self._sweep = DiskSorter(self._folder)
        windows, first_window = DiskArray("i", self._folder), DiskArray("q", self._folder)
        surely_close, surely_far = DiskArray("d", self._folder), DiskArray("d", self._folder)
        for row, entry in enumerate(entries):
            reading = self._reader.read(entry.row)
            point = self._grid.point(reading)
            self._expected.add(entry, point)
            self._sweep.add(RowEntry(sortable(point), row, b""))
            first_window.append(len(windows))
            windows.extend(self._find_windows(self._grid.strips_near(reading), point[0]))
            size = max(map(abs, point)) + self._tolerance
            floats_can_tell = size < LARGEST_FLOAT and self._columns.isdisjoint(reading.as_written)
            surely_close.append(self._tolerance - float_error(size) if floats_can_tell else 0)
            surely_far.append(self._tolerance + float_error(size))
        first_window.append(len(windows))
        self._expected.finish()
        self._windows, self._first_window = windows.finished(), first_window.finished()
        self._surely_close, self._surely_far = surely_close.finished(), surely_far.finished()

    def _find_windows(self, strips: list[int], position: float) -> list[int]:
        reach = self._reach_from(position)
        bounds = []
        for strip in strips:
            start = bisect_left(self._strips, strip)
            end = bisect_right(self._strips, strip, start)
            start = bisect_left(self._along_strip, position - reach, start, end)
            end = bisect_right(self._along_strip, position + reach, start, end)
            if start < end:
                bounds += [start, end]
        return bounds

    def _reach_from(self, number: float) -> float:
        """The tolerance, and enough more to make up for rounding."""
        return self._tolerance + float_error(abs(number) + self._tolerance)
