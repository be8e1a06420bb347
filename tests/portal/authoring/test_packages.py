"""Importing and exporting a problem as a zip."""

import html
import io
import random
import re
import zipfile

import pytest
import tomlkit

from core.db.grading import CourseProblem
from problems.kinds.table import STARTERS
from problems.loader import bundled_slugs, load_folder
from tests.support.authoring import PACKAGE, import_package, manifest_of, redraft, save
from tests.support.pages import heading, said
from tests.support.problems import bundled, copy_scripts
from tests.support.zips import zipped


def exported(instructor, edit, **query):
    with zipfile.ZipFile(
        io.BytesIO(instructor.get(f"{edit}/export", params=query).content)
    ) as zip_:
        return {name.partition("/")[2]: zip_.read(name) for name in zip_.namelist()}


def test_a_package_survives_the_round_trip_and_is_graded(portal, instructor):
    junk = {"__MACOSX/hw/._in.txt": b"", "hw/.DS_Store": b""}
    import_package(instructor, {f"hw/{name}": text for name, text in PACKAGE.items()} | junk)
    edit = portal.course.editor_url("mine")
    assert exported(instructor, edit) == PACKAGE
    instructor.post(f"{edit}/verify", action="publish")
    portal.work()
    assert exported(instructor, edit, version=1) == PACKAGE
    student = portal.visitor("student")
    submission = student.hand_in("mine", copy_scripts())
    portal.work()
    assert heading(student.get(submission.url)) == "Accepted"


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (
            {"problem.toml": PACKAGE["problem.toml"] + b"visable = 1"},
            "dataset[1].visable: unknown key",
        ),
        ({"../up": b""}, "leads outside"),
    ],
)
def test_a_broken_package_names_its_fault_and_changes_nothing(change, words, portal, instructor):
    before = exported(instructor, portal.problem.editor_url)
    for path in (f"{portal.course.url}/new-problem/import", f"{portal.problem.editor_url}/import"):
        response = import_package(instructor, PACKAGE | change, path)
        assert response.status_code == 422
        assert words in html.unescape(response.text)
    assert exported(instructor, portal.problem.editor_url) == before
    assert portal.count(CourseProblem) == 1


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"in.txt": "a".encode("utf-16")}, "is saved as UTF-16"),
        ({"in.txt": zipped({"a": ""})}, "is compressed, or a spreadsheet"),
        ({"statement.md": b"caf\xe9"}, "is not UTF-8"),
    ],
)
def test_a_package_with_a_faulty_file_is_a_draft_that_names_the_fault(
    change, words, portal, instructor
):
    import_package(instructor, PACKAGE | change)
    edit = portal.course.editor_url("mine")
    assert words in instructor.get(edit).text
    assert instructor.post(f"{edit}/verify", action="publish").status_code == 422


def unfinished_draft(chance):
    """Makes a draft of any kind, with some of its tables and some of its files missing."""
    files = load_folder(chance.choice(list(STARTERS.values()))).files
    draft = {path: file.read_bytes() for path, file in files.items() if chance.random() < 0.6}
    manifest = tomlkit.parse(files["problem.toml"].read_text())
    for key in [key for key in manifest if key not in ("kind", "title") and chance.random() < 0.4]:
        del manifest[key]
    odd = ["data/\u00e9t\u00e9 1.txt", ".hidden", "solutions/stray.py", "old/problem.toml", "a.zip"]
    draft |= {path: chance.randbytes(chance.randrange(3)) for path in chance.sample(odd, 2)}
    return draft | {"problem.toml": manifest.as_string().encode()}


def test_any_unfinished_draft_makes_the_round_trip_unchanged(portal, instructor):
    edit = portal.problem.editor_url
    incomplete = 0
    for seed in range(10):
        files = unfinished_draft(random.Random(seed))
        draft = {path: portal.services.blobs.put(content) for path, content in files.items()}
        portal.change(CourseProblem, {"id": portal.problem.id}, draft=draft)
        export = {"file": ("copy.zip", instructor.get(f"{edit}/export").content)}
        page = instructor.post(f"{portal.course.url}/new-problem/import", files=export)
        assert portal.count(CourseProblem) == seed + 2
        assert portal.last(CourseProblem).draft == draft
        incomplete += "not complete" in said(page, "status")
        redraft(portal, {"other": "a"})
        asked = instructor.post(f"{edit}/import", files=export)
        instructor.post(asked.url.path, ticket=asked.url.params["ticket"])
        assert portal.first(CourseProblem).draft == draft
    assert incomplete >= 5


@pytest.mark.parametrize("slug", bundled_slugs())
def test_a_copy_has_its_own_seed_and_saving_its_forms_changes_nothing(slug, portal, instructor):
    instructor.post(f"{portal.course.url}/new-problem", title="Mine", source=f"bundled:{slug}")
    edit = portal.course.editor_url("mine")
    original = bundled(slug).manifest
    before = exported(instructor, edit)
    assert re.fullmatch(r"[0-9a-f]{32}", manifest_of(instructor, edit)["seed"])
    forms = [("statement", None), ("rules", None), ("files", "manifest")]
    forms += [("stages", f"stages/{n}") for n in range(len(getattr(original, "stage", ())))]
    forms += [("datasets", f"datasets/{n}") for n in range(len(original.dataset))]
    for section, action in forms:
        saved = save(instructor, section, action, edit)
        assert saved.status_code == 200
        assert said(saved, "status")
    assert exported(instructor, edit) == before
    assert instructor.get(f"{edit}/preview").status_code == 200
