"""What the editor stores of the files that it is sent."""

import re

from core.db.grading import CourseProblem
from tests.support.portal import stored_blobs
from tests.support.problems import copy_scripts
from tests.support.refusals import refusal
from tests.support.zips import tarred


def test_the_editors_refused_uploads_are_not_stored(portal, instructor):
    before = stored_blobs(portal)
    file = {"file": ("data.txt", b"refused")}
    scripts = [("files", ("mapper.ipynb", b"{}")), ("files", ("reducer.py", b"refused"))]
    replies = [
        instructor.post(f"{portal.problem.editor_url}/files", files=file, purpose="none"),
        instructor.post(
            f"{portal.problem.editor_url}/datasets", files=file, purpose="input", name="no/name"
        ),
        instructor.post(
            f"{portal.problem.editor_url}/datasets/0/files", files=file, purpose="input", of="stale"
        ),
        instructor.post(
            f"{portal.problem.editor_url}/solutions", files=scripts, verdict="accepted", name="mine"
        ),
    ]
    assert [reply.status_code for reply in replies] == [422, 422, 409, 422]
    assert "mapper.ipynb is a Jupyter notebook" in replies[-1].text
    assert stored_blobs(portal) == before


def test_a_damaged_dataset_is_mended_by_uploading_it_again(portal, instructor):
    blobs = portal.services.blobs
    blob = portal.first(CourseProblem).draft["in.txt"]
    content = blobs.read(blob)
    blobs.location(blob).write_bytes(b"")
    stamp = re.search(
        r'name="of" value="(\w+)"', instructor.get(f"{portal.problem.editor_url}/datasets").text
    )[1]
    file = {"file": ("in.txt", content)}
    assert instructor.post(
        f"{portal.problem.editor_url}/datasets/0/files", file, purpose="replace:input", of=stamp
    ).is_success
    assert blobs.read(blob) == content


def test_a_problem_in_another_kind_of_archive_is_told_so(portal, instructor):
    reply = instructor.post(
        f"{portal.problem.editor_url}/import", files={"file": ("p.zip", b"7z\xbc\xaf\x27\x1c")}
    )
    assert "p.zip is a 7z archive, not a zip" in refusal(reply)


def test_a_solution_in_the_editor_keeps_the_files_that_it_imports(portal, instructor):
    archive = tarred(copy_scripts("import util") | {"util.py": b"", "notes.py": b"1"})
    files = [("files", ("mine.tgz", archive))]
    instructor.post(
        f"{portal.problem.editor_url}/solutions", files=files, verdict="accepted", name="mine"
    )
    own = [path for path in portal.first(CourseProblem).draft if "/mine/" in path]
    assert sorted(path.split("/")[-1] for path in own) == ["mapper.py", "reducer.py", "util.py"]
