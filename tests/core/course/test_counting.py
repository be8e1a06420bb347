"""The quick way of finding the attempt that counts, held to the rule as the manual gives it."""

import random
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from zoneinfo import ZoneInfo

import pytest

from core.course.attempts import AttemptColumns, ItemAttempts, count_by_day, time_text
from core.course.counting import Counting
from core.course.terms import Terms, score
from core.db.assignments import CountingRule

ZONE = ZoneInfo("America/New_York")
WORTH = {1: {"a": 4, "b": 6, "free": 0}, 2: {"a": 1.25, "b": 3.33}}
# The clocks change on the next day, in the hour of the second and third of these.
DEADLINES = [
    None,
    datetime(2026, 10, 31, 20, 0, 59, 999_999, ZONE),
    datetime(2026, 10, 31, 1, 30, tzinfo=ZONE),
    datetime(2026, 3, 7, 2, 30, tzinfo=ZONE),
]


def invented_attempts(rng, around):
    """Rows of (person, id, version, time, passed), many of them on the very edge of a day."""
    rows = []
    for submission_id in rng.sample(range(990, 1030), rng.randrange(1, 30)):
        offset = timedelta(days=rng.randrange(-2, 6), hours=rng.choice([-1, 0, 0, 1, 9]))
        moment = around + offset + timedelta(microseconds=rng.choice([-1, 0, 1]))
        passed = " ".join(name for name in ("a", "b", "free") if rng.random() < 0.5)
        version = rng.choice([1, 2])
        rows += [(each, submission_id, version, moment, passed) for each in rng.sample(range(4), 2)]
    return rows


def as_columns(rows):
    stored = [
        (str(who), id_, str(version), time_text(at), ok) for who, id_, version, at, ok in rows
    ]
    return AttemptColumns(*map(list, zip(*stored, strict=True)))


@pytest.mark.parametrize("rule", list(CountingRule))
def test_the_attempt_that_counts_is_that_of_the_plain_rule(rule):
    rng = random.Random(7)
    for _ in range(150):
        due = rng.choice(DEADLINES)
        around = (due or DEADLINES[1]).astimezone(UTC)
        terms = Terms(ZONE, None, due and around, None, late_percent=rng.choice([0, 12.5, 40]))
        rows = invented_attempts(rng, around)
        extensions = {
            row[1]: around + timedelta(hours=rng.randrange(-9, 90))
            for row in rows
            if rng.random() < 0.2
        }
        counting = Counting(partial(as_columns, rows), WORTH, rule, terms, extensions)
        for person in range(5):
            candidates = []
            for who, submission_id, version, moment, passed in rows:
                own = terms
                if submission_id in extensions:
                    own = terms.extended_to(extensions[submission_id])
                scored = score(own, moment, passed.split(), WORTH[version])
                merit = len(WORTH[version].keys() & passed.split())
                best = (-scored.points, scored.days_late, -merit, moment, submission_id)
                last = (around - moment, -submission_id)
                if who == person:
                    key = best if rule is CountingRule.BEST else last
                    candidates.append((key, submission_id, scored))
            attempt, scored, count = counting.counted(person)
            assert count == len(candidates)
            assert (attempt and attempt.id, scored) == min(candidates, default=(0, None, None))[1:]
            some = [each for each in candidates if each[1] % 2]
            among = counting.counted_among(person, range(1, 2000, 2))
            assert among == min(some, default=(0, None))[1]


def test_uploads_are_counted_once_on_the_day_of_the_courses_clock():
    rng = random.Random(3)
    for _ in range(30):
        rows = invented_attempts(rng, datetime(2026, 10, 31, tzinfo=ZONE).astimezone(UTC))
        days = {row[1]: row[3].astimezone(ZONE).date() for row in rows}
        assert count_by_day([as_columns(rows)], ZONE) == Counter(days.values())


def test_a_count_is_used_again_only_for_the_same_attempts_and_terms():
    def read():
        reads.append(1)
        return attempts.columns()

    def counted(worth=None, rule=CountingRule.BEST, terms=None, extensions=(), has_rubric=False):
        worth, terms = worth or {1: {"a": 4}}, terms or due
        book = Counting(read, worth, rule, terms, dict(extensions), has_rubric, attempts.digest())
        attempt, score, _ = book.counted(7)
        return attempt.id, score.points

    reads, day = [], datetime(2026, 2, 1, tzinfo=UTC)
    due = Terms(ZoneInfo("UTC"), None, day + timedelta(days=9), None, late_percent=50)
    early = replace(due, due_at=day - timedelta(hours=1))
    times = "\n".join(time_text(day + timedelta(hours=each)) for each in range(3))
    attempts = ItemAttempts(["7\n7\n7", "1\n2\n3", "1\n1\n1", times, "a\na\n"])
    assert [counted(), counted()] == [(1, 4)] * 2
    assert len(reads) == 1
    assert counted(worth={1: {"a": 6}}) == (1, 6)
    assert counted(rule=CountingRule.LAST) == (3, 0)
    assert counted(has_rubric=True) == (2, 4)
    assert counted(terms=early) == (1, 2)
    assert counted(terms=early, extensions={2: day + timedelta(days=1)}) == (2, 4)
    attempts = attempts._replace(only={2, 3})
    assert counted() == (2, 4)
    attempts = ItemAttempts([*attempts.texts[:4], "\n\na"])
    assert counted() == (3, 4)
