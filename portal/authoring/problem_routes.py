"""The routes that create, rename and delete a problem."""

from fastapi import APIRouter, Request, Response

from core.course.deleting import has_students_work, why_problem_stays
from portal.access.dependencies import Instructor, ProblemInPath
from portal.authoring import creating, drop_routes, picture_routes, renaming
from portal.authoring.forms import NewProblemForm, RenameForm
from portal.web.context import AppServices, Db
from portal.web.forms import Form
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.posted import Posted
from portal.web.urls import url_for
from problems.loader import bundled_slugs
from problems.package import MAX_PACKAGE

router = APIRouter()
large_router = APIRouter()
router.include_router(drop_routes.router)
router.include_router(picture_routes.router)
large_router.include_router(drop_routes.large_router)


@router.get(PATHS["new_problem"])
def new_problem_page(request: Request, db: Db, seat: Instructor) -> Response:
    problems = creating.problems_of(db, seat)
    return render(
        request,
        "authoring/new.html",
        seat=seat,
        empty_starts=creating.empty_starts(),
        bundled=bundled_slugs(),
        problems=problems,
        max_bytes=MAX_PACKAGE,
    )


@router.post(PATHS["new_problem"])
def create_problem(
    db: Db, services: AppServices, seat: Instructor, form: Posted[NewProblemForm]
) -> Response:
    problem = creating.create_problem(db, services.blobs, seat, form.validated())
    db.commit()
    return redirect(url_for("editor_statement", problem), creating.created(problem))


@router.get(PATHS["rename_problem"])
def rename_page(
    request: Request, db: Db, services: AppServices, seat: Instructor, problem: ProblemInPath
) -> Response:
    """Shows the forms that rename and delete a problem."""
    return render(
        request,
        "authoring/rename.html",
        seat=seat,
        problem=problem,
        names=renaming.shown_names(services.blobs, problem),
        contents=renaming.shown_contents(db, problem),
        is_slug_fixed=has_students_work(db, problem),
        why_it_stays=why_problem_stays(db, problem),
    )


@router.post(PATHS["rename_problem"])
def rename_problem(
    db: Db,
    services: AppServices,
    seat: Instructor,
    problem: ProblemInPath,
    form: Posted[RenameForm],
) -> Response:
    done = renaming.rename(db, services.blobs, seat, problem, form)
    db.commit()
    return redirect(url_for("rename_problem", problem), done)


@router.post(PATHS["delete_problem"])
def delete_problem(
    db: Db, seat: Instructor, problem: ProblemInPath, form: Posted[Form]
) -> Response:
    done = renaming.delete(db, seat, problem, form)
    db.commit()
    return redirect(url_for("course", seat.course), done)
