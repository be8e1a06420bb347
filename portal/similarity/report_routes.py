"""Starting a similarity report, and reading it."""

from collections.abc import Sequence
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from sqlalchemy import select, update
from sqlalchemy.orm import Session, joinedload

from core.course.seat import Seat
from core.db.assignments import Item
from core.db.similarity import Archive, CaseRuling, Penalty, SimilarityReport, SimilarPair
from core.db.work import WorkState
from core.results.similarity import THRESHOLD, Overview
from portal.access.assignments import assignments_of
from portal.access.dependencies import Instructor, ItemInPath
from portal.similarity.authors import names_of, student_names
from portal.similarity.decisions import Decisions, current_report, is_to_review
from portal.similarity.groups import Link, groups_of
from portal.web.context import AppServices, Db
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.urls import url_for

router = APIRouter()

PAGE = 50


def report_url(item: Item, ending: str = "") -> str:
    return url_for("similarity_report", item) + ending


@router.get(PATHS["similarity_reports"])
def list_reports(request: Request, db: Db, seat: Instructor) -> Response:
    items = [item for each in reversed(assignments_of(db, seat.course)) for item in each.items]
    query = select(SimilarityReport).where(SimilarityReport.item_id.in_([i.id for i in items]))
    latest = {each.item_id: each for each in db.scalars(query.order_by(SimilarityReport.id))}
    page: dict[str, Any] = {
        "seat": seat,
        "items": items,
        "latest": latest,
        "report_url": report_url,
    }
    return render(request, "similarity/list.html", **page)


@router.get(PATHS["similarity_report"])
def report_page(
    request: Request,
    db: Db,
    seat: Instructor,
    item: ItemInPath,
    page: Annotated[int, Query(ge=1, le=10**6)] = 1,
) -> Response:
    return render_report(request, db, seat, item, page)


@router.post(PATHS["similarity_report"])
def start(db: Db, services: AppServices, seat: Instructor, item: ItemInPath) -> Response:
    """Asking twice starts one."""
    db.execute(update(Item).filter_by(id=item.id).values(problem_id=Item.problem_id))
    if (
        db.scalar(select(SimilarityReport.id).filter_by(item_id=item.id, state=WorkState.QUEUED))
        is None
    ):
        db.add(report := SimilarityReport(item_id=item.id))
        services.queue.commit_and_send(db, report)
    return redirect(report_url(item), "The report is queued.")


def render_report(
    request: Request,
    db: Session,
    seat: Seat,
    item: Item,
    page: int = 1,
    left_out: Sequence[str] = (),
    **more: str,
) -> Response:
    """The item's current report, with its penalties and what it compares against."""
    reports = select(SimilarityReport).filter_by(item_id=item.id)
    archives = select(Archive).filter_by(problem_id=item.problem_id).order_by(Archive.id)
    done = current_report(db, item.id)
    context = {
        "left_out": left_out,
        "seat": seat,
        "item": item,
        "here": report_url(item),
        "latest": db.scalar(reports.order_by(SimilarityReport.id.desc()).limit(1)),
        "done": done,
        "archives": db.scalars(archives).all(),
        **_penalties(db, item),
        **(_findings(db, done, page) if done else {}),
        **more,
    }
    return render(request, "similarity/report.html", 200, **context)


def _penalties(db: Session, item: Item) -> dict[str, Any]:
    query = select(Penalty).filter_by(item_id=item.id).options(joinedload(Penalty.decision))
    penalties = db.scalars(query.order_by(Penalty.user_id, Penalty.percent.desc())).all()
    return {"penalties": penalties, "students": student_names(db, item) if penalties else {}}


def _findings(db: Session, report: SimilarityReport, page: int) -> dict[str, Any]:
    item, overview = report.item, Overview.model_validate(report.overview)
    columns = (SimilarPair.id, SimilarPair.a, SimilarPair.b, SimilarPair.score, SimilarPair.flagged)
    query = select(*columns).filter_by(report_id=report.id).order_by(SimilarPair.id)
    pairs, decisions = db.execute(query).all(), Decisions(db, item.id)
    decided = decisions.of_report(report.id)
    carried_over = {each.decision for each in decided.values()}
    earlier = [
        each
        for each in decisions.all
        if each not in carried_over and each.ruling != CaseRuling.UNDECIDED
    ]
    rulings = {each.pair_id: each.ruling for each in earlier}
    rulings |= {number: each.ruling for number, each in decided.items()}
    flagged, url = [pair for pair in pairs if pair.flagged], report_url(item, "/pairs/")
    keys = {key for pair in pairs for key in (pair.a, pair.b)}
    keys |= {key for each in decisions.all for key in (each.pair.a, each.pair.b)}
    return {
        "overview": overview,
        "threshold": THRESHOLD,
        "pairs": pairs[(page - 1) * PAGE : page * PAGE],
        "earlier": [each.pair for each in earlier],
        "page": page,
        "has_more": len(pairs) > page * PAGE,
        "flagged": len(flagged),
        "undecided": [pair for pair in flagged if is_to_review(pair.id, decided)],
        "rulings": rulings,
        "cases": {each.decision.id: number for number, each in decided.items()},
        "names": names_of(db, item, keys.union(overview.too_short, *overview.identical)),
        "groups": groups_of(
            Link(pair.a, pair.b, pair.score, f"{url}{pair.id}")
            for pair in flagged
            if rulings.get(pair.id) != CaseRuling.DISMISSED
        ),
    }
