"""The forms on the admin's page of queues."""

from typing import Annotated

from core.db.work import Lane
from portal.web import fields
from portal.web.forms import Form


class PauseLaneForm(Form):
    """Pauses a lane with the action "pause", and resumes it with any other."""

    lane: Annotated[Lane, fields.EMPTY_IS_MISSING]
    action: str


class UnpinVersionForm(Form):
    """The id of a problem's version that no worker can run."""

    version: Annotated[int, fields.EMPTY_IS_MISSING]


class FaultForm(Form):
    """Retries or clears work that met a fault."""

    only: str
    """A task's name and a row's id, such as "grade 7". Empty for all such work."""
