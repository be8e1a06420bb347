"""Row locks, on SQLite and on PostgreSQL."""

import pytest
from sqlalchemy import select, text
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import sessionmaker

from core.db import tables  # noqa: F401 - defines the tables
from core.db.assignments import Assignment
from core.db.base import Base
from core.db.connect import connect
from core.db.locks import lock_row, lock_rows
from core.db.people import Course
from core.settings import Settings

only_on_postgresql = pytest.mark.parametrize("session", ["postgresql"], indirect=True)


@pytest.fixture(params=["sqlite", "postgresql"])
def session(request, tmp_path):
    url = request.getfixturevalue("postgres")() if request.param == "postgresql" else None
    engine = connect(Settings(data=tmp_path, database_url=url))
    Base.metadata.create_all(engine)
    yield sessionmaker(engine, expire_on_commit=False)
    engine.dispose()


def add_course(session, title="Big Data"):
    with session.begin() as db:
        course = Course(title=title)
        db.add(course)
    return course


def give_up_waiting_soon(db):
    if db.bind.dialect.name == "sqlite":
        db.execute(text("PRAGMA busy_timeout = 100"))
    else:
        db.execute(text("SET LOCAL lock_timeout = 100"))


def is_locked(session, course):
    with session() as db:
        give_up_waiting_soon(db)
        try:
            assert lock_row(db, Course, course.id)
        except OperationalError as error:
            if "lock" not in str(error.orig):
                raise
            return True
    return False


@pytest.mark.parametrize("ending", ["commit", "rollback"])
def test_a_lock_lasts_until_the_transaction_ends(session, ending):
    course = add_course(session)
    with session() as db:
        assert lock_row(db, Course, course.id)
        assert is_locked(session, course)
        getattr(db, ending)()
        assert not is_locked(session, course)


def test_a_lock_changes_nothing_and_lets_others_read(session):
    course = add_course(session)
    whole_row = select(Course.__table__).filter_by(id=course.id)
    with session.begin() as db, session() as reader:
        before = db.execute(whole_row).one()
        assert lock_row(db, Course, course.id)
        give_up_waiting_soon(reader)
        assert reader.execute(whole_row).one() == before
        assert db.execute(whole_row).one() == before


def test_a_row_that_does_not_exist_is_reported(session):
    course = add_course(session)
    with session() as db:
        assert not lock_row(db, Course, course.id + 1)


def test_every_row_with_the_values_is_locked(session):
    twins = [add_course(session, "Twin"), add_course(session, "Twin")]
    add_course(session, "Other")
    with session() as db:
        assert lock_rows(db, Course, title="Twin") == 2
        assert all(is_locked(session, course) for course in twins)


@only_on_postgresql
def test_other_rows_stay_free(session):
    course, other = add_course(session), add_course(session)
    with session() as db:
        assert lock_row(db, Course, course.id)
        assert not is_locked(session, other)


@only_on_postgresql
def test_a_row_that_refers_to_the_locked_one_can_be_inserted(session):
    course = add_course(session)
    with session() as db:
        assert lock_row(db, Course, course.id)
        with session.begin() as other:
            give_up_waiting_soon(other)
            other.add(Assignment(course_id=course.id, title="Week 1"))
        assert db.scalars(select(Assignment.title)).all() == ["Week 1"]
