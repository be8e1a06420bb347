"""A course in the middle of a term, and everything that it tells people about marks."""

import csv
import io
import sqlite3
from contextlib import closing

from openpyxl import load_workbook
from sqlalchemy import select

from core.course.markbook import Markbook
from core.course.participation import Participation
from core.db.assignments import Assignment
from core.db.notices import Mail
from core.db.people import User
from core.db.work import Lane
from portal.web.filters import points
from tests.support.api import api_of
from tests.support.assignments import assign, in_days
from tests.support.authoring import redraft, verify_and_publish
from tests.support.factories import make_student
from tests.support.pages import soup
from tests.support.scripts import ODD
from tests.support.similarity import first_pair
from tests.support.teams import put_in_team

DATASETS = {"sample": "1\n", "hidden": "2\n"}
TEAMS = {"student": "Red", "classmate": "Blue", "ana": "Red", "ben": "Blue"}


class Term:
    """Four students in two teams. Two have submitted, a day late, and are a confirmed case."""

    def __init__(self, portal):
        self.portal = portal
        self.services = portal.services
        self.ids = {name: portal.user_id(name) for name in ("student", "classmate")}
        self.ids |= {name: make_student(portal, name).id for name in ("ana", "ben")}
        self.instructor = instructor = portal.visitor("instructor")
        self.students = {name: portal.visitor(name) for name in self.ids}
        self.apis = {name: api_of(portal, name)[0] for name in self.ids}
        redraft(portal, DATASETS)
        verify_and_publish(portal, instructor)
        assignment = assign(instructor, team_size="4", due_at=in_days(-0.5), late_percent="20")
        self.assignment = assignment
        for name, team in TEAMS.items():
            put_in_team(instructor, assignment, team, name)
        self.first_submissions = {
            TEAMS[name]: self.students[name].hand_in("copy", ODD)
            for name in ("student", "classmate")
        }
        instructor.post(assignment.item.similarity_url)
        portal.work(Lane.SAMPLE, Lane.LARGE, Lane.REGRADE)
        self.pair_url = first_pair(portal, assignment)
        assert instructor.post(self.pair_url, ruling="confirmed", note="x").status_code == 200
        portal.change(User, wants_mail=True)
        self._saved = sqlite3.connect(":memory:")
        with closing(sqlite3.connect(self.services.settings.database_file)) as live:
            live.backup(self._saved)

    def start_again(self):
        """Puts the database back as it was when the term was built."""
        with closing(sqlite3.connect(self.services.settings.database_file)) as live:
            self._saved.backup(live)

    def close(self):
        self._saved.close()

    def marks(self):
        """Everybody's marks as pages write them, by name, with the total under "total"."""
        with self.services.session() as db:
            book = Markbook(db, Participation(db, db.get(Assignment, self.assignment.id)))
            found = {name: book.marks(user_id)[0].points for name, user_id in self.ids.items()}
            return {name: points(each) for name, each in (found | {"total": book.out_of()}).items()}

    def take_mails(self):
        """Removes the queued mails, and returns them by the name of their reader."""
        with self.services.session.begin() as db:
            mails = db.scalars(select(Mail)).all()
            for mail in mails:
                db.delete(mail)
        by_name = {mail.address.split("@")[0]: mail for mail in mails}
        assert len(by_name) == len(mails)
        return by_name

    def exported(self, name):
        """The marks that a file gives, by student. An empty cell is left out."""
        path = f"{self.portal.course.url}/export/{name}?assignment={self.assignment.id}"
        content = self.instructor.get(path).content
        if name.endswith(".xlsx"):
            header, *rows = load_workbook(io.BytesIO(content)).active.values
        else:
            header, *rows = csv.reader(io.StringIO(content.decode("utf-8-sig")))
        cells = {str(row[0]).split("@")[0]: row[header.index("A1")] for row in rows}
        return {
            who: points(float(cells[who])) for who in self.ids if cells.get(who) not in ("", None)
        }

    def gradebook(self):
        """The totals that the gradebook shows, by student."""
        rows = soup(self.instructor.get(f"{self.portal.course.url}/gradebook")).select("tbody tr")
        return {row.a.get_text(): row.select("td")[-1].get_text().split()[-1] for row in rows}
