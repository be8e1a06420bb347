"""Writes, reads and imports class lists."""

import re

from sqlalchemy import select

from core.db.people import Membership
from portal.roster.reading import read_roster
from tests.support.portal import newcomer_id

ASHAS_ADDRESS = "arao@example.edu"
JOSE = ("00123", "José Müller", "jose@example.edu")
TYPED_ROSTER = "Name,ID,Email\nJosé Müller,00123,jose@example.edu\n"
CANVAS_GRADEBOOK = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Word Count (4711)\n,,,,,Manual Posting\n"
    '    Points Possible,,,,,100.00\n"Rao, Asha",1042,00123,arao,Section A,87.50\n'
    '"Student, Test",1099,,a1b2c3,Section A,\n'
)
POLISH_ROSTER = "Name,Email\nŁucja Wiśniewska,lucja@example.edu\n"


def canvas(student_id="00123", login="arao", name="Rao, Asha"):
    """A roster of one student, as Canvas exports it."""
    return f'Student,ID,SIS User ID,SIS Login ID,Section\n"{name}",1042,{student_id},{login},A\n'


def moodle(student_id="", email=ASHAS_ADDRESS, first="Asha", username=""):
    """A roster of one student, as Moodle exports it."""
    header = '"First name","Last name","ID number","Email address",Username'
    return f"{header}\n{first},Rao,{student_id},{email},{username}\n"


def people_in(content):
    """The id, name and address of each student that is read from a roster's bytes."""
    return [(each.id, each.name, each.email) for each in read_roster(content).students.values()]


def import_roster(instructor, text, course=None, **ticks):
    """Previews and imports a roster. Returns the preview's four counts, the first of additions."""
    path = f"{(course or instructor.course).url}/roster"
    page = instructor.post(f"{path}/preview", {"file": ("r.csv", text.encode())}).text
    hidden = dict(re.findall(r'name="(blob|proof)" value="(\w+)"', page))
    assert instructor.post(path, **hidden, **ticks).status_code == 200
    return re.search(r"(\d+) to add, (\d+) to change, (\d+) unchanged and (\d+)", page).groups()


def imported(database):
    """The user id, student id and address of each membership but the usual people's."""
    query = select(Membership).where(Membership.user_id >= newcomer_id(database))
    with database.services.session() as db:
        members = db.scalars(query)
        return sorted((each.user_id, each.student_id or "", each.email or "") for each in members)
