import io
import re
import zipfile
from datetime import UTC, datetime, timedelta

import pytest
from openpyxl import load_workbook
from sqlalchemy.exc import IntegrityError

from core.db.assignments import Regrade, TeamInvitation, TeamPlace
from core.db.base import now
from core.db.grading import Run, Submission
from core.db.work import Lane
from tests.support.api import api_of
from tests.support.assignments import assign, edit_assignment, extend, in_days, set_uploaded_at
from tests.support.factories import make_student
from tests.support.marks import exported, marks
from tests.support.pages import heading
from tests.support.problems import copy_scripts
from tests.support.scripts import FAILS_HIDDEN, REJECTED, RIGHT, WRONG
from tests.support.teams import team_up
from tests.support.waiting import at_once
from worker.tasks import grade_run as runs


def test_lateness_is_the_same_on_every_page_and_export(portal, instructor, student):
    instructor.post(f"{portal.course.url}/settings", title="One", time_zone="America/New_York")
    assignment = assign(instructor, due_at="2026-10-31T20:00", late_percent="10")
    submission = student.hand_in("copy", RIGHT)
    set_uploaded_at(portal, submission, datetime(2026, 11, 2, 0, 30, tzinfo=UTC))  # 19:30 there
    portal.work()
    for visitor, path in (
        (student, submission.url),
        (student, assignment.url),
        (instructor, f"{portal.course.url}/gradebook?show=late"),
        (instructor, portal.course.student_url(portal.user_id("student"))),
    ):
        assert "1 day late, 10% off" in visitor.get(path).text
    assert marks(instructor, "A1: copy, days late")["student"] == "1"
    assert {
        exported(instructor, f"{name}.csv")[-1]["A1"] for name in ("marks", "canvas", "moodle")
    } == {"9"}


def test_a_student_sees_the_terms_before_uploading(portal, instructor, student):
    assignment = assign(
        instructor, due_at=in_days(-1.5), late_percent="10", attempt_limit="3", team_size="2"
    )
    team_up(instructor, assignment)
    page = student.get(portal.problem.url).text
    for words in (
        "UTC+08:00 (Asia/Shanghai)",
        "2 days late, which takes 20% off",
        "3 attempts left",
        "extension covers you all",
    ):
        assert words in page


@pytest.mark.parametrize(
    ("terms", "status"),
    [
        ({"opens_at": in_days(1)}, 404),
        ({"opens_at": ""}, 404),
        ({"closes_at": in_days(-1)}, 409),
        (
            {
                "start-0": in_days(-3),
                "end-0": in_days(-2),
                "start-1": in_days(1),
                "end-1": in_days(2),
            },
            409,
        ),
        ({"start-0": in_days(-1), "end-0": in_days(1)}, 200),
    ],
)
def test_uploads_are_taken_only_while_it_is_open(terms, status, instructor, student):
    assign(instructor, **terms)
    assert student.submit("copy", RIGHT).status_code == status


def test_one_members_extension_covers_the_team_and_never_works_against_it(
    portal, instructor, student
):
    terms = {"team_size": "2", "late_percent": "50", "closes_at": in_days(-1)}
    assignment = assign(instructor, due_at=in_days(-1), **terms)
    team_up(instructor, assignment)
    extend(instructor, assignment, portal.user_id("classmate"), in_days(1))
    submission = student.hand_in("copy", RIGHT)
    portal.work()
    assert marks(instructor) == {"student": "10", "classmate": "10"}
    assert portal.visitor("classmate").get(submission.url).status_code == 200
    set_uploaded_at(portal, submission, now() + timedelta(days=1.5))
    edit_assignment(instructor, assignment, **terms | {"due_at": in_days(2), "closes_at": ""})
    assert marks(instructor) == {"student": "10", "classmate": "10"}


@pytest.mark.parametrize(("counts", "mark"), [("best", "10"), ("last", "4")])
def test_which_submission_counts(counts, mark, portal, instructor, student):
    assignment = assign(instructor, counts=counts)
    for scripts in (RIGHT, FAILS_HIDDEN, REJECTED):
        student.submit("copy", scripts)
    portal.work()
    assert marks(instructor)["student"] == mark
    with zipfile.ZipFile(
        io.BytesIO(instructor.get(f"{assignment.url}/submissions.zip").content)
    ) as archive:
        (mapper,) = [
            archive.read(name) for name in archive.namelist() if name.endswith("mapper.py")
        ]
    assert mapper == (RIGHT if counts == "best" else FAILS_HIDDEN)["mapper.py"]


def test_rejections_and_our_faults_cost_no_attempt(portal, instructor, student):
    assign(instructor, attempt_limit="1")
    student.submit("copy", REJECTED)
    portal.work()
    failed = student.hand_in("copy", RIGHT)
    portal.give_up(failed)
    assert marks(instructor)["student"] == ""
    assert [student.submit("copy", WRONG).status_code for _ in range(2)] == [200, 409]
    assert student.post(f"{failed.url}/retry").status_code == 409


def test_a_cool_down(instructor, student):
    assign(instructor, cool_down_minutes="5")
    student.submit("copy", RIGHT)
    assert "You can submit again after" in student.submit("copy", RIGHT).text


def test_ten_uploads_against_a_teams_last_attempt_admit_one(either_portal):
    instructor = either_portal.visitor("instructor")
    assignment = assign(instructor, attempt_limit="1", team_size="2")
    team_up(instructor, assignment)
    members = [either_portal.visitor(who) for who in ("student", "classmate")] * 5
    assert (
        at_once([lambda who=who: who.submit("copy", RIGHT) for who in members]) == [200] + [409] * 9
    )
    assert either_portal.count(Submission) == 1


def test_ten_joins_for_one_place_admit_one(either_portal):
    assignment = assign(
        either_portal.visitor("instructor"), team_size="2", students_form_teams="on"
    )
    either_portal.visitor("student").post(assignment.own_team_url, action="create", name="Pair")
    team = either_portal.team("Pair")
    for n in range(9):
        user = make_student(either_portal, f"s{n}")
        either_portal.add(TeamInvitation(team_id=team.id, user_id=user.id))
    invited = [either_portal.visitor(f"s{n}") for n in range(9)]
    joins = [
        lambda who=who: who.post(assignment.own_team_url, action="accept", team=team.id)
        for who in invited
    ]
    assert at_once([*joins, joins[0]]) == [200] + [422] * 9  # the first clicks twice
    assert either_portal.count(TeamPlace) == 2
    # The database itself holds the limit, whatever the application does.
    with pytest.raises(IntegrityError), either_portal.services.session.begin() as db:
        db.add(
            TeamPlace(
                assignment_id=assignment.id,
                team_size=2,
                team_id=team.id,
                number=2,
                user_id=either_portal.user_id("classmate"),
            )
        )
    refused = either_portal.visitor("instructor").post(
        assignment.edit_url, title="A1", team_size="1"
    )
    assert "Some teams are larger" in refused.text


def test_teams_are_joined_by_invitation_and_freeze_once_work_is_in(portal, instructor, student):
    assignment = assign(instructor, team_size="2", students_form_teams="on")
    classmate, path = portal.visitor("classmate"), assignment.own_team_url
    student.post(path, action="create", name="Pair")
    assert classmate.post(path, action="accept", team=portal.team("Pair").id).status_code == 422
    assert classmate.post(path, action="create", name="Pair").status_code == 422
    student.post(path, action="invite", who="Classmate@example.edu")
    assert (
        "Your team: Pair" in classmate.post(path, action="accept", team=portal.team("Pair").id).text
    )
    student.submit("copy", RIGHT)
    assert classmate.post(path, action="leave").status_code == 422


def test_until_release_two_hidden_outcomes_look_the_same(portal, instructor, student, monkeypatch):
    assignment = assign(
        instructor, hidden_results="after_closing", closes_at=in_days(1), has_leaderboard="on"
    )
    api, _ = api_of(portal, "student")
    while_hidden_runs, real_grade = [], runs.grade

    def spying(problem, scripts, engine, data, progress, so_far):
        def spy(dataset, report):
            progress(dataset, report)
            if dataset.name == "hidden":
                while_hidden_runs.append(api.get(first.api_url).json())

        return real_grade(problem, scripts, engine, data, spy, so_far)

    monkeypatch.setattr(runs, "grade", spying)
    first = student.hand_in("copy", FAILS_HIDDEN)
    portal.work()
    assert while_hidden_runs[0] == api.get(first.api_url).json()
    second = student.hand_in("copy", RIGHT)
    portal.work()
    for each_submission in (first, second):
        reply = api.get(each_submission.api_url).json()
        page = student.get(each_submission.url)
        assert (reply["verdict"], [each["name"] for each in reply["datasets"]]) == (
            "accepted",
            ["sample"],
        )
        assert (heading(page), "4 of 4 points" in page.text) == ("Accepted on visible data", True)
    for path in (
        portal.course.url,
        f"{portal.course.url}/submissions",
        portal.problem.url,
        assignment.url,
    ):
        assert "Wrong answer" not in student.get(path).text
    assert "</a> counts" not in student.get(assignment.url).text
    assert marks(instructor)["student"] == "10"

    edit_assignment(instructor, assignment, hidden_results="after_closing", closes_at=in_days(-1))
    assert heading(student.get(first.url)) == "Wrong answer"
    extend(instructor, assignment, portal.user_id("student"), in_days(1))
    assert heading(student.get(first.url)) == "Accepted on visible data"


def test_the_leaderboard_names_nobody(portal, instructor, student):
    assignment = assign(instructor, has_leaderboard="on")
    for visitor in (student, portal.visitor("classmate"), instructor):
        visitor.submit("copy", RIGHT)
    portal.work()
    page = student.get(assignment.url).text
    assert len(re.findall(r"<span>\d\. \w+ \w+ \d+", page)) == 2
    assert (page.count("(you)"), "classmate" in page) == (1, False)


def test_limit_verdicts_in_a_row_warn_and_then_pause_until_staff_lift_it(
    portal, instructor, student
):
    assignment = assign(instructor, pause_after="2", pause_minutes="30")
    for expected in ("you are paused for 30 minutes", "paused until"):
        student.submit("copy", copy_scripts("kept = bytearray(1 << 30)"))
        portal.work()
        assert expected in student.get(portal.problem.url).text
    assert student.submit("copy", RIGHT).status_code == 409
    portal.visitor("assistant").post(assignment.lift_url(portal.user_id("student")))
    assert student.submit("copy", RIGHT).status_code == 200


def test_a_regrade_changes_marks_only_when_confirmed_and_spares_overrides(either_portal):
    portal, instructor = either_portal, either_portal.visitor("instructor")
    assignment = assign(instructor)
    for who in ("student", "classmate"):
        portal.visitor(who).submit("copy", FAILS_HIDDEN)
    portal.work()
    instructor.post(
        assignment.item.override_url(portal.user_id("classmate")),
        points="-5",
        reason="x",
        bonus="on",
    )
    portal.republish("copy", {"secret.txt": b"fair\n"})
    regrade, waiting = assignment.item.regrade_url, portal.services.queue.length(Lane.SAMPLE)
    for _ in range(2):
        assert "0 of 2 done" in instructor.post(regrade, which="all").text
    assert portal.services.queue.length(Lane.SAMPLE) == waiting  # live submissions are not held up
    seen = f"{portal.last(Regrade).id}.2.2"
    assert instructor.post(f"{regrade}/settle", action="apply", seen=seen).status_code == 409
    portal.work()
    assert marks(instructor) == {"student": "4", "classmate": "-5"}
    assert re.findall(r'class="number[ a-z]*">(\d+)', instructor.get(regrade).text) == ["4", "10"]
    instructor.post(f"{regrade}/settle", action="apply", seen=seen)
    assert marks(instructor) == {"student": "10", "classmate": "-5"}
    assert portal.first(Run).verdict == "wrong_answer"
    log = portal.visitor("admin").get("/admin/audit?topic=marks").text
    assert "Marks moved in A1, copy: student (student@example.edu) from 4 to 10" in log
    assert "in A1, copy to -5" in log


def test_a_discarded_regrade_changes_nothing(portal, instructor, student):
    assignment = assign(instructor)
    submission = student.hand_in("copy", FAILS_HIDDEN)
    portal.work()
    portal.republish("copy", {"secret.txt": b"fair\n"})
    instructor.post(assignment.item.regrade_url, submission=submission.id)
    portal.work()
    assert [run.verdict for run in portal.runs_of(submission)] == ["wrong_answer", "accepted"]
    instructor.post(f"{assignment.item.regrade_url}/settle", action="discard")
    regrade = portal.last(Regrade)
    assert regrade.settled_at is not None
    assert not regrade.is_applied
    assert marks(instructor)["student"] == "4"


def test_names_stay_text_in_every_export_and_marks_stay_numbers(portal, instructor):
    names = ["+1", "-1+1", "=1+1", "@A1"]
    for number, name in enumerate(names):
        instructor.post(f"{portal.course.url}/people", name=name, email=f"f{number}@example.edu")
    assignment = assign(instructor, title="=A1")
    instructor.post(
        assignment.item.override_url(portal.user_id("student")), points="-5", reason="x", bonus="on"
    )
    assert list(marks(instructor, "'=A1").items())[:4] == [(f"'{name}", "") for name in names]
    assert marks(instructor, "'=A1")["student"] == "-5"
    sheet = load_workbook(
        io.BytesIO(instructor.get(f"{portal.course.url}/export/marks.xlsx").content)
    ).active
    assert [(cell.value, cell.data_type) for cell in sheet["A"][1:5]] == [
        (name, "s") for name in names
    ]
    assert sheet.cell(sheet.max_row, sheet.max_column).value == -5


def test_disabling_an_account_ends_its_sessions_and_tokens(portal, student):
    api, admin = api_of(portal, "student")[0], portal.visitor("admin")
    admin.post(f"/admin/accounts/{portal.user_id('student')}", name="student", is_disabled="on")
    admin.post(f"/admin/accounts/{portal.user_id('student')}", name="student")
    assert (heading(student.get("/")), api.get("/api/v1/problems").status_code) == ("Sign in", 401)
    assert admin.post(f"/admin/accounts/{portal.user_id('admin')}", name="admin").status_code == 422
