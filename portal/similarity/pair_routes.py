"""One pair: reading it, deciding it and exporting it."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from portal.access.dependencies import Instructor
from portal.similarity.deciding import decide_case, pair_to_show_next
from portal.similarity.dependencies import Asked, PairInPath
from portal.similarity.forms import DecisionForm
from portal.similarity.links import pair_or_report_url
from portal.similarity.pair_list import filtered_pairs, place_in_list
from portal.similarity.pair_page import case_values
from portal.similarity.pair_status import SUPERSEDED, status_of_pair
from portal.similarity.standalone import standalone_page
from portal.web.context import AppServices, Db
from portal.web.exceptions import RefusedError
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.posted import Posted

router = APIRouter()


@router.get(PATHS["similar_pair"])
def pair_page(
    request: Request, db: Db, services: AppServices, seat: Instructor, row: PairInPath, asked: Asked
) -> Response:
    return render(
        request,
        "similarity/pair.html",
        seat=seat,
        asked=asked,
        place=place_in_list(filtered_pairs(db, row.report, asked), row.id),
        **case_values(db, services.blobs, status_of_pair(db, row)),
    )


@router.get(PATHS["export_case"])
def export_case(db: Db, services: AppServices, seat: Instructor, row: PairInPath) -> Response:
    """Sends a pair as one HTML file, for a committee."""
    status = status_of_pair(db, row)
    if not status.may_be_exported:
        raise RefusedError(SUPERSEDED, 409)
    values = case_values(db, services.blobs, status)
    page = standalone_page("similarity/case.html", seat=seat, **values)
    return HTMLResponse(
        page, 200, {"Content-Disposition": f'attachment; filename="case-{row.id}.html"'}
    )


@router.post(PATHS["similar_pair"])
def decide_pair(
    db: Db, seat: Instructor, row: PairInPath, asked: Asked, form: Posted[DecisionForm]
) -> Response:
    made = decide_case(db, seat, row, form)
    db.commit()
    next_id = pair_to_show_next(db, row, made, asked)
    return redirect(pair_or_report_url(row.report.item, next_id, asked), made.message)
