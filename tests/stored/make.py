"""Stores a small invented term as `tests/stored/REVISION/`, for later migrations to open.

Run `python -m tests.stored.make` once for each new migration. Never change an earlier folder.
"""

import shutil
import tempfile
from contextlib import closing
from pathlib import Path

from core.db.connect import revision_of
from core.db.work import Lane
from core.storage.backup import write_backup
from sandbox.streaming.local.engine import LocalEngine
from tests.portal.test_authoring import PACKAGE, import_package
from tests.portal.test_roster import import_roster
from tests.portal.test_similarity import ODD, REPORT
from tests.support.accounts import hand_password
from tests.support.course import ASSIGNMENT, FAILS_HIDDEN, WRONG, assign
from tests.support.portal import open_portal
from tests.support.server import PASSWORD


def play_term(portal):
    people = ("instructor", "student", "classmate", "admin")
    instructor, student, classmate, admin = map(portal.visitor, people)
    import_roster(instructor, "Name,ID,Email,Section\nJosé Müller,00123,jose@example.edu,A")
    instructor.post("/courses/1/people/invite")
    instructor.post("/courses/1/announcements", text="This course is **invented**.")
    terms = {"team_size": "2", "students_form_teams": "on", "late_percent": "10"}
    assign(instructor, due_at="2021-01-01T12:00", **terms)
    student.post(f"{ASSIGNMENT}/team", action="create", name="Owls")
    student.post(f"{ASSIGNMENT}/team", action="invite", who="00123")
    for number in (1, 2):
        own = f"/courses/1/students/{number}/assignments/1"
        instructor.post(f"{own}/extension", due_at="2199-01-01T12:00", reason="Invented")
    instructor.post(f"{own}/lift")
    instructor.post(
        "/courses/1/students/7/assignments/1/items/1/override", points="2.5", reason="x"
    )
    student.post("/account/tokens", name="Laptop")
    student.post("/account/mail", wants_mail="on")
    for scripts in (WRONG, FAILS_HIDDEN, {"a.py": b"1", "b.py": b"2"}, ODD):
        student.submit("copy", scripts)
    classmate.submit("copy", ODD)
    instructor.post(f"{REPORT}/archives", files=[("files", ("m.py", b"print(1)"))], title="2025")
    instructor.post(REPORT)
    import_package(instructor, PACKAGE | {"out.txt": b"not the answer"})
    instructor.post("/courses/1/problems/mine/edit/verify")
    instructor.post(f"{ASSIGNMENT}/items/1/regrade", submission="2")
    portal.work(*set(Lane) - {Lane.MAIL})
    instructor.post(f"{REPORT}/pairs/1", ruling="confirmed", note="Invented")
    instructor.post(f"{REPORT}/pairs/1/penalty", percent="25", **{"user:2": "on"})
    hand_password(portal, instructor, 1, 7, PASSWORD)
    portal.visitor().post("/forgot", email="student@example.edu")
    admin.post("/admin/queues/pause", lane="mail", action="pause")
    files = WRONG | {"notes.pdf": b"%PDF", "spare.py": b"1"}
    parts = [("files", each) for each in files.items()]
    classmate.post("/courses/1/problems/copy/submit", files=parts, idempotency_key="invented")
    classmate.submit("copy", {"notes.pdf": b"%PDF"})
    return instructor.get("/courses/1/export/marks.csv").content


def main():
    mail = {"smtp_url": "smtp://mail.invalid", "mail_from": "a@example.edu"}
    with tempfile.TemporaryDirectory() as name, closing(LocalEngine()) as engine:
        with open_portal(Path(name), engine, public_url="http://example.edu", **mail) as portal:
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
