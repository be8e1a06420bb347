"""Where the places and the rows of a report lead."""

import re
from dataclasses import dataclass, replace
from urllib.parse import quote, urlencode

from core.db.grading import Submission
from core.results.details import Flow
from core.results.diff_view import RowView
from portal.web.urls import url_for

_CELL = re.compile(r"cell (\d+), line (\d+)")


def box_id(file: str, cell: int | None = None) -> str:
    """Names the editor's box for a file, or for one cell of a notebook."""
    return quote(file) if cell is None else f"{quote(file)}:{cell}"


@dataclass(frozen=True)
class ReportLinks:
    """The links of a report on a submission, or on a tryout of it."""

    submission: Submission
    flow: str | None = None
    """The address of the data flow in which a row can be followed, if there is one."""
    tryout_id: int | None = None
    is_in_editor: bool = False

    def following(self, flow: Flow | None, dataset: str, route: str) -> "ReportLinks":
        """Gives the links for one dataset's rows. They lead to `flow` if that has its lines."""
        has_lines = flow is not None and flow.dataset == dataset and bool(flow.stages)
        return replace(self, flow=url_for(route, self.submission) if has_lines else None)

    def editor(
        self, file: str | None = None, line: int | None = None, cell: str | None = None
    ) -> str:
        """Gives the address of the editor, with the caret at a place in the code."""
        number = None
        if in_cell := _CELL.fullmatch(cell or ""):
            number, line = map(int, in_cell.groups())
        return url_for(
            "edit_submission",
            self.submission,
            query={"tryout": self.tryout_id, "line": line},
            fragment=box_id(file, number) if file else "",
        )

    def code(self, file: str, line: int, cell: str | None = None) -> str:
        """Gives the address of a line of the code that ran, which a tryout may have changed."""
        if self.tryout_id:
            return self.editor(file, line, cell)
        return url_for("submission", self.submission, fragment=f"{file}-{line}")

    def in_flow(self, **query: str) -> str:
        return f"{self.flow}?{urlencode(query)}#lines"

    def row(self, row: RowView) -> str:
        """Gives the address that follows a wrong row: the student's own, if there is one."""
        return self.in_flow(key="".join(span.text for span in row.actual or row.expected or []))
