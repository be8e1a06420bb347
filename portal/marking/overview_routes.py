"""The routes that show how far marking has got, and that arrange it."""

from fastapi import APIRouter, Request, Response

from portal.access.dependencies import Instructor, Staff
from portal.marking import answering, overview, shares
from portal.marking.dependencies import AskedPapers, ItemToMark
from portal.marking.forms import EvenSharesForm, SecondLookRuleForm, SectionSharesForm
from portal.web.context import Db
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.posted import Posted
from portal.web.urls import url_for

router = APIRouter()


@router.get(PATHS["course_marking"])
def course_marking(request: Request, db: Db, seat: Staff) -> Response:
    """Lists the course's items that are marked by hand, and what waits in each."""
    return render(request, "marking/course.html", **overview.course_page(db, seat))


@router.get(PATHS["marking_overview"])
def marking_overview(
    request: Request, db: Db, seat: Staff, item: ItemToMark, asked: AskedPapers
) -> Response:
    """Shows one item's papers, markers and requests."""
    return render(request, "marking/overview.html", **overview.overview_page(db, seat, item, asked))


@router.post(PATHS["share_evenly"])
def share_evenly(
    db: Db, seat: Instructor, item: ItemToMark, form: Posted[EvenSharesForm]
) -> Response:
    """Deals the papers that wait among the chosen markers."""
    done = shares.share_evenly(db, seat, item, form.validated().marker)
    db.commit()
    return redirect(url_for("marking_overview", item), done)


@router.post(PATHS["share_by_section"])
def share_by_section(
    db: Db, seat: Instructor, item: ItemToMark, form: Posted[SectionSharesForm]
) -> Response:
    """Gives each section a marker."""
    done = shares.share_by_section(db, seat, item, form.validated().markers, form.typed)
    db.commit()
    return redirect(url_for("marking_overview", item), done)


@router.post(PATHS["second_look_rule"])
def set_second_look_rule(
    db: Db, seat: Instructor, item: ItemToMark, form: Posted[SecondLookRuleForm]
) -> Response:
    """Sets whether and until when students may ask for a second look."""
    done = answering.set_rule(db, seat, item, form)
    db.commit()
    return redirect(url_for("marking_overview", item), done)
