"""Publishing and withdrawing a problem."""

import re

from tests.support.authoring import PACKAGE, import_package, save
from tests.support.pages import heading
from tests.support.problems import copy_scripts


def test_editing_makes_a_new_version_and_old_reports_keep_theirs(portal, instructor):
    student = portal.visitor("student")
    edit = portal.course.editor_url("mine")
    import_package(instructor, PACKAGE)
    submissions = {}
    for version in (1, 2):
        save(instructor, "datasets", "datasets/0", edit, name=f"data-{version}")
        instructor.post(f"{edit}/verify")
        portal.work()
        unpublished = student.get(portal.course.problem_url("mine"))
        assert f"data-{version}" not in unpublished.text
        if version == 1:
            assert unpublished.status_code == 404
        else:
            assert "data-1" in unpublished.text
        assert (
            f"Published as version {version}"
            in instructor.post(f"{edit}/verify", action="publish").text
        )
        submissions[version] = student.hand_in("mine", copy_scripts())
    portal.work()
    for version in (1, 2):
        page = student.get(submissions[version].url).text
        assert f"problem version {version}" in page
        assert re.findall(r"<h2>(data-\d)", page) == [f"data-{version}"]


def test_an_older_draft_is_never_published_over_a_newer_one(portal, instructor):
    edit = portal.course.editor_url("mine")
    import_package(instructor, PACKAGE)
    for title in ("Older", "Newer"):
        save(instructor, "statement", edit=edit, title=title)
        instructor.post(f"{edit}/verify", action="publish")
    portal.work()
    assert heading(portal.visitor("student").get(portal.course.problem_url("mine"))) == "Newer"
    assert "Version 1" in instructor.get(edit).text
    assert "Version 2" not in instructor.get(edit).text


def test_a_withdrawn_problem_takes_no_submissions(portal, instructor):
    portal.visitor("student").hand_in("copy", copy_scripts())
    instructor.post(f"{portal.problem.editor_url}/open", action="withdraw")
    assert portal.visitor("student").submit("copy", copy_scripts()).status_code == 404
