"""The forms about similarity reports."""

from typing import Annotated

from pydantic import Field

from core.db.similarity import CaseRuling
from portal.web import fields
from portal.web.forms import Form


class ArchiveForm(Form):
    """Outside work or starter code, for later reports to compare against."""

    title: Annotated[str, fields.one_line("a title")]
    is_starter: fields.Ticked
    files: fields.Files


class DecisionForm(Form):
    """Confirms, dismisses or reopens a case."""

    ruling: Annotated[CaseRuling, fields.choice(list(CaseRuling), "Choose Confirm or Dismiss.")]
    note: Annotated[str, fields.paragraph("the note")]


class PenaltyForm(Form):
    """How much a penalty takes off the problem's mark."""

    percent: Annotated[float, fields.percentage("the penalty", 1)]


class NewPenaltyForm(PenaltyForm):
    """A penalty, and whom it is for."""

    ticked_users: Annotated[dict[str, str], fields.prefixed("user:")]
    """Its keys are the ids of their accounts."""


class UndoPenaltyForm(Form):
    """Which of a student's penalties to undo."""

    decision_id: fields.OptionalId = Field(None, alias="case")
    """None for a penalty that belongs to no known case."""
    pair_id: fields.OptionalId = Field(None, alias="pair")
    """The pair whose page to go back to. None for the report's page."""
