"""Setting a Java problem in the editor, and giving a dataset a folder as an input."""

import pytest

from core.db.grading import CourseProblem
from tests.support.authoring import Forms, manifest_of, save
from tests.support.java_uploads import main_class
from tests.support.pages import said, soup


@pytest.fixture
def edit(portal, instructor):
    instructor.post(f"{portal.course.url}/new-problem", title="Top", source="kind:java")
    return portal.course.editor_url("top")


def upload(instructor, edit, section, form, files, **changes):
    """Sends files with a form of the editor, as it was drawn but for these changes."""
    path = f"{edit}/{form}"
    fields = Forms(instructor.get(f"{edit}/{section}")).by_action[path]
    field = "files" if "files" in fields else "file"
    del fields[field]
    return instructor.post(
        path, files=[(field, each) for each in files.items()], **fields | changes
    )


def refusal(response):
    assert response.status_code == 422
    return said(response, "alert")


def paths_of(portal):
    return sorted(set(portal.first(CourseProblem, slug="top").draft) - {"problem.toml"})


def test_the_program_and_a_datasets_values_are_saved_as_keys(instructor, edit):
    assert "Shebang" not in soup(instructor.get(f"{edit}/rules")).select_one("main").text
    typed = {"args": "{input} {k} {output}/", "answer": "{output}/2", "libraries": "a:b:1, a:c:2"}
    save(instructor, "rules", edit=edit, **{f"program.{key}": typed[key] for key in typed})
    upload(instructor, edit, "datasets", "datasets", {"a.txt": b"a"}, purpose="input")
    save(instructor, "datasets", "datasets/0", edit, values="k=10")

    manifest = manifest_of(instructor, edit)
    assert manifest["program"] == {
        "args": ["{input}", "{k}", "{output}/"],
        "answer": "{output}/2",
        "libraries": ["a:b:1", "a:c:2"],
    }
    assert manifest["dataset"][0]["values"] == {"k": "10"}
    refused = save(instructor, "datasets", "datasets/0", edit, values="10")
    assert "NAME=VALUE" in refusal(refused)


def test_a_solution_names_its_main_and_replaces_the_whole_program(portal, instructor, edit):
    def add(files, **changes):
        return upload(
            instructor, edit, "solutions", "solutions", files, verdict="accepted", **changes
        )

    two = {"A.java": main_class("A"), "B.java": main_class("B")}
    assert "Which main class is to be run: A or B?" in refusal(add(two))
    add(two, main="B")
    folder = "solutions/accepted/reference"
    assert paths_of(portal) == [f"{folder}/B.java", f"{folder}/META-INF/MANIFEST.MF"]
    add({"C.java": main_class("C")}, name="reference")
    assert paths_of(portal) == [f"{folder}/C.java"]


def test_several_files_are_one_input_that_is_replaced_and_removed_whole(portal, instructor, edit):
    parts = {"part-0": b"a", "part 1": b"b", "_SUCCESS": b"", ".part-0.crc": b"c"}
    page = upload(instructor, edit, "datasets", "datasets", parts, purpose="input")
    assert "a folder of 2 files" in page.text
    assert manifest_of(instructor, edit)["dataset"][0]["input"] == "data/sample/input"
    assert paths_of(portal) == ["data/sample/input/part-0", "data/sample/input/part_1"]

    refused = upload(instructor, edit, "datasets", "datasets/0/files", parts, purpose="expected")
    assert "Only an input can be several" in refusal(refused)
    others = {"x": b"", "y": b""}
    upload(instructor, edit, "datasets", "datasets/0/files", others, purpose="replace:input")
    folder = manifest_of(instructor, edit)["dataset"][0]["input"]
    assert paths_of(portal) == [f"{folder}/x", f"{folder}/y"]

    save(instructor, "datasets", "datasets/remove", edit)
    assert paths_of(portal) == []
    assert "input" not in manifest_of(instructor, edit)["dataset"][0]

    upload(instructor, edit, "datasets", "datasets/0/files", parts, purpose="input")
    assert len(paths_of(portal)) == 2
    save(instructor, "datasets", "datasets/0", edit, action="remove")
    assert paths_of(portal) == []
