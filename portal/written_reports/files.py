"""Tells whether a file can be a report, by its name and its first and last bytes.

A PDF is never parsed here. Only a reader's browser does that.
"""

import re
from dataclasses import dataclass

from bs4 import UnicodeDammit

from core.db.written_reports import ReportFormat
from core.text.display import one_row
from core.uploads.errors import UploadError
from core.uploads.file_types import LIKE_JAVA, ZIP, FileType, type_by_content, type_by_name
from core.uploads.unpack import MAX_NAME, Source

MAX_MARKDOWN = 100 * 1024
"""About 30 pages. It is rendered whenever it is read."""

MARKDOWN_ENDINGS = (".md", ".markdown", ".txt")
_PDF_START = b"%PDF-"
_PDF_END = b"%%EOF"
# Some programs write a little before a PDF's start, and some pad its end.
_BEFORE_THE_START = 1024
_AFTER_THE_END = 16 * 1024
_PICTURE = re.compile(r"!\[[^\[\]]*\][(\[]|<img\s", re.IGNORECASE)
_SAVE_AS_PDF = (
    "Open it in the program that you wrote it in, save or export it as a PDF, and hand that in."
)


@dataclass(frozen=True)
class CheckedFile:
    """A file that can be taken as a report."""

    name: str
    format: ReportFormat
    content: bytes

    @property
    def names_pictures(self) -> bool:
        """Whether it is Markdown with pictures, which its readers will not see."""
        is_markdown = self.format is ReportFormat.MARKDOWN
        return is_markdown and _PICTURE.search(markdown_text(self.content)) is not None


def check_file(source: Source) -> CheckedFile:
    """Reads an uploaded report. Raises `UploadError`, with what to do, if it cannot be one."""
    # Of a long name the end is kept, which says what sort of file it is.
    name = one_row(re.split(r"[/\\]", source.name)[-1].strip())[-MAX_NAME:] or "The file"
    with source.open() as file:
        content = file.read()
    if not content:
        raise _empty(name)
    is_named_pdf = name.lower().endswith(".pdf")
    start = content[: _BEFORE_THE_START if is_named_pdf else len(_PDF_START)]
    found = type_by_content(content)
    if _PDF_START in start and (found is None or ".pdf" in found.suffixes):
        _check_pdf_is_whole(name, content)
        return CheckedFile(name, ReportFormat.PDF, content)
    if name.lower().endswith(MARKDOWN_ENDINGS) and _may_be_markdown(found):
        _check_markdown(name, content)
        return CheckedFile(name, ReportFormat.MARKDOWN, content)
    raise UploadError(_why_it_is_no_report(name, found))


def markdown_text(content: bytes) -> str:
    """Decodes Markdown, however an editor saved it."""
    return UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def _check_pdf_is_whole(name: str, content: bytes) -> None:
    if _PDF_END not in content.rstrip(b"\0")[-_AFTER_THE_END:]:
        raise UploadError(
            f"{name} is only the start of a PDF. Save or download it again, check that it opens, "
            "and hand that in."
        )


def _may_be_markdown(found: FileType | None) -> bool:
    """Whether a file that starts like this type may be Markdown, which can start with code."""
    return found is None or found in LIKE_JAVA or ".md" in found.suffixes


def _check_markdown(name: str, content: bytes) -> None:
    if len(content) > MAX_MARKDOWN:
        raise UploadError(
            f"{name} is larger than the {MAX_MARKDOWN // 1024} KB that Markdown may be. "
            "Take out any pictures or data, or hand in a PDF."
        )
    text = markdown_text(content)
    if not text.strip():
        raise _empty(name)
    if "\0" in text:
        raise UploadError(f"{name} is not text, so it cannot be Markdown. {_SAVE_AS_PDF}")


def _empty(name: str) -> UploadError:
    return UploadError(
        f"{name} is empty. Save your report, or wait until it has downloaded, and choose it again."
    )


def _why_it_is_no_report(name: str, found: FileType | None) -> str:
    if name.lower().endswith((".pdf", *MARKDOWN_ENDINGS)):
        really = f"is {found.noun}" if found else "is no PDF"
        return f"{name} {really}, whatever its name says. {_SAVE_AS_PDF}"
    file_type = type_by_name(name) or found
    if file_type is ZIP:
        return f"{name} is {ZIP.noun}. Hand in the PDF or the Markdown file itself."
    if file_type:
        return f"{name} is {file_type.noun}, not a PDF or Markdown. {_SAVE_AS_PDF}"
    return f"{name} is not a PDF or Markdown (.md). If it is your code, submit it for grading."
