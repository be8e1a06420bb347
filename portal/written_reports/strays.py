"""Notices a report that was sent along with the code, where it is not taken."""

from pathlib import PurePosixPath

from sqlalchemy.orm import Session

from core.course.written_reports import current_report, report_briefs
from core.db.grading import Submission

_DOCUMENTS = (".pdf", ".docx", ".doc", ".odt", ".pages", ".md", ".markdown")
"""The likeliest to be a report comes first."""


def stray_report(submission: Submission) -> str | None:
    """The name of the file among a submission's ignored ones that is likeliest to be a report."""
    documents = [name for name in submission.ignored if name.lower().endswith(_DOCUMENTS)]
    return min(documents, key=_unlikeliness, default=None)


def stray_report_warning(db: Session, submission: Submission) -> str:
    """Says that a document in an upload of code was not taken as the report, or else gives ""."""
    item = submission.item
    name = stray_report(submission)
    if item is None or name is None or not report_briefs(db, [item]):
        return ""
    not_taken = f"{name} was among your files, but is not handed in as your report."
    if current_report(db, item, submission.user_id) is None:
        return f"{not_taken} Hand the report in under Report, on the problem’s page."
    if _is_readme(name):  # most projects have one
        return ""
    return f"{not_taken} Your earlier report stays. To replace it, use the problem’s page."


def _is_readme(name: str) -> bool:
    return PurePosixPath(name).stem.lower() == "readme"


def _unlikeliness(name: str) -> tuple[bool, bool, int]:
    lowered = name.lower()
    ending = next(place for place, each in enumerate(_DOCUMENTS) if lowered.endswith(each))
    return "report" not in PurePosixPath(lowered).name, _is_readme(name), ending
