"""What a new version of a problem, or its withdrawal, does to marks."""

import pytest

from core.db.grading import ProblemVersion
from tests.support.assignments import assign
from tests.support.authoring import HIDDEN_ROWS, SAMPLE_ROWS, redraft, verify_and_publish
from tests.support.marks import confirm_regrade, marks
from tests.support.pages import own_marks, previewed
from tests.support.scripts import FAILS_HIDDEN, RIGHT

FIRST = {"sample": SAMPLE_ROWS, "hidden": HIDDEN_ROWS}
OUTDATED = "1 submission graded on an earlier version"


def publish(portal, instructor, datasets, **more):
    """Publishes a version with these datasets, and returns the marks that it asked about."""
    earlier = portal.last(ProblemVersion)
    redraft(portal, datasets, **more)
    verify_and_publish(portal, instructor)
    if "waiting for you to publish" not in instructor.get(portal.problem.editor_url).text:
        assert portal.last(ProblemVersion).id != earlier.id
        assert portal.last(ProblemVersion).number == earlier.number + 1
        return []
    preview = instructor.propose(f"{portal.problem.editor_url}/verify", action="publish")
    assert "Published as version" in instructor.confirm(preview).text
    return [(who, before, after) for who, _, before, after in previewed(preview)]


@pytest.fixture
def assignment(portal, instructor, student):
    """An assignment in which the student has 10 of 10, of which 6 are for the hidden dataset."""
    publish(portal, instructor, FIRST)
    assignment = assign(instructor)
    student.hand_in("copy", RIGHT)
    portal.work()
    return assignment


def test_the_worker_leaves_a_version_that_moves_marks_for_a_yes(either_portal):
    portal = either_portal
    instructor = either_portal.visitor("instructor")
    assign(instructor)
    portal.visitor("student").submit("copy", RIGHT)
    redraft(portal, {"sample": SAMPLE_ROWS})
    portal.work()
    instructor.post(f"{portal.problem.editor_url}/verify", action="publish")
    portal.work()
    assert (
        "Verified, and waiting for you to publish it"
        in instructor.get(portal.problem.editor_url).text
    )
    assert marks(instructor)["student"] == "10"

    preview = instructor.propose(f"{portal.problem.editor_url}/verify", action="publish")
    assert previewed(preview) == [
        ("total", "A1, copy", "10", "4"),
        ("student", "A1, copy", "10", "4"),
    ]
    assert "Published as version 2" in instructor.confirm(preview).text
    assert marks(instructor)["student"] == "4"


def test_a_renamed_dataset_keeps_its_points_and_its_passes(assignment, portal, instructor, student):
    for datasets, is_outdated in (
        ({"sample": SAMPLE_ROWS, "secret": HIDDEN_ROWS}, False),
        ({"small": SAMPLE_ROWS, "large": "other rows\n"}, True),  # known only by its place
    ):
        assert publish(portal, instructor, datasets) == []
        assert own_marks(student.get(assignment.url)) == ["10 of 10"]
        assert (OUTDATED in instructor.get(f"{portal.course.url}/gradebook").text) == is_outdated
    assert (
        'name="points:copy:large" type="text" value="6"' in instructor.get(assignment.edit_url).text
    )
    portal.visitor("classmate").submit("copy", RIGHT)
    portal.work()
    assert marks(instructor) == {"student": "10", "classmate": "10"}
    assert instructor.get(assignment.url).text.count('<meter value="2"') == 2


@pytest.mark.usefixtures("assignment")
def test_a_new_dataset_under_a_name_that_was_given_up_inherits_nothing(portal, instructor):
    renamed = {"sample": SAMPLE_ROWS, "secret": HIDDEN_ROWS}
    publish(portal, instructor, renamed)
    assert publish(portal, instructor, renamed | {"hidden": "new\n"}) == [("total", "10", "11")]


@pytest.mark.usefixtures("assignment")
def test_a_dataset_that_is_put_back_has_its_passes_again(portal, instructor):
    publish(portal, instructor, {"sample": SAMPLE_ROWS})
    assert publish(portal, instructor, FIRST) == [("total", "4", "5"), ("student", "4", "5")]


@pytest.mark.usefixtures("assignment")
@pytest.mark.parametrize(
    ("change", "is_outdated"),
    [
        ({"files": {"statement.md": b"In other words."}}, False),
        ({"settings": "[limits]\nmemory_mb = 100"}, True),
    ],
)
def test_only_data_and_rules_make_results_outdated(change, is_outdated, portal, instructor):
    assert publish(portal, instructor, FIRST, **change) == []
    assert (OUTDATED in instructor.get(f"{portal.course.url}/gradebook").text) == is_outdated


def test_staff_are_told_of_marks_from_old_data_and_offered_the_regrade(portal, instructor, student):
    assignment = assign(instructor)
    student.submit("copy", FAILS_HIDDEN)
    portal.work()
    assert publish(portal, instructor, FIRST | {"hidden": "fair\n"}) == []
    portal.visitor("classmate").submit("copy", RIGHT)
    portal.work()
    for path in (portal.problem.editor_url, f"{portal.course.url}/gradebook", assignment.url):
        assert OUTDATED in instructor.get(path).text
    assert (
        "on an earlier version"
        in instructor.get(portal.course.student_url(portal.user_id("student"))).text
    )
    assert "0 of 1 done" in instructor.post(assignment.item.regrade_url, which="outdated").text
    portal.work()
    confirm_regrade(instructor, assignment)
    assert marks(instructor)["student"] == "10"
    assert "earlier version" not in instructor.get(f"{portal.course.url}/gradebook").text


def test_a_withdrawn_problems_marks_stay_on_every_page(assignment, portal, instructor, student):
    (submission,) = portal.submissions()
    instructor.post(f"{portal.problem.editor_url}/open", action="withdraw")
    for path in (portal.course.url, assignment.url, submission.url):
        page = student.get(path)
        assert own_marks(page) == ["10 of 10"]
        assert "withdrawn" in page.text
        assert "/problems/copy" not in page.text
    assert student.submit("copy", RIGHT).status_code == 404
