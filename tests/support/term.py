"""A course in the middle of a term, and everything that it tells people about marks."""

import csv
import io
import re
import sqlite3
from contextlib import closing

from openpyxl import load_workbook
from sqlalchemy import select, update

from core.course.markbook import Markbook
from core.course.participation import Participation
from core.db.assignments import Assignment
from core.db.notices import Mail
from core.db.people import User
from core.db.work import Lane
from portal.web.filters import points
from tests.portal.test_api import api_of
from tests.portal.test_similarity import ODD, REPORT
from tests.support.course import ASSIGNMENT, CLASSMATE, STUDENT, assign, in_days
from tests.support.forms import soup
from tests.support.marks import add_students, redraft, verify_and_publish

DATASETS = {"sample": "1\n", "hidden": "2\n"}
TEAMS = {"student": "Red", "classmate": "Blue", "ana": "Red", "ben": "Blue"}


class Term:
    """Four students in two teams. Two have submitted, a day late, and are a confirmed case."""

    def __init__(self, portal):
        self.portal, self.services = portal, portal.services
        self.ids = {"student": STUDENT, "classmate": CLASSMATE} | add_students(portal, "ana", "ben")
        self.instructor = instructor = portal.visitor("instructor")
        self.students = {name: portal.visitor(name) for name in self.ids}
        self.apis = {name: api_of(portal, name)[0] for name in self.ids}
        redraft(portal, DATASETS)
        verify_and_publish(portal, instructor)
        assign(instructor, team_size="4", due_at=in_days(-0.5), late_percent="20")
        for name, team in TEAMS.items():
            instructor.post(f"{ASSIGNMENT}/teams", who=f"{name}@example.edu", name=team)
        for name in ("student", "classmate"):
            self.students[name].submit("copy", ODD)
        instructor.post(REPORT)
        portal.work(Lane.SAMPLE, Lane.LARGE, Lane.REGRADE)
        assert instructor.post(f"{REPORT}/pairs/1", ruling="confirmed", note="x").status_code == 200
        with self.services.session.begin() as db:
            db.execute(update(User).values(wants_mail=True))
        self._saved = sqlite3.connect(":memory:")
        with closing(sqlite3.connect(self.services.settings.database_file)) as live:
            live.backup(self._saved)

    def start_again(self):
        with closing(sqlite3.connect(self.services.settings.database_file)) as live:
            self._saved.backup(live)

    def close(self):
        self._saved.close()

    def marks(self):
        """Everybody's, by name and as pages write them, with the total under "total"."""
        with self.services.session() as db:
            book = Markbook(db, Participation(db, db.get(Assignment, 1)))
            found = {name: book.marks(user_id)[0].points for name, user_id in self.ids.items()}
            return {name: points(each) for name, each in (found | {"total": book.out_of()}).items()}

    def take_mails(self):
        """The mails since the last call, by the name of their reader."""
        with self.services.session.begin() as db:
            mails = db.scalars(select(Mail)).all()
            for mail in mails:
                db.delete(mail)
        by_name = {mail.address.split("@")[0]: mail for mail in mails}
        assert len(by_name) == len(mails)
        return by_name

    def exported(self, name):
        """The marks that a file gives, by student. An empty cell is left out."""
        content = self.instructor.get(f"/courses/1/export/{name}?assignment=1").content
        if name.endswith(".xlsx"):
            header, *rows = load_workbook(io.BytesIO(content)).active.values
        else:
            header, *rows = csv.reader(io.StringIO(content.decode("utf-8-sig")))
        cells = {str(row[0]).split("@")[0]: row[header.index("A1")] for row in rows}
        return {
            who: points(float(cells[who])) for who in self.ids if cells.get(who) not in ("", None)
        }

    def gradebook(self):
        rows = soup(self.instructor.get("/courses/1/gradebook")).select("tbody tr")
        return {row.a.get_text(): row.select("td")[-1].get_text().split()[-1] for row in rows}


def without_keys(response):
    """A page without the keys of its forms, which differ each time that it is drawn."""
    return re.sub(r'<input type="hidden"[^>]*>', "", response.text)
