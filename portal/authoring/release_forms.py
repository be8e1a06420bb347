"""The forms that bring files into a problem: a dropped folder, a zip or a picture."""

from typing import Annotated

from portal.web import fields
from portal.web.forms import Form
from problems.kinds.table import GUESSERS


class OneFileForm(Form):
    """A picture, or a zip of a problem's folder."""

    file: fields.OneFile


class PictureForm(Form):
    """The picture to take out of a draft."""

    path: str


class DropForm(Form):
    """A folder's files under their paths, loose files, or a zip."""

    file: fields.Files


class TicketForm(Form):
    """Confirms what was uploaded on the page before."""

    ticket: fields.Text = ""


class ProposalForm(TicketForm):
    """What an instructor has made of the guess about a dropped folder."""

    title: Annotated[str, fields.one_line("a title")]
    statement: str
    uncut: fields.Ticked
    """Whether the statement's document is taken whole, with what looked secret in it."""
    kind: Annotated[str, fields.choice(GUESSERS, "Choose a kind of job in the list.")]
    visible: fields.Repeated
    uses: Annotated[dict[str, str], fields.prefixed("use:")]
    """By the number of a row of files, as are the next two."""
    groups: Annotated[dict[str, str], fields.prefixed("group:")]
    names: Annotated[dict[str, str], fields.prefixed("name:")]
    verdicts: Annotated[dict[str, str], fields.prefixed("verdict:")]
    arguments: str | None = None
    answer: str | None = None
    imports: fields.Text = ""
    packages: fields.Text = ""
    order: fields.Text = ""
    action: str
    """It is "publish" to have the new draft verified and published too."""
