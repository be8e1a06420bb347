"""Which of a person's attempts at an item counts, and what it scores."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from datetime import datetime
from functools import cache, cached_property, partial
from itertools import repeat
from operator import gt, itemgetter, lt
from typing import NamedTuple

from core.course.attempts import Attempt, AttemptColumns, time_from, time_text
from core.course.terms import Score, Terms, score_when_late
from core.db.assignments import CountingRule

Worth = Mapping[int, Mapping[str, float]]
"""By the id of each version, the points of each dataset that may count."""


class _Outcome(NamedTuple):
    """What all attempts with one result and one lateness have in common."""

    rank: tuple[float, int, int]
    """The better, the less."""
    version_id: int
    passed: str
    score: Score


_Entry = tuple[tuple[float, int, int] | None, str, int, _Outcome]
"""An attempt's rank, time, id and outcome. The least of them is the best.

Where the last attempt counts they have no rank, so that the greatest is the last.
"""


class Counting:
    """Everybody's attempts at one item.

    Attempts are many, but their results are few. So each result is scored once for each lateness.
    """

    def __init__(
        self,
        read_columns: Callable[[], AttemptColumns],
        worth: Worth,
        rule: CountingRule,
        usual_terms: Terms,
        extensions: Mapping[int, datetime],
    ) -> None:
        """`extensions` holds, by submission, the longest extension that covers it."""
        self._read_columns = read_columns
        self._is_last = rule is CountingRule.LAST
        self._outcome_of = cache(partial(_outcome_of, worth, usual_terms))
        self._days_late = partial(_days_late, terms=usual_terms, extensions=extensions)
        attempts = read_columns()
        self._leading = self._lead(self._entries(attempts))
        self._counts = Counter(attempts.people)

    def counted(self, user_id: int) -> tuple[Attempt | None, Score | None, int]:
        """The person's attempt that counts, its score, and how many attempts they have."""
        person = str(user_id)
        entry = self._leading.get(person)
        if entry is None:
            return None, None, 0
        _, time, submission_id, (_, version_id, passed, score) = entry
        return Attempt(submission_id, version_id, passed, time), score, self._counts[person]

    def counted_among(self, user_id: int, submission_ids: Collection[int | None]) -> int | None:
        """The id of the person's attempt that would count if only these submissions competed."""
        person = str(user_id)
        own = [(person, each) for each in self._by_person[person] if each[2] in submission_ids]
        return self._lead(own)[person][2] if own else None

    def _lead(self, entries: Iterable[tuple[str, _Entry]]) -> dict[str, _Entry]:
        """Finds each person's best entry, or their last."""
        beats = gt if self._is_last else lt
        leading: dict[str, _Entry] = {}
        for person, entry in entries:
            if beats(entry, leading.setdefault(person, entry)):
                leading[person] = entry
        return leading

    def _entries(self, attempts: AttemptColumns) -> Iterator[tuple[str, _Entry]]:
        days_late = self._days_late(attempts)
        outcomes = list(map(self._outcome_of, attempts.version_ids, attempts.passed, days_late))
        ranks = [None] * len(outcomes) if self._is_last else map(itemgetter(0), outcomes)
        entries = zip(ranks, attempts.times, attempts.ids, outcomes, strict=True)
        return zip(attempts.people, entries, strict=True)

    @cached_property
    def _by_person(self) -> dict[str, list[_Entry]]:
        """Everybody's entries. They are seldom wanted, and keeping them all slows a page down."""
        own = defaultdict(list)
        for person, entry in self._entries(self._read_columns()):
            own[person].append(entry)
        return own


def _outcome_of(worth: Worth, terms: Terms, version: str, passed: str, days_late: int) -> _Outcome:
    """Scores a result. More points rank first, then fewer days late, then more that was passed."""
    version_id, names = int(version), passed.split()
    score = score_when_late(terms, days_late, names, worth[version_id])
    merit = len(worth[version_id].keys() & names)  # without any dataset that is withheld
    return _Outcome((-score.points, days_late, -merit), version_id, passed, score)


def _days_late(
    attempts: AttemptColumns, terms: Terms, extensions: Mapping[int, datetime]
) -> list[int]:
    """How late each attempt is. Only one with an extension needs arithmetic of its own."""
    times = attempts.times
    if not times:
        return []
    least, most = (terms.days_late(time_from(each)) for each in (min(times), max(times)))
    # An attempt is as many days late as there are ends before it. "" is before every time.
    ends = [""] * least + [time_text(terms.end_of_late_day(day)) for day in range(least, most)]
    days = list(map(bisect_left, repeat(ends), times))
    if extensions and most:
        for at, submission_id in enumerate(attempts.ids):
            if days[at] and submission_id in extensions:
                days[at] = terms.lateness(time_from(times[at]), extensions[submission_id]).days
    return days
