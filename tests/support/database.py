"""Reads and changes a portal's rows directly, each call in a transaction of its own."""

from functools import cached_property

from sqlalchemy import func, select, update

from core.db.assignments import Assignment, Item, Team
from core.db.grading import CourseProblem, Run, Submission
from core.db.people import Course, User
from tests.support.handles import (
    AssignmentHandle,
    CourseHandle,
    ProblemHandle,
    SubmissionHandle,
    TeamHandle,
)


class Database:
    """The rows of one portal. Keyword arguments pick rows by column, and rows come oldest first."""

    def __init__(self, services):
        self.services = services

    def get(self, table, row_id):
        with self.services.session() as db:
            return db.get(table, row_id)

    def all(self, table, **where):
        with self.services.session() as db:
            return db.scalars(select(table).filter_by(**where).order_by(table.id)).all()

    def first(self, table, **where):
        """The oldest row. There must be one."""
        return self.all(table, **where)[0]

    def last(self, table, **where):
        """The newest row. There must be one."""
        return self.all(table, **where)[-1]

    def ids(self, table, **where):
        return [row.id for row in self.all(table, **where)]

    def count(self, table, **where):
        with self.services.session() as db:
            return db.scalar(select(func.count()).select_from(table).filter_by(**where))

    def add(self, *rows):
        """Stores these rows, which have their ids afterwards."""
        with self.services.session.begin() as db:
            db.add_all(rows)

    def change(self, table, where=None, **values):
        """Sets columns of the rows that `where` picks, or of all. There must be such a row."""
        with self.services.session.begin() as db:
            changed = db.execute(update(table).filter_by(**where or {}).values(**values))
            assert changed.rowcount, f"No row of {table.__tablename__} has {where}"

    def execute(self, statement):
        with self.services.session.begin() as db:
            db.execute(statement)

    @cached_property
    def course(self):
        """The first course, in which helpers and factories act unless they are given another."""
        return CourseHandle(self.ids(Course)[0])

    @cached_property
    def other_course(self):
        """The second course, which `outsider` teaches."""
        return CourseHandle(self.ids(Course)[1])

    @cached_property
    def problem(self):
        """The first course's first problem, which is usually `copy`."""
        row = self.first(CourseProblem, course_id=self.course.id)
        return ProblemHandle(self.course, row.id, row.slug)

    def user_id(self, login):
        """The id of the account whose address is LOGIN@example.edu."""
        return self.first(User, email=f"{login}@example.edu").id

    def assignment(self, **where):
        """The first assignment that fits, with the items that it has at this moment."""
        row = self.first(Assignment, **where)
        item_ids = tuple(self.ids(Item, assignment_id=row.id))
        return AssignmentHandle(CourseHandle(row.course_id), row.id, item_ids)

    def team(self, name):
        row = self.first(Team, name=name)
        return TeamHandle(self.assignment(id=row.assignment_id), row.id)

    def submissions(self, **where):
        return [SubmissionHandle(each) for each in self.ids(Submission, **where)]

    def run_of(self, submission):
        """The run that counts for a submission, as it is stored at this moment."""
        return self.first(Run, submission_id=submission.id, is_current=True)

    def runs_of(self, submission):
        """All runs of a submission, with those of retries and regrades."""
        return self.all(Run, submission_id=submission.id)
