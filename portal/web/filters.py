"""Formats values for pages. `templating` offers these as filters."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

from markupsafe import Markup, escape

from core.db.base import now
from core.text.times import briefly, offset_of, span_in_words, with_zone


def moment(when: datetime, zone: str) -> Markup:
    """Formats a time briefly, on the clock of a zone that the page's header names."""
    return _time_element(when, zone, briefly(when, zone, now()))


def deadline(when: datetime, zone: str) -> Markup:
    """Formats a time as `moment` does, with its day of the week."""
    weekday = f"{when.astimezone(ZoneInfo(zone)):%a}"
    return _time_element(when, zone, f"{weekday} {briefly(when, zone, now())}")


def _time_element(when: datetime, zone: str, words: str) -> Markup:
    element = Markup('<time datetime="{}" title="{}">{}</time>')
    return element.format(when.isoformat(), with_zone(when, zone), words)


def time_left(until: datetime) -> str:
    """Formats the time from now until a moment: "2 days 3 hours"."""
    return span_in_words(until - now())


def zone_in_words(zone: str) -> str:
    """Names a zone, with today's offset: "Asia/Kolkata time, UTC+05:30"."""
    if zone == "UTC":
        return "Times in UTC"
    return f"{zone.replace('_', ' ')} time, {offset_of(now(), zone)}"


def points(value: float | None) -> str:
    """Formats points, with a dash for none."""
    return "–" if value is None else f"{value:.10g}"


def with_code(message: str) -> Markup:
    """Escapes a message, and sets what stands between backticks as code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(message))))
