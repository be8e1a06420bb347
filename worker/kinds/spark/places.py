"""Checks the lines that a jail names against the submission, and words them for its author."""

from collections.abc import Iterable
from functools import cached_property
from itertools import takewhile

from core.results.details import FlowSite
from core.text.display import decoded, one_row, printable
from core.uploads.mend import plain_text
from core.uploads.notebooks import is_notebook, notebook_code
from sandbox.spark.reply import CallSite, PythonError
from worker.grading.notebook_places import cell_of
from worker.kinds.spark.built import SparkBuilt

_LONGEST_SOURCE = 200
_LONGEST_CALL = 60
_LAST_IN_DRIVER = "/pyspark/errors/exceptions/captured.py"


class Places:
    """The lines of one submission, in whichever language."""

    def __init__(self, built: SparkBuilt) -> None:
        self._built = built

    def of_site(self, site: CallSite | None) -> FlowSite | None:
        """Finds a call site's line, unless it is in Spark or in no file of the submission."""
        if site is None or not 0 < site.line <= len(self._lines.get(site.file, ())):
            return None
        file = site.file
        source = self._lines[file][site.line - 1].strip()[:_LONGEST_SOURCE]
        return FlowSite(
            call=one_row(site.call[:_LONGEST_CALL]).replace("`", "'"),
            file=file,
            line=site.line,
            cell=cell_of(self._built.files, file, site.line),
            source=printable(decoded(source)),
        )

    def first_of(self, sites: Iterable[CallSite | None]) -> FlowSite | None:
        return next(filter(None, map(self.of_site, sites)), None)

    def own_calls(self, error: PythonError | None) -> list[FlowSite]:
        """Lists the submission's own lines in a Python stack, the outermost first."""
        # To the driver's stack, PySpark appends that of the task which failed.
        frames = takewhile(
            lambda each: not each.file.endswith(_LAST_IN_DRIVER), error.frames if error else []
        )
        own = [CallSite(each.function, each.file, each.line) for each in frames if each.is_own]
        return list(filter(None, map(self.of_site, own)))

    @cached_property
    def _lines(self) -> dict[str, list[bytes]]:
        return {name: _as_written(name, content) for name, content in self._built.files.items()}


def _as_written(name: str, content: bytes) -> list[bytes]:
    """Gives a file's lines as its author knows them, which in a notebook need not be Python."""
    if is_notebook(name):
        return [line.encode() for line in notebook_code(content).written]
    return plain_text(content).split(b"\n")


def failure_fields(site: FlowSite | None) -> dict[str, object]:
    """Gives a place as the fields of a `Failure`."""
    if site is None:
        return {}
    return {"script": site.file, "line": site.line, "cell": site.cell, "source": site.source}
