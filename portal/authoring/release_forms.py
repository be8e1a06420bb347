"""The forms that add pictures to a draft, publish it and replace it."""

from portal.web import fields
from portal.web.forms import Form


class OneFileForm(Form):
    """A picture, or a zip of a problem's folder."""

    file: fields.OneFile


class PictureForm(Form):
    """The picture to take out of a draft."""

    path: str


class PublishForm(Form):
    """Verifies a draft, and with the action "publish" publishes it."""

    action: str
    despite_empty: fields.Ticked
    """Whether an empty statement or input is meant."""
