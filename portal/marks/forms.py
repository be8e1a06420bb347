"""The forms by which staff change marks and deadlines."""

from datetime import datetime
from typing import Annotated

from portal.web import fields
from portal.web.forms import Form


class ExtensionForm(Form):
    """A student's own deadline. Validate it with the course's `zone`."""

    due_at: Annotated[datetime | None, fields.moment("the new deadline", is_end=True)]
    """None removes the extension."""
    reason: str
    """Why it is given. Removing an extension needs no reason."""


class OverrideForm(Form):
    """A mark that replaces what a student's submissions score."""

    points: Annotated[float | None, fields.number("the mark", -10_000, 10_000, optional=True)]
    """None removes the override."""
    reason: str
    """Why it is given. Removing an override needs no reason."""
    automatic: fields.Ticked
    """Whether it replaces only the automatic points, and marks by hand are added to it."""
    team: fields.Ticked
    """Whether it is for the student's teammates too."""
    bonus: fields.Ticked
    """Whether the points may be above the problem's total, or below 0."""


class StartRegradeForm(Form):
    """The submissions to regrade."""

    which: str
    """One of "all", "failed" and "outdated". With anything else, those in `submission`."""
    submission: fields.Repeated
    """The ids that were ticked."""


class SettleRegradeForm(Form):
    """Confirms a regrade with the action "apply", and discards it with any other."""

    action: str
    seen: str
    """The stamp of the regrade's progress, as the page showed it."""
