"""Dates keep their weekday and their time on the clock."""

import random
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from portal.course_copy.shifting import Shift
from portal.web.times import as_typed, typed_time

NEW_YORK = "America/New_York"
ZONES = [NEW_YORK, "Europe/London", "Australia/Lord_Howe", "Asia/Kolkata", "America/Santiago"]


def moved(typed, weeks, is_end):
    shift = Shift(weeks, ZoneInfo(NEW_YORK), ZoneInfo(NEW_YORK))
    return shift.moved(typed_time(typed, NEW_YORK, "it", is_end), is_end)


def test_a_deadline_keeps_its_last_minute_across_a_change_of_the_clocks():
    expected = datetime(2027, 1, 30, 4, 59, 59, 999_999, UTC)
    assert moved("2026-09-11T23:59", 20, is_end=True) == expected


def test_a_skipped_time_becomes_the_next_one_and_a_repeated_end_the_later():
    assert as_typed(moved("2027-03-07T02:30", 1, is_end=False), NEW_YORK) == "2027-03-14T03:00"
    start, end = (moved("2027-10-31T01:30", 1, is_end) for is_end in (False, True))
    assert timedelta(hours=1) < end - start < timedelta(hours=1, minutes=1)


def test_any_date_keeps_its_weekday_and_time_and_lands_near_the_new_start():
    rng = random.Random(1)
    for _ in range(2000):
        old_zone, new_zone = rng.choices(ZONES, k=2)
        old_start, new_start = (date(2026, 1, 1) + timedelta(rng.randrange(900)) for _ in "ab")
        shift = Shift.between(old_start, new_start, old_zone, new_zone)
        assert abs(old_start + timedelta(weeks=shift.weeks) - new_start) <= timedelta(days=3)
        day = old_start + timedelta(rng.randrange(120))
        typed = f"{day}T{rng.randrange(4, 24):02}:{rng.randrange(60):02}"
        after = shift.moved(typed_time(typed, old_zone, "it"), is_end=False)
        assert as_typed(after, new_zone) == f"{day + timedelta(weeks=shift.weeks)}{typed[10:]}"
