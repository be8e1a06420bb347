"""The package of a problem that students download."""

import io
import zipfile

import pytest

from problems.loader import load_folder
from tests.support.factories import make_problem
from tests.support.problems import (
    COPY,
    SAMPLE,
    bundled,
    copy_problem,
    grade_with,
    write_files,
)


def downloaded(portal, slug, folder):
    portal.work()
    content = portal.visitor("student").get(f"{portal.course.problem_url(slug)}/package").content
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return write_files(folder, {name: archive.read(name) for name in archive.namelist()}) / slug


@pytest.mark.parametrize("slug", ["movielens-favourites", "pagerank"])
def test_a_downloaded_problem_grades_offline_and_holds_nothing_secret(
    slug, portal, tmp_path, local
):
    make_problem(portal, slug, bundled(slug))
    offline = load_folder(downloaded(portal, slug, tmp_path / "download"))
    assert offline.files
    assert [name for name in offline.files if name.endswith(".py") or "hidden" in name] == []
    assert [each.name for each in offline.manifest.dataset] == ["sample", "large"]
    assert offline.manifest.seed == ""
    assert (
        grade_with(offline.with_only(["sample"]), bundled(slug).reference, local).verdict
        == "accepted"
    )


def test_a_supplied_script_is_not_in_the_download(portal, tmp_path):
    tables = '[[stage]]\nmapper = "m.py"\nreducer = "r.py"\nsupplied = ["r.py"]\n' + SAMPLE
    files = {"solutions/accepted/reference/r.py": COPY}
    make_problem(portal, "ours", copy_problem(tmp_path / "ours", files=files, tables=tables))
    folder = downloaded(portal, "ours", tmp_path / "download")
    assert sorted(path.name for path in folder.rglob("*.*")) == ["expected.txt", "in.txt"]
