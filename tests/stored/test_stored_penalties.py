"""A penalty from before penalties had cases is tied to its own, or to none."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import select

from core.db.connect import migrate
from core.db.similarity import Penalty
from core.services import Services
from core.settings import Settings

BEFORE, AFTER = "2000-01-01 00:00:00.000000", "2199-01-01 00:00:00.000000"


def add_a_second_case(db, ruling, decided_at):
    """The stored term has one confirmed case, and a penalty of 25% in it for account 2."""
    db.execute(
        "INSERT INTO similar_pairs "
        "(id, created_at, report_id, a, b, score, flagged, pair, scripts) "
        "SELECT 99, created_at, report_id, 'source:x', b, score, flagged, pair, scripts "
        "FROM similar_pairs WHERE id = 1"
    )
    db.execute(
        "INSERT INTO decisions (id, created_at, item_id, a, b, pair_id, ruling, note, reviewer_id) "
        "SELECT 2, ?, item_id, 'source:x', b, 99, ?, note, reviewer_id FROM decisions",
        (decided_at, ruling),
    )
    log_a_ruling(db, ruling, decided_at)


def log_a_ruling(db, ruling, moment):
    db.execute(
        "INSERT INTO audit_entries (created_at, actor_id, course_id, topic, detail) "
        "VALUES (?, 3, 1, 'similarity', ?)",
        (moment, f"A1, copy: x and classmate {ruling} (Invented)"),
    )


@pytest.mark.parametrize(
    ("ruling", "decided_at", "was_confirmed_before", "case"),
    [
        ("dismissed", BEFORE, False, 1),
        ("confirmed", AFTER, False, 1),
        ("confirmed", AFTER, True, None),
        ("confirmed", BEFORE, False, None),
    ],
)
def test_a_penalty_gets_the_only_case_that_it_can_have_come_from(
    tmp_path, ruling, decided_at, was_confirmed_before, case
):
    shutil.unpack_archive(Path(__file__).with_name("0001") / "data.zip", tmp_path)
    settings = Settings(data=tmp_path)
    with closing(sqlite3.connect(settings.database_file)) as db, db:
        add_a_second_case(db, ruling, decided_at)
        if was_confirmed_before:
            log_a_ruling(db, ruling, BEFORE)
    with closing(Services(settings)) as services, services.session() as db:
        migrate(services.database)
        stored = db.execute(select(Penalty.user_id, Penalty.percent, Penalty.decision_id))
        assert stored.all() == [(2, 25, case)]
