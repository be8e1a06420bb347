import io
import re
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from openpyxl import load_workbook
from sqlalchemy import func, select
from sqlalchemy.exc import IntegrityError

from core.db.assignments import TeamInvitation, TeamPlace
from core.db.base import now
from core.db.grading import Run, Submission
from core.db.people import CourseRole, Membership, User
from core.db.work import Lane
from tests.portal.test_api import api_of
from tests.support.course import (
    ASSIGNMENT,
    CLASSMATE,
    FAILS_HIDDEN,
    REJECTED,
    RIGHT,
    STUDENT,
    WRONG,
    assign,
    exported,
    in_days,
    marks,
    set_uploaded_at,
)
from tests.support.portal import password_hash
from tests.support.problems import copy_scripts
from tests.support.server import heading
from worker.runtime.leases import RETRY_WAITS, Lease, claim
from worker.tasks import grade_run as runs

PROBLEM = "/courses/1/problems/copy"
EDIT = f"{ASSIGNMENT}/edit"


def extend(instructor, user, due):
    path = f"/courses/1/students/{user}/assignments/1/extension"
    assert instructor.post(path, due_at=due, reason="ill").status_code == 200


def team_up(instructor):
    for who in ("student", "classmate"):
        instructor.post(f"{ASSIGNMENT}/teams", who=f"{who}@example.edu", name="=Pair")


def test_lateness_is_the_same_on_every_page_and_export(portal, instructor, student):
    instructor.post("/courses/1/settings", title="One", time_zone="America/New_York")
    assign(instructor, due_at="2026-10-31T20:00", late_percent="10")
    student.submit("copy", RIGHT)
    set_uploaded_at(portal.services, 1, datetime(2026, 11, 2, 0, 30, tzinfo=UTC))  # 19:30 there
    portal.work()
    for visitor, path in (
        (student, "/submissions/1"),
        (student, ASSIGNMENT),
        (instructor, "/courses/1/gradebook?show=late"),
        (instructor, "/courses/1/students/1"),
    ):
        assert "1 day late, 10% off" in visitor.get(path).text
    assert marks(instructor, "A1: copy, days late")["student"] == "1"
    assert {
        exported(instructor, f"{name}.csv")[-1]["A1"] for name in ("marks", "canvas", "moodle")
    } == {"9"}


def test_a_student_sees_the_terms_before_uploading(instructor, student):
    assign(instructor, due_at=in_days(-1.5), late_percent="10", attempt_limit="3", team_size="2")
    team_up(instructor)
    page = student.get(PROBLEM).text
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
    assign(instructor, due_at=in_days(-1), **terms)
    team_up(instructor)
    extend(instructor, CLASSMATE, in_days(1))
    student.submit("copy", RIGHT)
    portal.work()
    assert marks(instructor) == {"student": "10", "classmate": "10"}
    assert portal.visitor("classmate").get("/submissions/1").status_code == 200
    set_uploaded_at(portal.services, 1, now() + timedelta(days=1.5))
    assign(instructor, EDIT, **terms | {"due_at": in_days(2), "closes_at": ""})
    assert marks(instructor) == {"student": "10", "classmate": "10"}


@pytest.mark.parametrize(("counts", "mark"), [("best", "10"), ("last", "4")])
def test_which_submission_counts(counts, mark, portal, instructor, student):
    assign(instructor, counts=counts)
    for scripts in (RIGHT, FAILS_HIDDEN, REJECTED):
        student.submit("copy", scripts)
    portal.work()
    assert marks(instructor)["student"] == mark
    with zipfile.ZipFile(
        io.BytesIO(instructor.get(f"{ASSIGNMENT}/submissions.zip").content)
    ) as archive:
        (mapper,) = [
            archive.read(name) for name in archive.namelist() if name.endswith("mapper.py")
        ]
    assert mapper == (RIGHT if counts == "best" else FAILS_HIDDEN)["mapper.py"]


def test_rejections_and_our_faults_cost_no_attempt(portal, instructor, student):
    assign(instructor, attempt_limit="1")
    student.submit("copy", REJECTED)
    portal.work()
    student.submit("copy", RIGHT)
    lease = claim(portal.services, Run, 2, Lane.SAMPLE)
    Lease(portal.services, Run, 2, lease.attempt, len(RETRY_WAITS)).fault("The disk is full.")
    assert marks(instructor)["student"] == ""
    assert [student.submit("copy", WRONG).status_code for _ in range(2)] == [200, 409]
    assert student.post("/submissions/2/retry").status_code == 409


def test_a_cool_down(instructor, student):
    assign(instructor, cool_down_minutes="5")
    student.submit("copy", RIGHT)
    assert "You can submit again after" in student.submit("copy", RIGHT).text


def at_once(actions):
    barrier = threading.Barrier(len(actions))

    def run(action):
        barrier.wait()
        return action().status_code

    with ThreadPoolExecutor(len(actions)) as pool:
        return sorted(pool.map(run, actions))


def count(portal, table):
    with portal.services.session() as db:
        return db.scalar(select(func.count(table.id)))


def test_ten_uploads_against_a_teams_last_attempt_admit_one(either_portal):
    instructor = either_portal.visitor("instructor")
    assign(instructor, attempt_limit="1", team_size="2")
    team_up(instructor)
    members = [either_portal.visitor(who) for who in ("student", "classmate")] * 5
    assert (
        at_once([lambda who=who: who.submit("copy", RIGHT) for who in members]) == [200] + [409] * 9
    )
    assert count(either_portal, Submission) == 1


def test_ten_joins_for_one_place_admit_one(either_portal):
    assign(either_portal.visitor("instructor"), team_size="2", students_form_teams="on")
    either_portal.visitor("student").post(f"{ASSIGNMENT}/team", action="create", name="Pair")
    with either_portal.services.session.begin() as db:
        for n in range(9):
            user = User(name=f"s{n}", email=f"s{n}@example.edu", password_hash=password_hash())
            db.add_all(
                [
                    Membership(course_id=1, user=user, role=CourseRole.STUDENT),
                    TeamInvitation(team_id=1, user=user),
                ]
            )
    invited = [either_portal.visitor(f"s{n}") for n in range(9)]
    joins = [
        lambda who=who: who.post(f"{ASSIGNMENT}/team", action="accept", team="1") for who in invited
    ]
    assert at_once([*joins, joins[0]]) == [200] + [422] * 9  # the first clicks twice
    assert count(either_portal, TeamPlace) == 2
    # The database itself holds the limit, whatever the application does.
    with pytest.raises(IntegrityError), either_portal.services.session.begin() as db:
        db.add(TeamPlace(assignment_id=1, team_size=2, team_id=1, number=2, user_id=CLASSMATE))
    refused = either_portal.visitor("instructor").post(EDIT, title="A1", team_size="1")
    assert "Some teams are larger" in refused.text


def test_teams_are_joined_by_invitation_and_freeze_once_work_is_in(portal, instructor, student):
    assign(instructor, team_size="2", students_form_teams="on")
    classmate, path = portal.visitor("classmate"), f"{ASSIGNMENT}/team"
    student.post(path, action="create", name="Pair")
    assert classmate.post(path, action="accept", team="1").status_code == 422
    assert classmate.post(path, action="create", name="Pair").status_code == 422
    student.post(path, action="invite", who="Classmate@example.edu")
    assert "Your team: Pair" in classmate.post(path, action="accept", team="1").text
    student.submit("copy", RIGHT)
    assert classmate.post(path, action="leave").status_code == 422


def test_until_release_two_hidden_outcomes_look_the_same(portal, instructor, student, monkeypatch):
    assign(instructor, hidden_results="after_closing", closes_at=in_days(1), has_leaderboard="on")
    api, _ = api_of(portal, "student")
    while_hidden_runs, real_grade = [], runs.grade

    def spying(problem, scripts, engine, data, progress, so_far):
        def spy(dataset, report):
            progress(dataset, report)
            if dataset.name == "hidden":
                while_hidden_runs.append(api.get("/api/v1/submissions/1").json())

        return real_grade(problem, scripts, engine, data, spy, so_far)

    monkeypatch.setattr(runs, "grade", spying)
    student.submit("copy", FAILS_HIDDEN)
    portal.work()
    assert while_hidden_runs[0] == api.get("/api/v1/submissions/1").json()
    student.submit("copy", RIGHT)
    portal.work()
    for number in (1, 2):
        reply, page = (
            api.get(f"/api/v1/submissions/{number}").json(),
            student.get(f"/submissions/{number}"),
        )
        assert (reply["verdict"], [each["name"] for each in reply["datasets"]]) == (
            "accepted",
            ["sample"],
        )
        assert (heading(page), "4 of 4 points" in page.text) == ("Accepted on visible data", True)
    for path in ("/courses/1", "/courses/1/submissions", PROBLEM, ASSIGNMENT):
        assert "Wrong answer" not in student.get(path).text
    assert "</a> counts" not in student.get(ASSIGNMENT).text
    assert marks(instructor)["student"] == "10"

    assign(instructor, EDIT, hidden_results="after_closing", closes_at=in_days(-1))
    assert heading(student.get("/submissions/1")) == "Wrong answer"
    extend(instructor, STUDENT, in_days(1))
    assert heading(student.get("/submissions/1")) == "Accepted on visible data"


def test_the_leaderboard_names_nobody(portal, instructor, student):
    assign(instructor, has_leaderboard="on")
    for visitor in (student, portal.visitor("classmate"), instructor):
        visitor.submit("copy", RIGHT)
    portal.work()
    page = student.get(ASSIGNMENT).text
    assert len(re.findall(r"<span>\d\. \w+ \w+ \d+", page)) == 2
    assert (page.count("(you)"), "classmate" in page) == (1, False)


def test_limit_verdicts_in_a_row_warn_and_then_pause_until_staff_lift_it(
    portal, instructor, student
):
    assign(instructor, pause_after="2", pause_minutes="30")
    for expected in ("you are paused for 30 minutes", "paused until"):
        student.submit("copy", copy_scripts("kept = bytearray(1 << 30)"))
        portal.work()
        assert expected in student.get(PROBLEM).text
    assert student.submit("copy", RIGHT).status_code == 409
    portal.visitor("assistant").post("/courses/1/students/1/assignments/1/lift")
    assert student.submit("copy", RIGHT).status_code == 200


def test_a_regrade_changes_marks_only_when_confirmed_and_spares_overrides(either_portal):
    portal, instructor = either_portal, either_portal.visitor("instructor")
    assign(instructor)
    for who in ("student", "classmate"):
        portal.visitor(who).submit("copy", FAILS_HIDDEN)
    portal.work()
    instructor.post(
        f"/courses/1/students/{CLASSMATE}/assignments/1/items/1/override",
        points="-5",
        reason="x",
        bonus="on",
    )
    portal.republish("copy", {"secret.txt": b"fair\n"})
    regrade, waiting = f"{ASSIGNMENT}/items/1/regrade", portal.services.queue.length(Lane.SAMPLE)
    for _ in range(2):
        assert "0 of 2 done" in instructor.post(regrade, which="all").text
    assert portal.services.queue.length(Lane.SAMPLE) == waiting  # live submissions are not held up
    assert instructor.post(f"{regrade}/settle", action="apply", seen="1.2.2").status_code == 409
    portal.work()
    assert marks(instructor) == {"student": "4", "classmate": "-5"}
    assert re.findall(r'class="number[ a-z]*">(\d+)', instructor.get(regrade).text) == ["4", "10"]
    instructor.post(f"{regrade}/settle", action="apply", seen="1.2.2")
    assert marks(instructor) == {"student": "10", "classmate": "-5"}
    assert portal.get(Run, 1).verdict == "wrong_answer"
    log = portal.visitor("admin").get("/admin/audit?topic=marks").text
    assert "Marks moved in A1, copy: student (student@example.edu) from 4 to 10" in log
    assert "in A1, copy to -5" in log


def test_a_discarded_regrade_changes_nothing(portal, instructor, student):
    assign(instructor)
    student.submit("copy", FAILS_HIDDEN)
    portal.work()
    portal.republish("copy", {"secret.txt": b"fair\n"})
    instructor.post(f"{ASSIGNMENT}/items/1/regrade", submission="1")
    portal.work()
    instructor.post(f"{ASSIGNMENT}/items/1/regrade/settle", action="discard")
    assert marks(instructor)["student"] == "4"


def test_names_stay_text_in_every_export_and_marks_stay_numbers(portal, instructor):
    names = ["+1", "-1+1", "=1+1", "@A1"]
    for number, name in enumerate(names):
        instructor.post("/courses/1/people", name=name, email=f"f{number}@example.edu")
    assign(instructor, title="=A1")
    instructor.post(
        "/courses/1/students/1/assignments/1/items/1/override", points="-5", reason="x", bonus="on"
    )
    assert list(marks(instructor, "'=A1").items())[:4] == [(f"'{name}", "") for name in names]
    assert marks(instructor, "'=A1")["student"] == "-5"
    sheet = load_workbook(io.BytesIO(instructor.get("/courses/1/export/marks.xlsx").content)).active
    assert [(cell.value, cell.data_type) for cell in sheet["A"][1:5]] == [
        (name, "s") for name in names
    ]
    assert sheet.cell(sheet.max_row, sheet.max_column).value == -5


def test_disabling_an_account_ends_its_sessions_and_tokens(portal, student):
    api, admin = api_of(portal, "student")[0], portal.visitor("admin")
    admin.post("/admin/accounts/1", name="student", is_disabled="on")
    admin.post("/admin/accounts/1", name="student")
    assert (heading(student.get("/")), api.get("/api/v1/problems").status_code) == ("Sign in", 401)
    assert admin.post("/admin/accounts/6", name="admin").status_code == 422
