"""Tie each penalty and decision to its case"""

from collections import defaultdict
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    with op.batch_alter_table("penalties") as penalties:
        penalties.add_column(sa.Column("decision_id", sa.Integer(), nullable=True))
        penalties.create_foreign_key(
            op.f("fk_penalties_decision_id"), "decisions", ["decision_id"], ["id"]
        )
        penalties.drop_constraint(op.f("uq_penalties_item_id_user_id"), type_="unique")
        penalties.create_unique_constraint(
            op.f("uq_penalties_decision_id_user_id"), ["decision_id", "user_id"]
        )
        penalties.create_index(op.f("ix_penalties_item_id"), ["item_id"])
    _tie_penalties()

    op.add_column("decisions", sa.Column("decided_at", sa.DateTime(), nullable=True))
    op.execute("UPDATE decisions SET decided_at = created_at")
    with op.batch_alter_table("decisions") as decisions:
        decisions.alter_column("decided_at", existing_type=sa.DateTime(), nullable=False)
        decisions.drop_constraint(op.f("uq_decisions_item_id_a_b"), type_="unique")
        decisions.drop_column("a")
        decisions.drop_column("b")
        decisions.create_index(op.f("ix_decisions_item_id"), ["item_id"])


def _tie_penalties() -> None:
    """A penalty whose case is in doubt is left without one. It counts as it did."""
    penalties = _table("penalties", "id", "item_id", "user_id", "decision_id")
    cases_of = _confirmed_cases()
    for penalty in op.get_bind().execute(sa.select(penalties)).all():
        cases = cases_of[penalty.item_id, penalty.user_id]
        possible = list(cases)
        if len(cases) > 1 and not _was_any_decision_remade(penalty):
            possible = [case for case, moment in cases.items() if moment <= penalty.created_at]
        if len(possible) == 1:
            own = penalties.update().where(penalties.c.id == penalty.id)
            op.execute(own.values(decision_id=possible[0]))


def _confirmed_cases() -> dict[tuple[int, int], dict[int, Any]]:
    """By item and person, each confirmed decision that names them, and when it was made."""
    decisions = _table("decisions", "id", "item_id", "a", "b", "ruling")
    reports = _table("similarity_reports", "id", "item_id")
    pairs = sa.table(
        "similar_pairs", *map(sa.column, ("report_id", "a", "b")), sa.column("pair", sa.JSON())
    )
    query = sa.select(decisions.c.id, decisions.c.item_id, decisions.c.created_at, pairs.c.pair)
    query = query.where(
        decisions.c.ruling == "confirmed",
        reports.c.item_id == decisions.c.item_id,
        pairs.c.report_id == reports.c.id,
        pairs.c.a == decisions.c.a,
        pairs.c.b == decisions.c.b,
    )
    cases: dict[tuple[int, int], dict[int, Any]] = defaultdict(dict)
    for decision_id, item_id, created_at, pair in op.get_bind().execute(query):
        for person in (*pair["a"]["people"], *pair["b"]["people"]):
            cases[item_id, person][decision_id] = created_at
    return cases


def _was_any_decision_remade(penalty: sa.Row[Any]) -> bool:
    """Whether the course's log has more confirmations before the penalty than still have that date.

    Confirming a pair again gave it a new date, so one that seems later may have come first.
    """
    items, assignments = (
        _table("items", "id", "assignment_id"),
        _table("assignments", "id", "course_id"),
    )
    decisions = _table("decisions", "item_id", "ruling")
    log = _table("audit_entries", "course_id", "topic", "detail")
    course_of_item = sa.select(assignments.c.course_id).where(
        assignments.c.id == items.c.assignment_id
    )
    course_id = op.get_bind().scalar(course_of_item.where(items.c.id == penalty.item_id))
    logged = sa.select(sa.func.count()).where(
        log.c.course_id == course_id,
        log.c.topic == "similarity",
        log.c.detail.like("% confirmed (%"),
        log.c.created_at <= penalty.created_at,
    )
    standing = sa.select(sa.func.count()).where(
        assignments.c.course_id == course_id,
        items.c.assignment_id == assignments.c.id,
        decisions.c.item_id == items.c.id,
        decisions.c.ruling == "confirmed",
        decisions.c.created_at <= penalty.created_at,
    )
    return op.get_bind().execute(logged).scalar_one() > op.get_bind().execute(standing).scalar_one()


def _table(name: str, *columns: str) -> sa.TableClause:
    return sa.table(name, sa.column("created_at", sa.DateTime()), *map(sa.column, columns))
