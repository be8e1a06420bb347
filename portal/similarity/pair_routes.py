"""One pair: reading it, deciding it and exporting it."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.responses import HTMLResponse
from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course.changes import lock_marks
from core.db.similarity import CaseRuling, SimilarPair
from core.results.similarity import THRESHOLD, Pair
from core.storage.blobs import BlobStore
from portal.access.dependencies import Instructor, ItemInPath
from portal.audit.log import Topic, named, record
from portal.similarity.authors import members_among, names_of, student_names
from portal.similarity.cases import case_of
from portal.similarity.decisions import Decisions, is_to_review
from portal.similarity.pair_status import SUPERSEDED, PairStatus, decide, people_in, status_of_pair
from portal.similarity.report_routes import report_url
from portal.similarity.standalone import standalone_page
from portal.web.cleaning import paragraph
from portal.web.context import AppServices, Db, Id
from portal.web.exceptions import FormError, NotFoundError
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.raw_forms import TypedForm
from portal.web.stamps import compare_stamp

router = APIRouter()

_DONE = {
    CaseRuling.CONFIRMED: "Confirmed",
    CaseRuling.DISMISSED: "Dismissed",
    CaseRuling.UNDECIDED: "Reopened",
}


def _pair(db: Db, seat: Instructor, item: ItemInPath, pair_id: Id) -> SimilarPair:
    row = db.get(SimilarPair, pair_id)
    if row is None or row.report.item_id != item.id:
        raise NotFoundError
    return row


OwnPair = Annotated[SimilarPair, Depends(_pair)]


def pair_url(row: SimilarPair) -> str:
    return report_url(row.report.item, f"/pairs/{row.id}")


def case_title(db: Session, row: SimilarPair) -> str:
    """Such as "the case of Ana and Team Owls"."""
    names = names_of(db, row.report.item, (row.a, row.b))
    return f"the case of {names[row.a]} and {names[row.b]}"


@router.get(PATHS["similar_pair"])
def pair_page(
    request: Request, db: Db, services: AppServices, seat: Instructor, row: OwnPair
) -> Response:
    others = select(SimilarPair.id).filter_by(report_id=row.report_id).limit(1)
    return render(
        request,
        "similarity/pair.html",
        seat=seat,
        home=report_url(row.report.item),
        previous=db.scalar(others.where(SimilarPair.id < row.id).order_by(SimilarPair.id.desc())),
        following=db.scalar(others.where(SimilarPair.id > row.id).order_by(SimilarPair.id)),
        **_case(db, services.blobs, status_of_pair(db, row)),
    )


@router.get(PATHS["export_case"])
def export_case(db: Db, services: AppServices, seat: Instructor, row: OwnPair) -> Response:
    pair_status = status_of_pair(db, row)
    if not pair_status.may_be_exported:
        raise HTTPException(409, SUPERSEDED)
    page = standalone_page(
        "similarity/case.html", seat=seat, **_case(db, services.blobs, pair_status)
    )
    return HTMLResponse(
        page, 200, {"Content-Disposition": f'attachment; filename="case-{row.id}.html"'}
    )


@router.post(PATHS["similar_pair"])
def decide_pair(db: Db, seat: Instructor, row: OwnPair, typed: TypedForm) -> Response:
    if typed.get("ruling") not in list(CaseRuling):
        raise FormError("Choose Confirm or Dismiss.")
    item, ruling = row.report.item, CaseRuling(typed["ruling"])
    note = paragraph(typed.get("note", ""), "the note")
    lock_marks(db, seat.course.id)  # or a penalty could be set while its case is dismissed
    pair_status = status_of_pair(db, row)
    compare_stamp(typed, pair_status.shown)
    decide(db, pair_status, ruling, note, seat.user)
    done = f"{_DONE[ruling]} {case_title(db, row)}"
    reason = f": {note}" if note else ""
    record(db, seat, Topic.SIMILARITY, f"{done} in {item.label}{reason}", about=people_in(row))
    db.commit()
    # A confirmed pair stays open, since a penalty or an export usually follows.
    following = _next_to_review(db, pair_status) if ruling == CaseRuling.DISMISSED else row.id
    return redirect(report_url(item, f"/pairs/{following}" if following else ""), f"{done}.")


def _next_to_review(db: Session, pair_status: PairStatus) -> int | None:
    row = pair_status.row
    if pair_status.superseded_by:
        return None
    flagged = select(SimilarPair.id).filter_by(report_id=row.report_id, flagged=True)
    in_turn = db.scalars(flagged.order_by(SimilarPair.id < row.id, SimilarPair.id)).all()
    decided = Decisions(db, row.report.item_id).of_report(row.report_id)
    return next((number for number in in_turn if is_to_review(number, decided)), None)


def _case(db: Session, blobs: BlobStore, pair_status: PairStatus) -> dict[str, Any]:
    """What the pair's page and its export both show."""
    row = pair_status.row
    item, pair = row.report.item, Pair.model_validate(row.pair)
    work = {
        author: {name: blobs.read(blob) for name, blob in scripts.items()}
        for author, scripts in row.scripts.items()
    }
    return {
        "item": item,
        "row": row,
        "threshold": THRESHOLD,
        "case": case_of(pair, names_of(db, item, work), work),
        "members": members_among(db, item, people_in(row)),
        "students": student_names(db, item),
        "named": named,
        "pair_status": pair_status,
        "decision": pair_status.decision,
    }
