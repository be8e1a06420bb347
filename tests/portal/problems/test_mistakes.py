"""The page on which staff see a class's common mistakes."""

import html
import re

from core.db.grading import Run
from core.db.people import Membership
from portal.problems.mistake_words import SENTENCES
from tests.support.factories import (
    make_assignment,
    make_graded_run,
    make_item,
    make_problem,
    make_student,
    make_submission,
    make_team,
)
from tests.support.pages import soup
from tests.support.problems import (
    copy_problem,
    copy_scripts,
)


def text_of(page):
    return html.unescape(re.sub(r"<[^>]*>", "", page.text))


def test_the_report_and_the_mistakes_page_show_a_look_alike(portal, instructor, tmp_path):
    make_problem(portal, "cold", copy_problem(tmp_path / "cold", rows="Århus\t-2\n"))
    scripts = copy_scripts(reducer="print(input().replace('-', '\\u2212'))")
    submission = portal.visitor("student").hand_in("cold", scripts)
    portal.visitor("classmate").hand_in("cold", scripts)
    portal.work()
    report = text_of(portal.visitor("student").get(submission.url))
    assert "U+2212 (minus sign)" in report
    mistakes = text_of(instructor.get(f"{portal.course.problem_url('cold')}/mistakes"))
    assert SENTENCES["invisible-difference"] in mistakes
    for text in (report, mistakes):
        assert "Århus→<U+2212>2" in text


def listed(page):
    """Each mistake's sentence, with its count of students and how many of them are stuck."""
    return {
        each.select_one(".strong").get_text(): " ".join(
            each.select_one(".share").get_text().split()
        )
        for each in soup(page).select(".mistake")
    }


def invented(portal, user_id, failed=("sample",), codes=(), **where):
    submission = make_submission(portal, user_id, **where)
    run = make_graded_run(portal, submission, failed)
    portal.change(Run, {"id": run.id}, codes=list(codes))
    return submission


def test_mistakes_are_sentences_and_leave_out_staffs_trials(either_portal):
    portal = either_portal
    for who in ("student", "student", "classmate", "admin", "assistant"):
        invented(portal, portal.user_id(who), codes=["extra-output"])
    portal.change(Run, fingerprint="sample:1")
    page = portal.visitor("instructor").get(f"{portal.problem.url}/mistakes")
    assert listed(page) == {
        SENTENCES["extra-output"]: "2 students 2 not yet accepted",
        "The same wrong output on sample.": "2 students 2 not yet accepted",
    }
    assert "2 students submitted" in page.text


def test_a_new_version_keeps_the_earlier_ones_mistakes(portal, instructor):
    invented(portal, portal.user_id("student"), codes=["row-order"])
    portal.republish("copy", {"statement.md": b"Clearer"})
    invented(portal, portal.user_id("classmate"), failed=["hidden"])
    path = f"{portal.problem.url}/mistakes"
    old, new = SENTENCES["row-order"], SENTENCES["hidden-wrong_answer"]
    assert set(listed(instructor.get(path))) == {old, new}
    assert instructor.get(path).text.count("not since version 1") == 1
    assert set(listed(instructor.get(path, params={"version": 1}))) == {old}
    assert set(listed(instructor.get(path, params={"version": 2}))) == {new}
    assert instructor.get(path, params={"version": 3}).status_code == 404


def test_examples_open_each_students_latest_with_the_stuck_first(portal, instructor):
    users = [make_student(portal, f"s{at}").id for at in range(6)]
    invented(portal, users[0])
    latest = [invented(portal, each) for each in users]
    invented(portal, users[5], failed=())
    portal.change(Membership, {"user_id": users[4]}, is_dropped=True)
    page = instructor.get(f"{portal.problem.url}/mistakes")
    assert listed(page) == {SENTENCES["wrong_answer"]: "5 students 4 not yet accepted"}
    *examples, more = soup(page).select(".examples a")
    assert [each["href"] for each in examples] == [latest[at].url for at in (3, 2, 1)]
    everyone = soup(instructor.get(more["href"])).select(".everyone a")
    assert [each["href"] for each in everyone] == [latest[at].url for at in (0, 1, 2, 3, 5)]


def test_a_teammates_accepted_submission_is_theirs_too(portal, instructor):
    assignment = make_assignment(portal, team_size=2)
    pair = [portal.user_id("student"), portal.user_id("classmate")]
    where = {
        "item": make_item(portal, assignment),
        "team": make_team(portal, assignment, "A", pair),
    }
    invented(portal, pair[0], **where)
    invented(portal, pair[1], failed=(), **where)
    page = instructor.get(f"{portal.problem.url}/mistakes")
    assert listed(page) == {SENTENCES["wrong_answer"]: "1 student Accepted by now"}
