"""What a result page says of a submission's part in a mark."""

from tests.support.factories import (
    make_assignment,
    make_graded_run,
    make_item,
    make_submission,
)
from tests.support.pages import soup
from tests.support.rubrics import make_marking, make_rubric, release


def standing(visitor, submission):
    tag = soup(visitor.get(submission.url)).select_one(".standing")
    return tag.get_text() if tag else None


def handed_in(portal, item, failed=(), who="student"):
    submission = make_submission(portal, portal.user_id(who), item)
    make_graded_run(portal, submission, failed)
    return submission


def test_the_result_page_shows_the_points_and_whether_they_count(portal, student, instructor):
    item = make_item(portal, make_assignment(portal))
    best, worse = handed_in(portal, item), handed_in(portal, item, ["hidden"])
    assert "4 of 10 points" in student.get(worse.url).text
    for visitor in (student, instructor):
        assert standing(visitor, best) == "It counts"
        assert standing(visitor, worse) == "It does not count"
    assert "no mark" in standing(instructor, handed_in(portal, item, who="instructor"))


def test_withheld_results_do_not_show_in_which_one_counts(portal, student, instructor):
    item = make_item(portal, make_assignment(portal, hidden_results="withheld"))
    submissions = [handed_in(portal, item, ["hidden"]), handed_in(portal, item)]
    assert standing(instructor, submissions[1]) == "It counts"
    assert [standing(student, each) for each in submissions] == [None, None]


def test_feedback_is_linked_once_released_and_marking_for_staff(portal, student, instructor):
    item = make_item(portal, make_assignment(portal))
    submission = handed_in(portal, item)
    assert "Mark by hand" not in instructor.get(submission.url).text
    make_rubric(portal, item)
    make_marking(portal, item, submission)
    link = soup(instructor.get(submission.url)).find("a", string="Mark by hand")
    assert link["href"].endswith(f"/marking/students/{portal.user_id('student')}")
    assert "feedback" not in student.get(submission.url).text
    release(portal, item)
    link = soup(student.get(submission.url)).find("a", string="Read your feedback")
    assert link["href"].endswith(f"/items/{item.id}/feedback")
