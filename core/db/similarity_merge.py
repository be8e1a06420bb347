"""Hands one account's part in similarity reports, decisions and penalties to another."""

from sqlalchemy import select, update
from sqlalchemy.orm import Session, undefer

from core.db.assignments import Assignment, Item
from core.db.people import Membership
from core.db.similarity import USER, Decision, Penalty, SimilarityReport, SimilarPair
from core.results.similarity import Overview, Pair, PairSide

_OTHER_ACCOUNT = "merged:their other account"
"""The key of one side, in a decided pair of two accounts that prove to be one person's."""


def move_person(db: Session, from_id: int, to_id: int) -> None:
    """Replaces the first account by the second in every report, decision and penalty."""
    db.execute(update(Decision).filter_by(reviewer_id=from_id).values(reviewer_id=to_id))
    _move_penalties(db, from_id, to_id)
    courses = select(Membership.course_id).where(Membership.user_id.in_([from_id, to_id]))
    items = select(Item.id).join(Assignment).where(Assignment.course_id.in_(courses))
    reports = select(SimilarityReport).where(SimilarityReport.item_id.in_(items))
    from_key, to_key = f"{USER}:{from_id}", f"{USER}:{to_id}"
    new_keys = {from_key: to_key}
    for report in db.scalars(reports).all():
        if report.overview:
            _rename_in_overview(report, new_keys)
        pairs = select(SimilarPair).filter_by(report_id=report.id)
        for row in db.scalars(pairs.options(undefer("*"))).all():
            if {row.a, row.b} != {from_key, to_key}:
                _move_in_pair(row, {from_id: to_id}, new_keys)
            elif db.scalar(select(Decision.id).filter_by(pair_id=row.id).limit(1)):
                _move_in_pair(row, {from_id: to_id}, {from_key: _OTHER_ACCOUNT})
            else:
                db.delete(row)  # nobody copies from themselves
        db.flush()


def _move_penalties(db: Session, from_id: int, to_id: int) -> None:
    """Moves one account's penalties. Where both have one in a case, the larger stays."""
    kept = {
        (each.item_id, each.decision_id): each
        for each in db.scalars(select(Penalty).filter_by(user_id=to_id))
    }
    for penalty in db.scalars(select(Penalty).filter_by(user_id=from_id)).all():
        if other := kept.get((penalty.item_id, penalty.decision_id)):
            other.percent = max(other.percent, penalty.percent)
            db.delete(penalty)
        else:
            penalty.user_id = to_id
    db.flush()


def _rename_in_overview(report: SimilarityReport, new_keys: dict[str, str]) -> None:
    def renamed(keys: tuple[str, ...]) -> list[str]:
        return list(dict.fromkeys(new_keys.get(key, key) for key in keys))

    overview = Overview.model_validate(report.overview)
    groups = map(renamed, overview.identical)
    report.overview = report.overview | {
        "too_short": renamed(overview.too_short),
        "identical": [group for group in groups if len(group) > 1],
    }


def _move_in_pair(row: SimilarPair, new_ids: dict[int, int], new_keys: dict[str, str]) -> None:
    def moved(side: PairSide) -> PairSide:
        people = {new_ids.get(each, each) for each in side.people}
        others = {new_ids.get(each, each) for each in side.other_people} - people
        changes = {
            "author": new_keys.get(side.author, side.author),
            "people": tuple(sorted(people)),
            "other_people": tuple(sorted(others)),
        }
        return side.model_copy(update=changes)

    pair = Pair.model_validate(row.pair)
    a, b = moved(pair.a), moved(pair.b)
    if (a, b) != (pair.a, pair.b):
        row.a, row.b = a.author, b.author
        row.pair = pair.model_copy(update={"a": a, "b": b}).model_dump(mode="json")
        row.scripts = {new_keys.get(key, key): blobs for key, blobs in row.scripts.items()}
