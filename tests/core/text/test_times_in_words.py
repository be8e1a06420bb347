"""Short dates, and the time that is left."""

from datetime import UTC, datetime, timedelta

import pytest

from core.text.times import briefly, span_in_words, with_zone

NEW_YEAR_IN_TOKYO = datetime(2026, 12, 31, 16, 5, tzinfo=UTC)


def test_the_year_is_left_out_only_if_it_is_this_one_on_the_courses_clock():
    today = datetime(2027, 1, 20, tzinfo=UTC)
    assert briefly(NEW_YEAR_IN_TOKYO, "Asia/Tokyo", today) == "1 Jan, 01:05"
    assert briefly(NEW_YEAR_IN_TOKYO, "UTC", today) == "31 Dec 2026, 16:05"


def test_a_moment_that_stands_alone_names_its_zone():
    assert with_zone(NEW_YEAR_IN_TOKYO, "Asia/Tokyo") == "1 Jan 2027, 01:05 UTC+09:00 (Asia/Tokyo)"
    assert with_zone(NEW_YEAR_IN_TOKYO, "UTC") == "31 Dec 2026, 16:05 UTC"


@pytest.mark.parametrize(
    ("span", "words"),
    [
        (timedelta(days=2, hours=3, minutes=59), "2 days 3 hours"),
        (timedelta(days=1, minutes=59), "1 day"),
        (timedelta(hours=1, seconds=-1), "59 minutes"),
        (timedelta(hours=5, minutes=1), "5 hours 1 minute"),
        (timedelta(seconds=59), "less than a minute"),
        (timedelta(seconds=-5), "less than a minute"),
    ],
)
def test_time_left_is_rounded_down(span, words):
    assert span_in_words(span) == words
