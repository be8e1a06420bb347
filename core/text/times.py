"""Moments in words, on a course's clock."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from core.text.display import counted

_UNITS = (("day", 86_400), ("hour", 3600), ("minute", 60))


def briefly(moment: datetime, zone: str, today: datetime) -> str:
    """Writes a moment for a page that names the zone: "3 Mar, 17:00", with any other year."""
    local = moment.astimezone(ZoneInfo(zone))
    year = "" if local.year == today.astimezone(local.tzinfo).year else f" {local.year}"
    return f"{local.day} {local:%b}{year}, {local:%H:%M}"


def offset_of(moment: datetime, zone: str) -> str:
    """Writes a zone's offset at a moment: "UTC+05:30".

    A zone's abbreviation is never used, since it means different things in different lands.
    """
    offset = moment.astimezone(ZoneInfo(zone)).strftime("%z")
    return "UTC" if zone == "UTC" else f"UTC{offset[:3]}:{offset[3:]}"


def with_zone(moment: datetime, zone: str) -> str:
    """Writes a moment that stands alone: "3 Mar 2026, 17:00 UTC+05:30 (Asia/Kolkata)"."""
    local = moment.astimezone(ZoneInfo(zone))
    name = "" if zone == "UTC" else f" ({zone})"
    return f"{local.day} {local:%b %Y, %H:%M} {offset_of(moment, zone)}{name}"


def span_in_words(span: timedelta) -> str:
    """Writes a length of time in its two largest units: "2 days 3 hours".

    It rounds down, so that it never promises more time than is left.
    """
    seconds = span.total_seconds()
    amounts: list[tuple[int, str]] = []
    for unit, size in _UNITS:
        amount, seconds = divmod(max(seconds, 0), size)
        if amount or amounts:
            amounts.append((int(amount), unit))
    words = [counted(amount, unit) for amount, unit in amounts[:2] if amount]
    return " ".join(words) or "less than a minute"
