"""The forms that hand in a report."""

from typing import Annotated

from portal.web import fields
from portal.web.forms import Form


class ReportForm(Form):
    """The file to hand in."""

    report: fields.OneFile


class LateReportForm(Form):
    """The answer to what a late replacement would cost."""

    action: Annotated[str, fields.choice(["replace", "keep"], "Press one of the two buttons.")]
