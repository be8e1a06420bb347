"""The form on the page of mail."""

from portal.web import fields
from portal.web.forms import Form


class ResendForm(Form):
    """Sends failed mail again."""

    only: fields.OptionalId = None
    """The id of one mail. None for all that have failed."""
