"""Which of a person's attempts at an item counts, and what it scores."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import datetime
from functools import cache, partial
from itertools import repeat
from operator import itemgetter
from typing import NamedTuple

from core.course.attempts import Attempt, AttemptColumns, time_from, time_text
from core.course.terms import Score, Terms, score_when_late
from core.db.assignments import CountingRule

Worth = Mapping[int, Mapping[str, float]]
"""By the id of each version, the points of each dataset that may count."""

_ORDER_OF_UPLOAD = itemgetter(1, 2)


class _Outcome(NamedTuple):
    """What all attempts with one result and one lateness have in common."""

    rank: tuple[float, int, int]
    """The better, the less."""
    version_id: int
    passed: str
    score: Score


_Entry = tuple[tuple[float, int, int], str, int, _Outcome]
"""An attempt's rank, time, id and outcome. Of a person's entries, the least is their best."""


class Counting:
    """Everybody's attempts at one item.

    Attempts are many, but their results are few. So each result is scored once for each lateness.
    """

    def __init__(
        self,
        attempts: AttemptColumns,
        worth: Worth,
        rule: CountingRule,
        usual_terms: Terms,
        extensions: Mapping[int, datetime],
    ) -> None:
        """`extensions` holds, by submission, the longest extension that covers it."""
        self._pick = partial(max, key=_ORDER_OF_UPLOAD) if rule is CountingRule.LAST else min
        days_late = _days_late(attempts, usual_terms, extensions)
        outcome_of = cache(partial(_outcome_of, worth, usual_terms))
        outcomes = list(map(outcome_of, attempts.version_ids, attempts.passed, days_late))
        ranks = map(itemgetter(0), outcomes)
        entries = zip(ranks, attempts.times, attempts.ids, outcomes, strict=True)
        own: dict[str, list[_Entry]] = defaultdict(list)
        for person, entry in zip(attempts.people, entries, strict=True):
            own[person].append(entry)
        self._entries = {int(person): each for person, each in own.items()}

    def counted(
        self, user_id: int, among: Collection[int | None] | None = None
    ) -> tuple[Attempt | None, Score | None, int]:
        """The person's attempt that counts, its score, and how many attempts it was chosen from.

        With `among`, only the submissions with those ids compete.
        """
        entries = self._entries.get(user_id)
        if entries and among is not None:
            entries = [entry for entry in entries if entry[2] in among]
        if not entries:
            return None, None, 0
        _, time, submission_id, (_, version_id, passed, score) = self._pick(entries)
        return Attempt(submission_id, version_id, passed, time), score, len(entries)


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
