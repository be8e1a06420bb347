"""Starting a similarity report, reading it, and what it compares against."""

from collections.abc import Sequence
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session, joinedload
from starlette.datastructures import UploadFile

from core.db.assignments import Item
from core.db.similarity import Archive, Penalty, SimilarityReport, SimilarPair
from core.db.work import State
from core.similarity import THRESHOLD, Overview
from core.uploads.archive import UploadError
from core.uploads.classes import packed, read_class
from portal.assignments.offers import ASSIGNMENT, OwnItem, url_of
from portal.audit import Topic, record
from portal.courses.access import Instructor, Seat
from portal.marks.gradebook import assignments_of
from portal.similarity.authors import names_of
from portal.similarity.decisions import standing_decisions
from portal.similarity.groups import Link, groups_of
from portal.web.context import Db, Id, ServicesOf, WholeForm
from portal.web.forms import FormError, one_line
from portal.web.pages import redirect, render

router = APIRouter()

REPORT = ASSIGNMENT + "/items/{item_id}/similarity"
PAGE = 50


def report_url(item: Item, ending: str = "") -> str:
    return url_of(item.assignment, f"/items/{item.id}/similarity{ending}")


@router.get("/courses/{course_id}/similarity")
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


@router.get(REPORT)
def report_page(
    request: Request,
    db: Db,
    seat: Instructor,
    item: OwnItem,
    page: Annotated[int, Query(ge=1, le=10**6)] = 1,
) -> Response:
    return _page(request, db, seat, item, page)


@router.post(REPORT)
def start(db: Db, services: ServicesOf, seat: Instructor, item: OwnItem) -> Response:
    """Asking twice starts one."""
    db.execute(update(Item).filter_by(id=item.id).values(problem_id=Item.problem_id))
    if (
        db.scalar(select(SimilarityReport.id).filter_by(item_id=item.id, state=State.QUEUED))
        is None
    ):
        db.add(report := SimilarityReport(item_id=item.id))
        services.queue.commit_and_send(db, report)
    return redirect(report_url(item))


@router.post(REPORT + "/archives")
def add_archive(
    request: Request, db: Db, services: ServicesOf, seat: Instructor, item: OwnItem, form: WholeForm
) -> Response:
    uploads = [each for each in form.getlist("files") if isinstance(each, UploadFile)]
    try:
        title = one_line(str(form.get("title", "")), "a title")
        files = ((each.filename, each.file) for each in uploads if each.filename)
        authors, left_out = read_class(files, item.problem.slug)
    except (FormError, UploadError) as error:
        return _page(request, db, seat, item, 1, str(error))
    blob, own = services.blobs.put(packed(authors)), {"problem_id": item.problem_id, "title": title}
    db.execute(delete(Archive).filter_by(**own))
    db.add(Archive(is_starter="is_starter" in form, blob=blob, authors=len(authors), **own))
    record(db, seat, Topic.SIMILARITY, f"{item.problem.slug}: archive “{title}” added")
    db.commit()
    if left_out:
        return _page(request, db, seat, item, 1, left_out=left_out)
    return redirect(report_url(item))


@router.post(REPORT + "/archives/{archive_id}/remove")
def remove_archive(db: Db, seat: Instructor, item: OwnItem, archive_id: Id) -> Response:
    removal = delete(Archive).filter_by(id=archive_id, problem_id=item.problem_id)
    if title := db.scalar(removal.returning(Archive.title)):
        record(db, seat, Topic.SIMILARITY, f"{item.problem.slug}: archive “{title}” removed")
    db.commit()
    return redirect(report_url(item))


def _page(
    request: Request,
    db: Session,
    seat: Seat,
    item: Item,
    page: int,
    error: str | None = None,
    left_out: Sequence[str] = (),
) -> Response:
    reports = select(SimilarityReport).filter_by(item_id=item.id)
    reports = reports.order_by(SimilarityReport.id.desc()).limit(1)
    done = db.scalar(reports.filter_by(state=State.DONE))
    penalties = select(Penalty).filter_by(item_id=item.id).options(joinedload(Penalty.user))
    return render(
        request,
        "similarity/report.html",
        422 if error else 200,
        error=error,
        left_out=left_out,
        seat=seat,
        item=item,
        here=report_url(item),
        latest=db.scalar(reports),
        done=done,
        archives=db.scalars(select(Archive).filter_by(problem_id=item.problem_id)).all(),
        penalties=db.scalars(penalties).all(),
        **_findings(db, done, page) if done else {},
    )


def _findings(db: Session, report: SimilarityReport, page: int) -> dict[str, Any]:
    item, overview = report.item, Overview.model_validate(report.overview)
    columns = (SimilarPair.id, SimilarPair.a, SimilarPair.b, SimilarPair.score, SimilarPair.flagged)
    query = select(*columns).filter_by(report_id=report.id).order_by(SimilarPair.id)
    pairs, decisions = db.execute(query).all(), standing_decisions(db, report)
    listed = {(pair.a, pair.b) for pair in pairs}
    dismissed = {key for key, decision in decisions.items() if decision.ruling == "dismissed"}
    flagged, url = [pair for pair in pairs if pair.flagged], report_url(item, "/pairs/")
    keys = {key for both in listed | set(decisions) for key in both}
    return {
        "overview": overview,
        "threshold": THRESHOLD,
        "pairs": pairs[(page - 1) * PAGE : page * PAGE],
        "earlier": [decision.pair for key, decision in decisions.items() if key not in listed],
        "page": page,
        "has_more": len(pairs) > page * PAGE,
        "flagged": len(flagged),
        "undecided": [pair for pair in flagged if (pair.a, pair.b) not in decisions],
        "decisions": decisions,
        "names": names_of(db, item, keys.union(overview.too_short, *overview.identical)),
        "groups": groups_of(
            Link(pair.a, pair.b, pair.score, f"{url}{pair.id}")
            for pair in flagged
            if (pair.a, pair.b) not in dismissed
        ),
    }
