"""A statement's pictures: how they are added, versioned and sent, and what is never sent."""

import io
import zipfile

import pytest

from core.db.grading import CourseProblem
from tests.support.authoring import SAMPLE_ROWS, redraft, verify_and_publish
from tests.support.dropped.pieces import PDF, PNG
from tests.support.pages import soup

SVG = b'<?xml version="1.0"?>\n<!-- x -->\n<svg xmlns="http://www.w3.org/2000/svg"><script/></svg>'


def publish(portal, instructor, statement, files, settings=""):
    redraft(portal, {"sample": SAMPLE_ROWS}, settings, {"statement.md": statement.encode()} | files)
    verify_and_publish(portal, instructor)


def test_students_get_the_published_pictures_in_the_page_and_the_package(
    portal, instructor, student
):
    files = {"img/a b.png": PNG, "flow.svg": SVG, "hw.pdf": PDF, "unused.png": PNG}
    publish(portal, instructor, "![a](./img/a%20b.png) ![b](flow.svg) [c](hw.pdf)", files)
    redraft(portal, {"sample": SAMPLE_ROWS}, files={"img/a b.png": PNG + b"a later draft"})
    page = soup(student.get(portal.problem.url))
    addresses = [each.get("src") or each["href"] for each in page.select(".prose img, .prose a")]
    answers = list(map(student.get, addresses))
    assert [each.content for each in answers] == [PNG, SVG, PDF]
    types = [each.headers["content-type"] for each in answers]
    assert types == ["image/png", "image/svg+xml", "application/pdf"]
    assert all(each.headers["content-disposition"].startswith("attachment") for each in answers)
    assert "sandbox" in answers[1].headers["content-security-policy"]
    package = student.get(page.select_one("a[href*=package], a[href*='.zip']")["href"])
    with zipfile.ZipFile(io.BytesIO(package.content)) as archive:
        names = {name.partition("/")[2] for name in archive.namelist()}
    assert names & files.keys() == {"img/a b.png", "flow.svg", "hw.pdf"}


def test_no_address_reaches_a_secret_even_if_the_statement_names_it(portal, instructor, student):
    secrets = ["solutions/accepted/reference/plan.png", "hidden/one.png", "key.png"]
    hidden = 'validator = "key.png"'
    files = dict.fromkeys([*secrets, "shown.png", "unused.png"], PNG) | {"fake.png": b"<html>"}
    named = [*secrets, "shown.png", "fake.png", "problem.toml", "sample.txt"]
    statement = " ".join(f"![]({path})" for path in named)
    publish(portal, instructor, statement, files, hidden)
    manifest = portal.services.blobs.read(portal.first(CourseProblem).draft["problem.toml"])
    more = b'[[dataset]]\nname = "more"\ninput = "./hidden/"\n'
    portal.republish("copy", {"problem.toml": manifest + more})
    sent = [
        path
        for path in [*named, "unused.png", "x/%2E%2E/key.png"]
        if student.get(f"{portal.problem.url}/picture/{path}").status_code != 404
    ]
    assert sent == ["shown.png"]


def test_a_picture_that_students_would_not_see_gets_a_remark(portal, instructor):
    statement = b"![](https://example.org/a.png) ![](gone.png) ![](here.png)"
    redraft(portal, {"sample": SAMPLE_ROWS}, files={"statement.md": statement, "here.png": PNG})
    edit = portal.problem.editor_url
    before = soup(instructor.get(edit)).text
    instructor.post(f"{edit}/verify")
    portal.work()
    for text in (before, soup(instructor.get(edit)).select_one("ol.steps").text):
        assert "example.org/a.png, since it lies outside" in text
        assert "gone.png, since the problem has no such file" in text
        assert "here.png" not in text


def test_an_added_picture_never_replaces_another_and_is_named_by_its_bytes(portal, instructor):
    edit = portal.problem.editor_url
    for name, content in (("Bild 1.JPG", PNG), ("Bild 1.png", PNG + b"2"), ("again.png", PNG)):
        instructor.post(f"{edit}/pictures/add", files={"file": (name, content)})
    pictures = [path for path in portal.first(CourseProblem).draft if path.startswith("pictures/")]
    assert sorted(pictures) == ["pictures/bild-1-2.png", "pictures/bild-1.png"]
    assert instructor.get(f"{edit}/picture/pictures/bild-1.png").content == PNG
    instructor.post(f"{edit}/pictures/delete", path="pictures/bild-1.png")
    assert instructor.get(f"{edit}/picture/pictures/bild-1.png").status_code == 404


@pytest.mark.parametrize(
    ("content", "words"),
    [(b"<html><svg>", "is no PNG"), (PNG + bytes(10 << 20), "larger than 10 MB")],
    ids=["a page", "too large"],
)
def test_what_is_no_picture_is_refused(content, words, portal, instructor):
    form = {"files": {"file": ("a.png", content)}}
    refused = instructor.post(f"{portal.problem.editor_url}/pictures/add", **form)
    assert refused.status_code == 422
    assert words in refused.text
