"""An upload that looks like a slip waits for a yes, which keeps its time."""

from datetime import timedelta

import pytest

from core.db.assignments import Assignment
from core.db.base import now
from core.db.grading import Submission, Upload
from portal.submissions import intake
from tests.support.api import api_of, submit_by_api
from tests.support.factories import (
    make_assignment,
    make_item,
    make_problem,
    make_submission,
    make_team,
)
from tests.support.forms import PageForm
from tests.support.java_uploads import main_class, starter
from tests.support.own_work import graded, texts
from tests.support.pages import heading, soup
from tests.support.scripts import DISTINCT, UNCLEAR, WRONG
from tests.support.visitor import submission_at

QUESTION = "Submit these files anyway?"
ONE_FILE = dict.fromkeys(DISTINCT, DISTINCT["reducer.py"])


def upload(visitor, files, problem=None):
    """Sends files with the form of the problem's page."""
    url = (problem or visitor.database.problem).url
    form = PageForm(visitor, url, f"{url}/submit")
    return form.send(files=[("files", each) for each in files.items()])


def answer(visitor, question, typed=()):
    return PageForm(visitor, question, question.url.path).send(typed)


def warned(page):
    assert heading(page) == QUESTION
    return " ".join(each.get_text() for each in soup(page).select(".upload-warning"))


def sent_before(portal, **terms):
    """Makes an assignment in which DISTINCT has been graded, and returns that submission."""
    item = make_item(portal, make_assignment(portal, **terms))
    return graded(portal, item)


def pass_the_deadline(portal, minutes):
    """Lets time pass since the waiting upload, which came a second before closing."""
    uploaded_at = now() - timedelta(minutes=minutes)
    closed_at = uploaded_at + timedelta(seconds=1)
    portal.change(Upload, created_at=uploaded_at)
    portal.change(Assignment, due_at=closed_at, closes_at=closed_at)
    return uploaded_at


def test_identical_files_warn_before_they_cost_an_attempt(either_portal):
    portal, student = either_portal, either_portal.visitor("student")
    earlier = sent_before(portal, attempt_limit=2)
    renamed = {f"my_{name}": content for name, content in DISTINCT.items()}
    question = upload(student, renamed)
    assert f"the very same files that you sent as #{earlier.id} (Accepted)" in warned(question)
    assert "It would use your last attempt." in question.text
    assert "1 attempt left" in student.get(portal.problem.url).text

    form = PageForm(student, question, question.url.path)
    first, second = (submission_at(form.send()) for _ in range(2))
    assert first == second
    assert portal.ids(Submission) == [earlier.id, first.id]
    assert portal.get(Submission, first.id).names["mapper.py"] == "my_mapper.py"


@pytest.mark.parametrize(("minutes", "is_taken"), [(5, True), (16, False)])
def test_a_warning_makes_nobody_late_who_answers_in_time(minutes, is_taken, portal, student):
    sent_before(portal)
    question = upload(student, DISTINCT)
    uploaded_at = pass_the_deadline(portal, minutes)
    reply = answer(student, question)
    if is_taken:
        assert portal.get(Submission, submission_at(reply).id).created_at == uploaded_at
    else:
        assert (reply.status_code, portal.count(Submission)) == (409, 1)
        assert "This assignment closed on" in reply.text


@pytest.mark.parametrize("later_one", [ONE_FILE, UNCLEAR, WRONG])
def test_nobody_picks_among_waiting_uploads_after_closing(later_one, portal, student):
    make_item(portal, make_assignment(portal))
    first = upload(student, dict.fromkeys(DISTINCT, DISTINCT["mapper.py"]))
    upload(student, later_one)
    closed_at = now()
    portal.change(Assignment, due_at=closed_at, closes_at=closed_at)
    assert "You have uploaded again since" in student.get(first.url.path).text
    count = portal.count(Submission)
    reply = answer(student, first)
    assert (reply.status_code, portal.count(Submission)) == (409, count)


def test_a_program_cannot_pick_either_and_its_last_upload_is_on_time(either_portal):
    portal = either_portal
    make_item(portal, make_assignment(portal))
    api, _ = api_of(portal, "student")

    def send(role, **fields):
        files = dict.fromkeys(DISTINCT, DISTINCT[role])
        key = {"Idempotency-Key": role}
        return submit_by_api(api, portal.problem, files, data=fields, headers=key).json()

    assert all(send(role, warn="true")["warnings"] for role in ("mapper.py", "reducer.py"))
    portal.change(Assignment, due_at=now())
    assert send("mapper.py")["standing"]["days_late"] == 1
    assert send("reducer.py")["standing"]["days_late"] == 0  # a late upload overtakes none


def test_the_course_page_leads_back_to_an_upload_that_waits(portal, student):
    def next_step():
        return texts(student.get(portal.course.url), ".next-step")[0]

    make_item(portal, make_assignment(portal))
    question = upload(student, ONE_FILE)
    assert "is not submitted: it waits for your answer" in next_step()
    button = soup(student.get(portal.course.url)).select_one(".next-step .button")
    assert button["href"].startswith(question.url.path)
    submission_at(upload(student, DISTINCT))
    assert "waits for your answer" not in next_step()


def test_a_program_whose_retry_meets_its_first_try_is_warned_again(portal, monkeypatch):
    api, _ = api_of(portal, "student")
    options = {"data": {"warn": "true"}, "headers": {"Idempotency-Key": "one"}}
    first = submit_by_api(api, portal.problem, ONE_FILE, **options)
    looks = iter([lambda *_: None, intake.first_answer])  # the first had not been committed
    monkeypatch.setattr(intake, "first_answer", lambda *arguments: next(looks)(*arguments))
    second = submit_by_api(api, portal.problem, ONE_FILE, **options)
    assert (second.status_code, second.json()) == (409, first.json())


def test_a_teammates_files_warn_and_a_classmates_do_not(portal, student):
    item = make_item(portal, make_assignment(portal, team_size=2))
    graded(portal, item, "classmate")
    submission_at(upload(student, DISTINCT))
    ids = [portal.user_id("student"), portal.user_id("classmate")]
    team = make_team(portal, item.assignment, "Pair", ids)
    make_submission(portal, ids[1], item, team, scripts=WRONG)
    assert "files that classmate sent as" in warned(upload(student, WRONG))


def test_a_warning_tells_of_no_withheld_result(portal, student):
    item = make_item(portal, make_assignment(portal, hidden_results="withheld"))
    graded(portal, item, failed=["hidden"])
    assert "(Accepted on visible data)" in warned(upload(student, DISTINCT))


def test_a_repeat_that_is_free_or_needed_is_not_held_back(portal, student):
    assert submission_at(upload(student, DISTINCT)) != submission_at(upload(student, DISTINCT))
    item = make_item(portal, make_assignment(portal))
    portal.give_up(make_submission(portal, portal.user_id("student"), item, scripts=DISTINCT))
    submission_at(upload(student, DISTINCT))


def test_one_file_chosen_for_two_roles_warns_before_it_costs_an_attempt(portal, student):
    make_item(portal, make_assignment(portal, attempt_limit=3))
    roles = upload(student, UNCLEAR)
    question = answer(student, roles, {"mapper.py": "a.py", "reducer.py": "a.py"})
    assert "a.py is chosen for mapper.py and reducer.py alike" in warned(question)
    assert portal.count(Submission) == 0
    submission = submission_at(answer(student, question))
    assert set(portal.get(Submission, submission.id).names.values()) == {"a.py"}


def test_a_copy_under_another_roles_name_warns_too(portal, student):
    assert "mapper.py and reducer.py have the very same content" in warned(
        upload(student, ONE_FILE)
    )


def test_a_program_keeps_its_chosen_main_class_through_the_warning(portal, student):
    problem = make_problem(portal, "words", starter())
    make_item(portal, make_assignment(portal), problem)
    files = {"One.java": main_class("One"), "Two.java": main_class("Two")}

    def run(main):
        return answer(student, upload(student, files, problem), {"main": main})

    first, other = submission_at(run("Two")), submission_at(run("One"))
    question = run("Two")
    assert f"sent as #{first.id}" in warned(question)
    again = submission_at(answer(student, question))
    scripts = [portal.get(Submission, each.id).scripts for each in (first, again, other)]
    assert scripts[0] == scripts[1] != scripts[2]


def test_an_upload_too_large_to_keep_whole_is_warned_of_all_the_same(portal, student, monkeypatch):
    earlier = sent_before(portal)
    monkeypatch.setattr(intake, "MAX_KEPT_FOR_CHOOSING", 1000)
    question = upload(student, DISTINCT | {"spare.py": b"#" * 2000})
    assert "the very same files" in warned(question)
    again = submission_at(answer(student, question))
    assert portal.get(Submission, again.id).scripts == portal.get(Submission, earlier.id).scripts


def test_a_client_that_does_not_ask_is_never_warned(portal, student):
    sent_before(portal)
    api, _ = api_of(portal, "student")
    for files in (DISTINCT, ONE_FILE):
        assert submit_by_api(api, portal.problem, files).status_code == 201
        student.hand_in("copy", files)
    assert portal.count(Upload) == 0


def test_a_client_that_asks_is_warned_and_keeps_its_time(portal):
    earlier = sent_before(portal)
    api, _ = api_of(portal, "student")

    def send(files, **fields):
        key = {"Idempotency-Key": "one"}
        return submit_by_api(api, portal.problem, files, data=fields, headers=key)

    for _ in range(2):  # as when the first answer is lost
        reply = send(DISTINCT, warn="true")
        (warning,) = reply.json()["warnings"]
        assert (reply.status_code, warning["code"]) == (409, "same-files")
        assert (warning["submission"], portal.count(Submission)) == (earlier.id, 1)

    uploaded_at = pass_the_deadline(portal, 5)
    assert "closed on" in send(WRONG).json()["detail"]  # other files get no time from it
    taken = send(DISTINCT, left_out="notes.pdf").json()
    assert portal.get(Submission, taken["id"]).created_at == uploaded_at
    assert (taken["ignored"], taken["standing"]["days_late"]) == (["notes.pdf"], 0)
    assert send(DISTINCT).json()["id"] == taken["id"]
