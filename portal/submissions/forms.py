"""The forms by which a student hands in files."""

from typing import Annotated

from portal.web import fields
from portal.web.forms import Form


class UploadForm(Form):
    """Scripts, or archives of them."""

    files: fields.Files
    left_out: str
    """The names of a dropped folder's files that the browser did not send, one to a line."""
    idempotency_key: str
    warn: str
    """Set by our page. A program that posts the form could not answer a warning."""


class ChooseRolesForm(Form):
    """Says which file is which. It has a field for each role, or one for the main class."""

    path_by_role: Annotated[dict[str, str], fields.prefixed("")]
    warn: str
    """As in `UploadForm`. The page that shows the warning leaves it out."""
