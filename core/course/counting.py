"""Which of a person's attempts at an item counts, and what it scores."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from datetime import datetime
from functools import cache, cached_property, lru_cache, partial
from itertools import compress, repeat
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


_Counted = Mapping[int, tuple[Attempt, Score, int]]
"""By person, the attempt that counts, its score, and how many attempts they have."""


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
        has_rubric: bool = False,
        digest: bytes | None = None,
    ) -> None:
        """`extensions` holds, by submission, the longest extension that covers it.

        With the `digest` of the attempts, a count that was made of the very same inputs is used
        again. Most of a course's items have closed, and staff look at them many times.
        """
        self._read_columns = read_columns
        self._is_last = rule is CountingRule.LAST
        # Code that was only tidied scores the same, and is what its author wants a marker to read.
        self._later_wins_a_tie = self._is_last or has_rubric
        self._outcome_of = cache(partial(_outcome_of, worth, usual_terms))
        self._days_late = partial(_days_late, terms=usual_terms, extensions=extensions)
        if digest is None:
            self._counted = self._count()
            return
        inputs = repr((worth, rule, usual_terms, sorted(extensions.items()), has_rubric))
        kept = kept_count(digest, inputs)
        if not kept:
            kept.append(self._count())
        self._counted = kept[0]

    def counted(self, user_id: int) -> tuple[Attempt | None, Score | None, int]:
        """The person's attempt that counts, its score, and how many attempts they have."""
        return self._counted.get(user_id, (None, None, 0))

    def counted_among(self, user_id: int, submission_ids: Collection[int | None]) -> int | None:
        """The id of the person's attempt that would count if only these submissions competed."""
        attempts, outcomes, by_person = self._everything
        own = [at for at in by_person[str(user_id)] if int(attempts.ids[at]) in submission_ids]
        return int(attempts.ids[self._lead(attempts, outcomes, own)[str(user_id)]]) if own else None

    def _count(self) -> _Counted:
        attempts = self._read_columns()
        outcomes = self._outcomes(attempts)
        counts = Counter(attempts.people)
        counted = {}
        for person, at in self._lead(attempts, outcomes, range(len(outcomes))).items():
            _, version_id, passed, score = outcomes[at]
            attempt = Attempt(int(attempts.ids[at]), version_id, passed, attempts.times[at])
            counted[int(person)] = (attempt, score, counts[person])
        return counted

    def _lead(
        self, attempts: AttemptColumns, outcomes: list[_Outcome], places: Iterable[int]
    ) -> dict[str, int]:
        """Finds, among these places in the columns, that of each person's best or last attempt."""
        people, times, ids = attempts.people, attempts.times, attempts.ids
        is_last, later_wins = self._is_last, self._later_wins_a_tie
        leading: dict[str, int] = {}
        for at in places:
            rival = leading.setdefault(people[at], at)
            if rival == at:
                continue
            if not is_last and (rank := outcomes[at].rank) != outcomes[rival].rank:
                beats = rank < outcomes[rival].rank
            elif times[at] != times[rival]:
                beats = (times[at] > times[rival]) == later_wins
            else:
                beats = (int(ids[at]) > int(ids[rival])) == later_wins
            if beats:
                leading[people[at]] = at
        return leading

    def _outcomes(self, attempts: AttemptColumns) -> list[_Outcome]:
        days_late = self._days_late(attempts)
        return list(map(self._outcome_of, attempts.version_ids, attempts.passed, days_late))

    @cached_property
    def _everything(self) -> tuple[AttemptColumns, list[_Outcome], dict[str, list[int]]]:
        """All attempts, their outcomes, and each person's places among them.

        They are seldom wanted, and keeping them all slows a page down.
        """
        attempts = self._read_columns()
        by_person = defaultdict(list)
        for at, person in enumerate(attempts.people):
            by_person[person].append(at)
        return attempts, self._outcomes(attempts), by_person


@lru_cache(maxsize=32)
def kept_count(digest: bytes, inputs: str) -> list[_Counted]:
    """Gives the place where the count of these inputs is kept. It is empty at first."""
    return []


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
        for at in compress(range(len(days)), days):
            if (submission_id := int(attempts.ids[at])) in extensions:
                days[at] = terms.lateness(time_from(times[at]), extensions[submission_id]).days
    return days
