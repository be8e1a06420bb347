"""Pretends that workers and problem versions have certain engines and Pythons."""

from sqlalchemy import select, update

from core.db.grading import CourseProblem, ProblemVersion
from core.db.work import Lane, WorkState

EVERY_LANE = dict.fromkeys(Lane, 1)
"""The slots of a worker that has one in each lane."""


def pin(database, engine, python):
    """Records this engine and this Python on every version."""
    database.change(ProblemVersion, engine=engine, python=python)


def skip_bundled_spark_data(database):
    """Spares a server the minutes of making the large datasets of its bundled Spark problems."""
    in_spark = select(CourseProblem.id).where(CourseProblem.slug.startswith("spark-"))
    waiting = update(ProblemVersion).filter_by(is_bundled=True, state=WorkState.QUEUED)
    skipped = waiting.where(ProblemVersion.problem_id.in_(in_spark))
    database.execute(skipped.values(state=WorkState.DONE, is_sound=True))
