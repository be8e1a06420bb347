"""The one form of the page on which code is edited, tried and resubmitted."""

from typing import Annotated

from portal.web import fields
from portal.web.forms import Form


class EditForm(Form):
    """A box that is not sent counts as unchanged."""

    code: Annotated[dict[str, str], fields.prefixed("code:")]
    """By the box's id."""
    lines: Annotated[dict[str, str], fields.prefixed("lines:")]
    """By the key of the input file."""
    made_plain: fields.Repeated
    """The files that are to get LF line endings, and lose their byte-order mark."""
    idempotency_key: str
