"""Moments in words, on a course's clock."""

from datetime import datetime
from zoneinfo import ZoneInfo


def in_words(moment: datetime, zone: str) -> str:
    """Writes a moment on a zone's clock: "3 Mar 2026, 17:00 UTC+05:30".

    It gives the offset, since a zone's abbreviation means different things in different lands.
    """
    local = moment.astimezone(ZoneInfo(zone))
    offset = local.strftime("%z")
    label = "UTC" if zone == "UTC" else f"UTC{offset[:3]}:{offset[3:]}"
    return f"{local.day} {local:%b %Y, %H:%M} {label}"


def with_zone(moment: datetime, zone: str) -> str:
    """Writes a moment as `in_words` does, followed by the zone's name."""
    return in_words(moment, zone) + ("" if zone == "UTC" else f" ({zone})")
