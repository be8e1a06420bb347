"""The forms that give, change and undo a penalty."""

from fastapi import APIRouter, Response

from portal.access.dependencies import Instructor, ItemInPath, StudentInPath
from portal.preview.dependencies import Preview
from portal.similarity import penalising
from portal.similarity.dependencies import Asked, PairInPath
from portal.similarity.forms import NewPenaltyForm, PenaltyForm, UndoPenaltyForm
from portal.similarity.links import pair_or_report_url
from portal.web.context import Db
from portal.web.pages import redirect
from portal.web.paths import PATHS
from portal.web.posted import Posted

router = APIRouter()


@router.post(PATHS["set_penalty"])
def give_penalty(
    db: Db,
    seat: Instructor,
    row: PairInPath,
    form: Posted[NewPenaltyForm],
    asked: Asked,
    preview: Preview,
) -> Response:
    back = pair_or_report_url(row.report.item, row.id, asked)
    done = penalising.give_penalty(db, seat, row, form.validated(), preview, back)
    db.commit()
    return redirect(back, done)


@router.post(PATHS["change_penalty"])
def change_penalty(
    db: Db,
    seat: Instructor,
    row: PairInPath,
    student: StudentInPath,
    form: Posted[PenaltyForm],
    asked: Asked,
    preview: Preview,
) -> Response:
    back = pair_or_report_url(row.report.item, row.id, asked)
    done = penalising.change_penalty(db, seat, row, student, form, preview, back)
    db.commit()
    return redirect(back, done)


@router.post(PATHS["undo_penalty"])
def undo_penalty(
    db: Db,
    seat: Instructor,
    item: ItemInPath,
    student: StudentInPath,
    form: Posted[UndoPenaltyForm],
    asked: Asked,
    preview: Preview,
) -> Response:
    back = pair_or_report_url(item, form.validated().pair_id, asked)
    done = penalising.undo_penalty(db, seat, item, student, form, preview, back)
    db.commit()
    return redirect(back, done)
