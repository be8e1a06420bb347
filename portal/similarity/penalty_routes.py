"""The forms that give, change and undo a penalty."""

from fastapi import APIRouter, Response

from portal.access.dependencies import Instructor, ItemInPath, StudentInPath
from portal.preview.dependencies import Preview
from portal.similarity import penalising
from portal.similarity.dependencies import PairInPath
from portal.similarity.forms import NewPenaltyForm, PenaltyForm, UndoPenaltyForm
from portal.similarity.links import pair_or_report_url
from portal.web.context import Db
from portal.web.pages import redirect
from portal.web.paths import PATHS
from portal.web.posted import Posted
from portal.web.urls import url_for

router = APIRouter()


@router.post(PATHS["set_penalty"])
def give_penalty(
    db: Db, seat: Instructor, row: PairInPath, form: Posted[NewPenaltyForm], preview: Preview
) -> Response:
    done = penalising.give_penalty(db, seat, row, form.validated(), preview)
    db.commit()
    return redirect(url_for("similar_pair", row.report.item, pair_id=row.id), done)


@router.post(PATHS["change_penalty"])
def change_penalty(
    db: Db,
    seat: Instructor,
    row: PairInPath,
    student: StudentInPath,
    form: Posted[PenaltyForm],
    preview: Preview,
) -> Response:
    done = penalising.change_penalty(db, seat, row, student, form, preview)
    db.commit()
    return redirect(url_for("similar_pair", row.report.item, pair_id=row.id), done)


@router.post(PATHS["undo_penalty"])
def undo_penalty(
    db: Db,
    seat: Instructor,
    item: ItemInPath,
    student: StudentInPath,
    form: Posted[UndoPenaltyForm],
    preview: Preview,
) -> Response:
    done = penalising.undo_penalty(db, seat, item, student, form, preview)
    db.commit()
    return redirect(pair_or_report_url(item, form.validated().pair_id), done)
