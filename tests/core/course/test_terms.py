"""Late days and their penalty, also when the clocks change."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.course.terms import Terms, score
from portal.web.exceptions import FormError
from portal.web.times import typed_time

NEW_YORK = "America/New_York"


def terms(due, zone=NEW_YORK):
    return Terms(
        ZoneInfo(zone), None, typed_time(due, zone, "it", is_end=True), None, late_percent=30
    )


@pytest.mark.parametrize(
    ("due", "uploaded", "days"),
    [
        ("2026-10-31 20:00", "2026-10-31 20:00", 0),
        ("2026-10-31 20:00", "2026-10-31 20:01", 1),
        ("2026-10-31 20:00", "2026-11-01 19:30", 1),
        ("2026-10-31 20:00", "2026-11-01 20:01", 2),
        ("2026-03-07 20:00", "2026-03-08 19:30", 1),
        ("2026-03-07 20:00", "2026-03-08 20:30", 2),
    ],
)
def test_a_late_day_is_a_calendar_day_when_the_clocks_change(due, uploaded, days):
    assert terms(due).days_late(typed_time(uploaded, NEW_YORK, "it")) == days


def test_a_penalty_never_goes_below_nothing():
    late = terms("2026-05-01 12:00")
    points = [
        score(late, late.due_at + timedelta(days=n), ["a", "b"], {"a": 7}).points for n in range(6)
    ]
    assert points == [7, 4.9, 2.8, 0.7, 0, 0]


def test_a_time_that_the_clocks_skip_is_refused():
    with pytest.raises(FormError, match="skip 02:30"):
        typed_time("2026-03-08T02:30", NEW_YORK, "it")


moments = st.datetimes(datetime(2026, 3, 1), datetime(2026, 11, 9), timezones=st.just(UTC))  # noqa: DTZ001


@given(
    moments, moments, moments, moments, st.sampled_from([NEW_YORK, "Australia/Lord_Howe", "UTC"])
)
def test_uploading_later_never_helps_and_an_extension_never_hurts(due, one, other, extension, zone):
    usual = Terms(ZoneInfo(zone), None, due, None)
    assert usual.days_late(min(one, other)) <= usual.days_late(max(one, other))
    assert usual.extended_to(extension).days_late(one) <= usual.days_late(one)
