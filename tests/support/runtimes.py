"""Pretends that workers and problem versions have certain engines and Pythons."""

from core.db.grading import ProblemVersion
from core.db.work import Lane

EVERY_LANE = dict.fromkeys(Lane, 1)
"""The slots of a worker that has one in each lane."""


def pin(database, engine, python):
    """Records this engine and this Python on every version."""
    database.change(ProblemVersion, engine=engine, python=python)
