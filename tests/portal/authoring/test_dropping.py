"""From a dropped folder to a draft: the confirming page, and what its choices do."""

import io
import zipfile

import pytest

from core.db.grading import CourseProblem, ProblemVersion
from tests.support.authoring import PACKAGE, manifest_of
from tests.support.dropped.folders import BASIC, FOLDERS
from tests.support.dropped.pieces import PDF, README, SCRIPTS, as_bytes, under
from tests.support.forms import PageForm
from tests.support.pages import heading, said, soup
from tests.support.zips import tarred, zipped


def drop(instructor, files):
    parts = [("file", each) for each in as_bytes(files).items()]
    return instructor.post(f"{instructor.course.url}/new-problem/import", files=parts)


class Confirming(PageForm):
    """The page that follows a drop."""

    def __init__(self, instructor, files):
        self.page = drop(instructor, under("hw", files))
        super().__init__(instructor, self.page, f"{instructor.course.url}/new-problem/confirm")

    def row(self, path, **choices):
        """The fields that give a file's row these choices."""
        (row,) = [each for each in self.tag.select(".file-row") if each.code.text == path]
        number = row.select_one("select")["name"].partition(":")[2]
        return {f"{name}:{number}": value for name, value in choices.items()}


def draft_of(portal):
    draft = portal.last(CourseProblem).draft
    return {path: portal.services.blobs.read(blob) for path, blob in draft.items()}


def keys_of(portal, instructor):
    return manifest_of(instructor, portal.course.editor_url(portal.last(CourseProblem).slug))


def test_a_drop_makes_nothing_until_it_is_confirmed_and_students_get_no_secret(
    portal, instructor, student
):
    form = Confirming(instructor, FOLDERS["as on Hadoop"].files | {"sample.txt": "a b\n"})
    assert portal.count(CourseProblem) == 1
    form.send({"action": "publish"})
    portal.work()
    edit = portal.course.editor_url("count-words")
    assert "Published as version 1" in instructor.get(edit).text
    assert len(keys_of(portal, instructor)["seed"]) == 32
    instructor.post(f"{edit}/open", action="practice")
    page = soup(student.get(portal.course.problem_url("count-words")))
    package = student.get(page.select_one("a[href*=package], a[href*='.zip']")["href"])
    with zipfile.ZipFile(io.BytesIO(package.content)) as archive:
        contents = b"".join(map(archive.read, archive.namelist()))
    assert b"a\t1" in contents
    assert b"zebu" not in contents
    assert b"groupby" not in contents


def test_a_folder_a_zip_and_loose_files_give_the_same_draft(portal, instructor):
    files = as_bytes(BASIC | SCRIPTS)
    data = {name: files[name] for name in ("sample.txt", "hidden.txt")}
    drops = [
        under("hw", files),
        files,
        {"hw.zip": zipped(under("hw", files) | {"__MACOSX/hw/._mapper.py": b"\0"})},
        {"README.md": README, **SCRIPTS, "data.zip": zipped(under("data", data))},
    ]
    drafts = []
    for each in drops:
        confirm = f"{portal.course.url}/new-problem/confirm"
        PageForm(instructor, drop(instructor, each), confirm).send({"action": "draft"})
        drafts.append(
            draft_of(portal) | {"problem.toml": keys_of(portal, instructor) | {"seed": ""}}
        )
    assert portal.count(CourseProblem) == 5
    assert all(each == drafts[0] for each in drafts)


def test_a_folder_with_a_manifest_is_imported_as_it_is(portal, instructor):
    files = PACKAGE | {"extra.zip": zipped({"a": "b"}), "target/kept.txt": b"x"}
    assert drop(instructor, under("hw", files)).url.path.endswith("/mine/edit/statement")
    assert draft_of(portal) == files


def test_the_page_says_what_each_file_became_and_each_can_be_changed(portal, instructor):
    files = BASIC | SCRIPTS | {"hw.pdf": PDF, "starter/mapper.py": "pass\n", "grades.csv": "a\n"}
    form = Confirming(instructor, files | {"Old.class": b"\0"})
    assert all(words in form.page.text for words in ("Starter code", "Old.class"))
    assert len(form.tag.select(".file-row")) == len(files)
    form.send(
        {"action": "draft", "title": "Mine", "visible": "hidden", "imports": "sys, itertools"}
        | form.row("hw.pdf", use="picture")
        | form.row("grades.csv", use="input", group="third")
        | form.row("reducer.py", name="reduce.py")
        | form.row("starter/mapper.py", use="solution", group="stub")
    )
    keys = keys_of(portal, instructor)
    visible = {each["name"]: each["visible"] for each in keys["dataset"]}
    assert visible == {"hidden": True, "sample": False, "third": False}
    assert keys["stage"] == [{"mapper": "mapper.py", "reducer": "reduce.py"}]
    assert (keys["title"], keys["rules"]["imports"]) == ("Mine", ["sys", "itertools"])
    draft = draft_of(portal)
    assert draft["statement.md"].endswith(b"[hw (PDF)](pictures/hw.pdf)\n")
    assert draft["solutions/accepted/stub/mapper.py"] == b"pass\n"


@pytest.mark.parametrize(
    ("path", "choices", "words"),
    [
        ("grades.csv", {"use": "input"}, "Name the dataset of"),
        ("grades.csv", {"use": "statement"}, "are both the statement"),
        ("grades.csv", {"use": "picture"}, "is no picture"),
        ("grades.csv", {"use": "side_file", "group": "none"}, "is in no dataset"),
        ("sample.txt", {"use": "expected", "group": "hidden"}, "both the expected output"),
        ("reducer.py", {"name": "mapper.py"}, "has the name of another file"),
        ("reducer.py", {"name": "../../up.py"}, "a plain name"),
    ],
)
def test_a_choice_that_cannot_be_met_is_refused_and_kept(path, choices, words, portal, instructor):
    form = Confirming(instructor, BASIC | SCRIPTS | {"grades.csv": "a\n", "hidden.out": "b\n"})
    typed = {"title": "Typed"} | form.row(path, **choices)
    refused = form.send(typed | {"action": "publish"})
    assert refused.status_code == 422
    assert words in said(refused, "alert")
    assert {name: form.on(refused)[name] for name in typed} == typed
    assert portal.count(CourseProblem) == 1


def test_what_was_cut_comes_back_only_when_asked_for(portal, instructor):
    files = BASIC | SCRIPTS | {"README.md": README + "\n## Hidden tests\n\nMARKER\n"}
    Confirming(instructor, files).send({"action": "draft"})
    assert b"MARKER" not in draft_of(portal)["statement.md"]
    Confirming(instructor, files).send({"action": "draft", "uncut": "on"})
    assert b"MARKER" in draft_of(portal)["statement.md"]


def test_arguments_are_guessed_and_can_be_typed(portal, instructor):
    form = Confirming(instructor, FOLDERS["Spark in Java, printing"].files)
    assert form["arguments"] == "{input} {k}"
    form.send({"action": "draft", "arguments": "{input} 10"})
    assert keys_of(portal, instructor)["program"] == {"args": ["{input}", "10"], "answer": "stdout"}


@pytest.mark.parametrize(
    ("files", "words"), [(BASIC, "not complete"), (SCRIPTS | {"sample.txt": "a\n"}, "is empty")]
)
def test_an_unfinished_drop_stays_a_draft_and_says_so(files, words, portal, instructor):
    answer = Confirming(instructor, files).send({"action": "publish"})
    assert words in said(answer, "status")
    assert (portal.count(CourseProblem), portal.count(ProblemVersion)) == (2, 1)


def test_a_ticket_serves_only_its_session_and_only_while_the_files_last(portal, instructor):
    form = Confirming(instructor, BASIC | SCRIPTS)
    assert heading(instructor.get(str(form.page.url))) == "Is this what you meant?"
    assert heading(portal.visitor("admin").get(str(form.page.url))) == "New problem"
    blobs = portal.services.blobs
    blobs.location(blobs.put(README.encode())).unlink()
    assert "no longer waiting" in said(form.send({"action": "draft"}), "status")
    assert portal.count(CourseProblem) == 1


def test_hundreds_of_files_still_make_a_form_that_can_be_sent(portal, instructor):
    tests = {f"tests/{n}/{name}.txt": "a\n" for n in range(180) for name in ("input", "output")}
    form = Confirming(instructor, {"hw.zip": zipped(BASIC | SCRIPTS | tests)})
    assert form.send({"action": "draft"}).status_code == 200
    assert len(keys_of(portal, instructor)["dataset"]) == 50


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"hw.tar.gz": tarred({"a.txt": b"a"})}, "not a zip"),
        ({"../up.txt": "a"}, "leads outside"),
        ({"hw/A.class": "a"}, "only what tools made"),
        ({"hw/problem.toml": "title = "}, "not valid TOML"),
    ],
)
def test_what_is_no_problem_is_refused(files, words, portal, instructor):
    refused = drop(instructor, files)
    assert refused.status_code == 422
    assert words in refused.text
