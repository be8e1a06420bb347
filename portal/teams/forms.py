"""The forms about teams."""

from typing import Annotated

from pydantic import Field

from portal.web import fields
from portal.web.forms import Form

_IdOrZero = Annotated[int, Field(ge=0, lt=2**31), fields.EMPTY_IS_MISSING]


class ArrangeTeamsForm(Form):
    """Moves one student, or with the action "roster" makes teams from the roster."""

    action: str
    who: str
    """The student's email address or id."""
    name: Annotated[str, fields.one_line("a team name", optional=True)]
    """The team to move them to, or empty for none."""
    give: fields.Ticked
    """Whether the team's earlier submissions count for those who join it."""
    take: fields.Ticked
    """Whether what earlier teammates submitted stops counting for the student."""


class RenameTeamForm(Form):
    """A team's new name."""

    name: Annotated[str, fields.one_line("a team name")]


class OwnTeamForm(Form):
    """What a student does about their own team. Each action reads at most one other field."""

    action: fields.Text = ""
    name: fields.Text = ""
    """The name of the team to start."""
    who: fields.Text = ""
    """The email address or id of the classmate to invite."""
    team: _IdOrZero = 0
    """Whose invitation is accepted or declined."""
    invited: _IdOrZero = 0
    """The classmate whose invitation is withdrawn."""
