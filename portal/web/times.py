"""Times as people type them, on a course's clock."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from portal.web.exceptions import FormError


def typed_time(text: str, zone: str, what: str, is_end: bool = False) -> datetime | None:
    """Reads a date and time on the clock of a zone, or None if it is blank.

    An end takes in its whole minute, so that "due 23:59" allows 23:59:30.
    """
    if not text.strip():
        return None
    try:
        local = datetime.strptime(text.strip().replace(" ", "T")[:16], "%Y-%m-%dT%H:%M")  # noqa: DTZ007
    except ValueError as error:
        raise FormError(f"Give {what} as a date and a time, such as 2027-03-01 23:59.") from error
    if not 2000 <= local.year <= 2200:
        raise FormError(f"The year of {what} cannot be right.")
    # Of an hour that happens twice, an end takes the later.
    moment = local.replace(tzinfo=ZoneInfo(zone), fold=is_end).astimezone(UTC)
    if moment.astimezone(ZoneInfo(zone)).replace(tzinfo=None) != local:
        raise FormError(f"In {zone} the clocks skip {local:%H:%M} on that day. Move {what}.")
    return moment.replace(second=59, microsecond=999_999) if is_end else moment


def as_typed(moment: datetime | None, zone: str) -> str:
    """Formats a time as its field in a form shows it."""
    return f"{moment.astimezone(ZoneInfo(zone)):%Y-%m-%dT%H:%M}" if moment else ""
