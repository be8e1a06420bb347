"""Scripts are read, edited and started in the page, and data shows its first lines."""

import bz2
import gzip

import pytest

from core.storage.blobs import BlobStore
from portal.authoring.text_files import MAX_LINE, first_lines
from tests.support.authoring import SAMPLE_ROWS, manifest_of, redraft, save, verify_and_publish
from tests.support.pages import said, soup
from tests.support.typist import Typist, draft_of

ROWS = b"".join(b"row %d\n" % number for number in range(20_000))


@pytest.mark.parametrize(
    ("name", "content", "lines", "has_more"),
    [
        ("a.txt", b"a\tb\nc", ("a\tb", "c"), False),
        ("a.txt", b"a\nb\n", ("a", "b"), False),
        ("a.txt", ROWS, ("row 0", "row 1"), True),
        ("a.gz", gzip.compress(ROWS), ("row 0", "row 1"), True),
        ("a.bz2", bz2.compress(ROWS), ("row 0", "row 1"), True),
        ("a.txt", b"x" * 100_000, ("x" * MAX_LINE + "…",), True),
        ("a.txt", b"\xef\xbb\xbf\xe9\r\n\x1b\xe2\x80\xae", (r"\xe9", r"\x1b\u202e"), False),
    ],
    ids=["plain", "ended", "long", "gzip", "bzip2", "one long line", "odd bytes"],
)
def test_first_lines_are_bounded_and_safe(name, content, lines, has_more, tmp_path):
    blobs = BlobStore(tmp_path)
    start = first_lines(blobs, blobs.put(content), name, 2)
    assert (start.lines, start.has_more) == (lines, has_more)


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.txt", b"", "empty"),
        ("a.txt", "rows\n".encode("utf-16"), "not UTF-8 text"),
        ("a.gz", b"plain", "cannot be unpacked"),
        ("a.gz", gzip.compress(ROWS)[:40], "cannot be unpacked"),
    ],
    ids=["empty", "UTF-16", "not gzip", "cut short"],
)
def test_a_file_without_lines_says_why(name, content, words, tmp_path):
    blobs = BlobStore(tmp_path)
    assert words in first_lines(blobs, blobs.put(content), name, 2).instead


def test_a_dataset_shows_the_start_of_its_input_and_of_what_the_reference_made(portal, instructor):
    redraft(portal, {"sample": "b\t<i>\na\t1\n"}, files={"statement.md": b"Sort."})
    save(instructor, "datasets", "datasets/remove")  # the last of its files: the expected output
    instructor.post(f"{portal.problem.editor_url}/verify")
    portal.work()
    page = soup(instructor.get(f"{portal.problem.editor_url}/datasets"))
    shown = [each.get_text() for each in page.select(".first-lines")]
    assert shown == ["b\t<i>\na\t1\n", "a\t1\nb\t<i>\n"]


def test_an_edited_script_keeps_its_line_ends_and_the_published_one_stays(portal, instructor):
    redraft(portal, {"sample": SAMPLE_ROWS}, files={"statement.md": b"a", "a.py": b"a\r\nb\r\n"})
    verify_and_publish(portal, instructor)
    typist = Typist(instructor, "text/a.py")
    assert typist.type({"text": "a\nc\n"}) == ""
    assert draft_of(portal)["a.py"] == b"a\r\nc\r\n"
    assert typist.parts.find(id="tab-release")["title"] == "Not published"


@pytest.mark.parametrize("content", [b"caf\xe9\n", ROWS * 2], ids=["Latin-1", "large"])
def test_what_the_page_would_damage_is_only_shown(content, portal, instructor):
    redraft(portal, {"sample": SAMPLE_ROWS}, files={"a.txt": content})
    address = f"{portal.problem.editor_url}/text/a.txt"
    page = soup(instructor.get(address))
    assert page.select_one(".first-lines")
    assert not page.select("textarea")
    assert instructor.post(address, text="x").status_code == 409
    assert draft_of(portal)["a.txt"] == content


def test_a_checker_is_started_in_the_page_and_replaces_no_other(instructor):
    started = save(instructor, "files", purpose="checker", new_name="check.py")
    assert "ACTUAL EXPECTED" in soup(started).textarea.get_text()
    refused = save(instructor, "files", purpose="checker", new_name="other.py")
    assert refused.status_code == 422
    assert "would replace check.py" in said(refused, "alert")
    assert manifest_of(instructor)["compare"]["checker"] == "data/check.py"
