"""Which files can be a report, and what the sender of any other is told."""

from io import BytesIO

import pytest

from core.db.written_reports import ReportFormat
from core.uploads.errors import UploadError
from core.uploads.unpack import Source
from portal.written_reports.files import MAX_MARKDOWN, check_file, markdown_text
from tests.support.written_reports import MARKDOWN, small_pdf
from tests.support.zips import zipped

WORD = zipped({"[Content_Types].xml": b"<Types/>", "word/document.xml": b"<w/>"})
PDF = small_pdf()


def check(name, content):
    return check_file(Source(name, BytesIO(content)))


@pytest.mark.parametrize(
    ("name", "content", "report_format"),
    [
        ("report.pdf", PDF, ReportFormat.PDF),
        ("REPORT.PDF", b"\r\n" + PDF + b"\0" * 50_000, ReportFormat.PDF),
        ("report", PDF, ReportFormat.PDF),
        ("report.md", PDF, ReportFormat.PDF),
        ("report.md.txt", MARKDOWN, ReportFormat.MARKDOWN),
        ("report.md", b"```\ncode\n```\nA PDF starts with %PDF-.", ReportFormat.MARKDOWN),
        ("report.markdown", b"// a comment, quoted\n", ReportFormat.MARKDOWN),
    ],
)
def test_a_report_is_known_by_its_content(name, content, report_format):
    file = check(name, content)
    assert (file.format, file.content) == (report_format, content)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("report.docx", WORD, "report.docx is a Word document, not a PDF .* export it as a PDF"),
        ("report.pdf", WORD, "is a Word or other office document, whatever its name says"),
        ("report.pdf", b"<!DOCTYPE html><p>Sign in", "is a web page, whatever its name says"),
        ("report.pdf", MARKDOWN, "is no PDF, whatever its name says. Open it"),
        ("report.pdf", zipped({"report.pdf": PDF}), "is a zip archive, whatever"),
        ("report.zip", zipped({"report.pdf": PDF}), "Hand in the PDF or the Markdown file itself"),
        ("report.pdf", PDF[:-40], "only the start of a PDF. Save or download it again"),
        ("report.pdf", b"", "is empty. Save your report"),
        ("report.md", b"\xef\xbb\xbf \r\n", "is empty"),
        ("report.md", rb"{\rtf1 Design}", "is rich text"),
        ("report.md", b"\x01\x00\x00\x00\x07\x08\x09", "is not text"),
        ("report.md", b"a" * (MAX_MARKDOWN + 1), "larger than the 100 KB"),
        ("mapper.py", b"import sys\n", "If it is your code, submit it for grading"),
    ],
    ids=range(13),
)
def test_another_file_gets_a_message_that_says_what_to_do(name, content, message):
    with pytest.raises(UploadError, match=message):
        check(name, content)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_markdown_reads_the_same_however_it_was_saved(encoding):
    text = "# Résumé\r\n\r\n“Größe” – 5 €\r\n"
    assert markdown_text(check("r.md", text.encode(encoding)).content) == text


def test_a_name_loses_its_folders_and_control_characters():
    assert check("C:\\Users\\me\\a\u202e\nb.md", MARKDOWN).name == "a\\u202e\\nb.md"
