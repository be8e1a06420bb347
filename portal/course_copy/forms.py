"""The form that copies a course."""

from datetime import date
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator

from portal.courses.creation import check_time_zone
from portal.web import fields
from portal.web.exceptions import FormError
from portal.web.forms import Form


def _day(what: str) -> BeforeValidator:
    def parse(text: str) -> date:
        try:
            day = date.fromisoformat(text.strip())
        except ValueError as error:
            raise FormError(f"Give {what} as a date, such as 2027-09-06.") from error
        if not 2000 <= day.year <= 2100:
            raise FormError(f"The year of {what} cannot be right.")
        return day

    return BeforeValidator(parse)


def _known_zone(zone: str) -> str:
    check_time_zone(zone)
    return zone


class CopyForm(Form):
    """The new course, and the two first days by which its dates are shifted."""

    title: Annotated[str, fields.one_line("a course title")]
    time_zone: Annotated[str, AfterValidator(_known_zone)]
    old_start: Annotated[date, _day("the first day of this term")]
    new_start: Annotated[date, _day("the first day of the new term")]
    staff: Annotated[dict[str, str], fields.prefixed("staff:")]
    """Its keys are the ids of the accounts that are ticked."""
