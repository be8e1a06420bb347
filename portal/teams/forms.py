"""The forms about teams."""

from typing import Annotated

from pydantic import Field

from portal.web import fields
from portal.web.forms import Form

_IdOrZero = Annotated[int, Field(ge=0, lt=2**31), fields.EMPTY_IS_MISSING]


class ArrangeTeamsForm(Form):
    """Moves one student, or with the action "roster" makes teams from the roster."""

    action: str
    member: fields.OptionalId = None
    """The account of the student to move."""
    who: str
    """In place of `member`, the student's email address or id."""
    team: fields.Text = ""
    """The name of the team to move them to, if it was chosen from the list."""
    name: Annotated[str, fields.one_line("a team name", optional=True)]
    """Otherwise its name as typed, which may be new, or empty for no team."""
    give: fields.Ticked
    """Whether the team's earlier submissions count for those who join it."""
    take: fields.Ticked
    """Whether what earlier teammates submitted stops counting for the student."""


class PickForm(Form):
    """Puts several students who are in no team into one."""

    picked: fields.Repeated
    """The ids of their accounts."""
    team: fields.Text = ""
    """The name of the team, or empty for a new one."""
    name: Annotated[str, fields.one_line("a team name", optional=True)]
    """That of a new team. Without one it gets a number."""
    give: fields.Ticked
    """Whether the members' earlier work counts for all of them."""


class RenameTeamForm(Form):
    """A team's new name."""

    name: Annotated[str, fields.one_line("a team name")]


class OwnTeamForm(Form):
    """What a student does about their own team. Each action reads at most one other field."""

    action: fields.Text = ""
    name: fields.Text = ""
    """The name of the team to start."""
    who: fields.Text = ""
    """The full name, email address or id of the classmate to invite."""
    team: _IdOrZero = 0
    """Whose invitation is accepted or declined."""
    invited: _IdOrZero = 0
    """The classmate whose invitation is withdrawn."""
