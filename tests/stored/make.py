"""Stores a small invented term as `tests/stored/REVISION/`, for later migrations to open.

Run `python -m tests.stored.make` once for each new migration. Never change an earlier folder.
"""

import shutil
import tempfile
from contextlib import closing
from pathlib import Path

from core.db.assignments import Assignment, HiddenResults
from core.db.connect import migrate, revision_of
from core.db.marking import Comment, SecondLook
from core.db.rubrics import Marking
from core.db.work import Lane
from core.db.written_reports import HeldReport, ReportFormat, WrittenReport
from core.storage.backup import write_backup
from sandbox.streaming.local.engine import LocalEngine
from tests.support.accounts import hand_password
from tests.support.assignments import assign
from tests.support.authoring import PACKAGE, import_package
from tests.support.marking import ClassToMark
from tests.support.portal import open_portal
from tests.support.rosters import import_roster
from tests.support.rubrics import make_rubric, part, release
from tests.support.scripts import FAILS_HIDDEN, ODD, UNCLEAR, WRONG
from tests.support.similarity import first_pair
from tests.support.visitor import PASSWORD
from tests.support.written_reports import ask_for_report, send_report


def play_term(portal):
    people = ("instructor", "student", "classmate", "admin")
    instructor, student, classmate, admin = map(portal.visitor, people)
    import_roster(instructor, "Name,ID,Email,Section\nJosé Müller,00123,jose@example.edu,A")
    instructor.post(f"{portal.course.url}/people/invite")
    instructor.post(f"{portal.course.url}/announcements", text="This course is **invented**.")
    terms = {"team_size": "2", "students_form_teams": "on", "late_percent": "10"}
    assignment = assign(instructor, due_at="2021-01-01T12:00", **terms)
    student.post(assignment.own_team_url, action="create", name="Owls")
    student.post(assignment.own_team_url, action="invite", who="00123")
    for who in ("student", "classmate"):
        own = assignment.student_url(portal.user_id(who))
        instructor.post(f"{own}/extension", due_at="2199-01-01T12:00", reason="Invented")
    instructor.post(f"{own}/lift")
    instructor.post(assignment.item.override_url(portal.user_id("jose")), points="2.5", reason="x")
    student.post("/account/tokens", name="Laptop")
    student.post("/account/mail", wants_mail="on")
    for scripts in (WRONG, FAILS_HIDDEN, UNCLEAR, ODD):
        student.submit("copy", scripts)
    classmate.submit("copy", ODD)
    instructor.post(
        f"{assignment.item.similarity_url}/archives",
        files=[("files", ("m.py", b"print(1)"))],
        title="2025",
    )
    instructor.post(assignment.item.similarity_url)
    import_package(instructor, PACKAGE | {"out.txt": b"not the answer"})
    instructor.post(f"{portal.course.editor_url('mine')}/verify")
    instructor.post(assignment.item.regrade_url, submission=portal.submissions()[1].id)
    portal.work(*set(Lane) - {Lane.MAIL})
    instructor.post(first_pair(portal, assignment), ruling="confirmed", note="Invented")
    instructor.post(
        f"{first_pair(portal, assignment)}/penalty",
        percent="25",
        **{f"user:{portal.user_id('classmate')}": "on"},
    )
    mark_by_hand(portal, assignment.item, instructor, student)
    hand_password(portal, instructor, portal.user_id("jose"), PASSWORD)
    portal.visitor().post("/forgot", email="student@example.edu")
    admin.post("/admin/queues/pause", lane="mail", action="pause")
    files = WRONG | {"notes.pdf": b"%PDF", "spare.py": b"1"}
    parts = [("files", each) for each in files.items()]
    classmate.post(f"{portal.problem.url}/submit", files=parts, idempotency_key="invented")
    classmate.submit("copy", {"notes.pdf": b"%PDF"})
    return instructor.get(f"{portal.course.url}/export/marks.csv").content


def mark_by_hand(portal, item, instructor, student):
    """Leaves a released marking of code and a report, with a comment and an open request."""
    ask_for_report(portal, item)
    send_report(student, item)
    late = {"name": "late.md", "format": ReportFormat.MARKDOWN, "size": 4}
    blob = portal.services.blobs.put(b"Late")
    portal.add(HeldReport(item_id=item.id, user_id=portal.user_id("classmate"), blob=blob, **late))
    design = part("Design", 5, ("No combiner", -1))
    marked = ClassToMark(portal, item, make_rubric(portal, item, design))
    marked.comment(instructor, "student", "Why copy each row?")
    marked.mark(instructor, "student", "No combiner", remark="Invented")
    marked.next_for(instructor)
    portal.change(Assignment, hidden_results=HiddenResults.RELEASED)
    release(portal, item)
    student.post(marked.feedback_url, reason="It needs none.")
    instructor.post(f"{portal.course.editor_url('mine')}/statement", title="Mine", markdown="New")
    for table in (WrittenReport, Comment, Marking, SecondLook):
        assert portal.count(table), table


def create_real_schema(services):
    """Makes the tables exactly as a real portal has them, since they are kept for good."""
    migrate(services.database)


def main():
    mail = {"smtp_url": "smtp://mail.invalid", "mail_from": "a@example.edu"}
    settings = mail | {"public_url": "http://example.edu"}
    with tempfile.TemporaryDirectory() as name, closing(LocalEngine()) as engine:
        with open_portal(Path(name), engine, create_real_schema, **settings) as portal:
            marks = play_term(portal)
            with portal.services.database.connect() as connection:
                folder = Path(__file__).with_name(revision_of(connection))
            folder.mkdir()
            (folder / "marks.csv").write_bytes(marks)
            write_backup(portal.services, folder / "backup.zip")
        shutil.rmtree(Path(name, "data/run"))
        shutil.make_archive(folder / "data", "zip", Path(name, "data"))


if __name__ == "__main__":
    main()
