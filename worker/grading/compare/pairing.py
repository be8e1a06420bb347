"""Pairs as many rows of a group as can be paired: a maximum bipartite matching.

One sweep pairs nearly all of them. Each row that is left gets a partner along an augmenting path,
on which rows that are already paired move on to other neighbours of theirs. Paths are found by the
Pothen-Fan method: in passes of depth-first searches, each pass visiting a place at most once.
"""

import random
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from worker.grading.compare.disk_array import zeros
from worker.grading.compare.disk_sort import EntryPair
from worker.grading.compare.neighbours import Neighbours

# A look for a free neighbour gives up after this many misfits. A search misses none.
MAX_MISFITS = 200
# Once an answer is known to be wrong, more searching only improves the count of differences.
# So it ends after this many steps, and this many more for each row.
STEPS_WHEN_WRONG = 200_000
STEPS_PER_ROW_WHEN_WRONG = 50


class _Places:
    """A set of places, at first all of them, in which a scan jumps over those that were removed."""

    def __init__(self, count: int, folder: Path) -> None:
        self._jump = zeros(count + 1, folder)

    def first_from(self, place: int) -> int:
        jump = self._jump
        found = place
        while jump[found]:
            found = jump[found]
        while place != found:  # so that the next scan gets there in one jump
            following = jump[place]
            jump[place] = found
            place = following
        return found

    def remove(self, place: int) -> None:
        self._jump[place] = place + 1


class Pairing:
    """Pairs a group's rows as soon as it is made. `unpaired` gives those that are left."""

    def __init__(self, neighbours: Neighbours, folder: Path) -> None:
        self._neighbours = neighbours
        self._folder = folder
        # Both count from 1, so that 0 means no partner.
        self._place_of = zeros(neighbours.rows, folder)
        self._row_of = zeros(neighbours.places, folder)
        self._free = _Places(neighbours.places, folder)
        self._pairs = self._steps = 0
        self._is_wrong = neighbours.rows != neighbours.places
        self._sweep()
        if self._pairs < min(neighbours.rows, neighbours.places):
            self._search_for_the_rest()

    def unpaired(self) -> Iterator[EntryPair]:
        for row, place in enumerate(self._place_of):
            if not place:
                yield self._neighbours.expected_entry(row), None
        for place, row in enumerate(self._row_of):
            if not row:
                yield None, self._neighbours.actual_entry(place)

    def _sweep(self) -> None:
        """Gives each row in turn a free neighbour, if it has one."""
        for row in self._neighbours.rows_in_sweep_order():
            place = self._free_neighbour(row)
            if place is not None:
                self._take(row, place)

    def _search_for_the_rest(self) -> None:
        """Searches from every unpaired row, in passes, until a pass pairs no more."""
        self._steps = 0
        self._reached_from = zeros(self._neighbours.places, self._folder)
        # Searches that all turn the same way would fence each other in.
        self._random = random.Random(0)
        pairs_before = -1
        while pairs_before < self._pairs:
            pairs_before = self._pairs
            unseen = _Places(self._neighbours.places, self._folder)
            for row, place in enumerate(self._place_of):
                if not place:
                    self._search_from(row, unseen)
                    # If no other path was in its way, the row is in no complete pairing.
                    if self._pairs == pairs_before:
                        self._is_wrong = True

    def _search_from(self, row: int, unseen: _Places) -> None:
        """Looks for an augmenting path from an unpaired row, and pairs along it."""
        place = self._free_neighbour(row)
        while place is None and not self._should_give_up():
            step = self._unseen_neighbour(row, unseen)
            if step is None:
                if not self._place_of[row]:  # back at the start
                    return
                row = self._reached_from[self._place_of[row] - 1]
            elif self._row_of[step]:
                self._reached_from[step] = row
                row = self._row_of[step] - 1
                place = self._free_neighbour(row)
            else:
                place = step
        if place is not None:
            unseen.remove(place)
            self._take(row, place)

    def _take(self, row: int, place: int) -> None:
        """Gives a row a free place. Any place that it held goes to the row that led to it."""
        self._free.remove(place)
        self._pairs += 1
        while True:
            held = self._place_of[row]
            self._place_of[row], self._row_of[place] = place + 1, row + 1
            if not held:
                return
            place = held - 1
            row = self._reached_from[place]

    def _free_neighbour(self, row: int) -> int | None:
        """Finds the row's free neighbour that a sweep would otherwise leave behind first."""
        found = []
        for start, end in self._neighbours.windows(row):
            place = self._first_close(row, self._free, start, end, MAX_MISFITS)
            if place is not None:
                found.append(place)
        return min(found, key=self._neighbours.along_strip, default=None)

    def _unseen_neighbour(self, row: int, unseen: _Places) -> int | None:
        """Picks any neighbour that this pass has not seen, which then counts as seen."""
        windows = list(self._neighbours.windows(row))
        self._random.shuffle(windows)
        for start, end in windows:
            middle = self._random.randrange(start, end)
            for bounds in ((middle, end), (start, middle)):
                place = self._first_close(row, unseen, *bounds, end - start)
                if place is not None:
                    unseen.remove(place)
                    return place
        return None

    def _first_close(
        self, row: int, among: _Places, start: int, end: int, tries: int
    ) -> int | None:
        place = among.first_from(start)
        while place < end and tries:
            self._steps += 1
            if self._neighbours.are_close(row, place):
                return place
            place = among.first_from(self._neighbours.after_copies(place))
            tries -= 1
        return None

    def _should_give_up(self) -> bool:
        if self._steps <= STEPS_WHEN_WRONG + STEPS_PER_ROW_WHEN_WRONG * self._neighbours.rows:
            return False
        return self._is_wrong or self._is_wrong_in_a_column

    @cached_property
    def _is_wrong_in_a_column(self) -> bool:
        return self._neighbours.differ_in_a_column()
