"""Gathers how far marking has got: in one item, and in a whole course."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course.markbook import Markbook
from core.course.marking_progress import MarkingProgress, marking_progress
from core.course.participation import Participation
from core.course.rubrics import required_rubric, rubrics_of
from core.course.seat import Seat
from core.course.second_looks import rule_of
from core.db.assignments import Assignment, Item
from core.db.marking import SecondLook
from core.db.people import User
from portal.access.assignments import assignments_of
from portal.marking.answering import list_requests, shown_rule
from portal.marking.claims import live_claims
from portal.marking.filtering import NOBODY, SHOWS, PaperFilter, marker_of
from portal.marking.papers import subject_of
from portal.marking.shares import MarkingClass
from portal.search.lists import page_of

PAGE_SIZE = 50


@dataclass(frozen=True)
class MarkerRow:
    """One marker's line in the overview."""

    key: str
    """The value of the filter `marker` that lists their papers."""
    name: str
    marked: int
    waiting: int


def overview_page(db: Session, seat: Seat, item: Item, asked: PaperFilter) -> dict[str, Any]:
    """Gathers the variables of `marking/overview.html`."""
    marking_class = MarkingClass(db, item)
    papers = marking_class.papers
    marked: Counter[int | None] = Counter()
    waiting: Counter[int | None] = Counter()
    for paper in papers:
        if paper.by_hand.score:
            marked[marker_of(marking_class, paper)] += 1
        elif paper.waits:
            waiting[marker_of(marking_class, paper)] += 1
    # Admins, and markers who have left, are not among the course's staff.
    marker_ids = {*marking_class.markers, *marked, *waiting} - {None}
    named = select(User.id, User.name).where(User.id.in_(marker_ids)).order_by(User.name, User.id)
    names = dict(db.execute(named).all())
    rows = [MarkerRow(str(each), name, marked[each], waiting[each]) for each, name in names.items()]
    if waiting[None]:
        rows.append(MarkerRow(NOBODY, "Whoever comes", 0, waiting[None]))
    claims = live_claims(db, item)
    page = page_of(asked.keep(marking_class), asked.page, PAGE_SIZE)
    rule = rule_of(db, item)
    owners = {marking_class.owner_of(paper) for paper in papers if paper.waits}
    return {
        "seat": seat,
        "item": item,
        "rubric": required_rubric(db, item),
        "marking_class": marking_class,
        "asked": asked,
        "page": page,
        "rows": [
            (
                paper,
                names.get(marker_of(marking_class, paper) or 0),
                claims.get(subject_of(paper.read)),
            )
            for paper in page.rows
        ],
        "shows": {key: (label, sum(map(keeps, papers))) for key, (label, keeps) in SHOWS.items()},
        "marked": marked.total(),
        "waiting": waiting.total(),
        "only_others_wait": bool(owners) and not owners & {seat.user.id, None},
        "marker_rows": rows,
        "marker_options": [(row.key, row.name) for row in rows],
        "show_options": [(key, label) for key, (label, _) in SHOWS.items()],
        "requests": list_requests(db, SecondLook.item_id == item.id),
        "rule": rule,
        "shown_rule": shown_rule(rule, seat.course.time_zone),
    }


def course_page(db: Session, seat: Seat) -> dict[str, Any]:
    """Gathers the variables of `marking/course.html`."""
    assignments = assignments_of(db, seat.course)[::-1]
    items = [item for each in assignments for item in each.items if item.problem.published]
    rubrics = rubrics_of(db, items)
    progress = [
        each for assignment in assignments for each in _progress_in(db, assignment, rubrics)
    ]
    requests = list_requests(db, SecondLook.item_id.in_(rubrics) & SecondLook.answered_at.is_(None))
    return {
        "seat": seat,
        "progress": progress,
        "without_rubric": [item for item in items if item.id not in rubrics],
        "requests": requests,
        "request_counts": Counter(each.item_id for each in requests),
    }


def _progress_in(
    db: Session, assignment: Assignment, item_ids: Collection[int]
) -> list[MarkingProgress]:
    items = [item for item in assignment.items if item.id in item_ids]
    if not items:
        return []
    book = Markbook(db, Participation(db, assignment), items=items)
    return list(marking_progress(db, book).values())
