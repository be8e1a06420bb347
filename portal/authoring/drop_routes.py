"""The routes that take a dropped folder or a zip, and make a problem of it."""

from fastapi import APIRouter, Request, Response

from portal.access.dependencies import Instructor
from portal.authoring import creating, drop_rows, receiving, releasing
from portal.authoring.draft import Draft
from portal.authoring.dropped import Drop
from portal.authoring.editor import ProblemEditor
from portal.authoring.release_forms import DropForm, ProposalForm
from portal.authoring.staging import GONE, StagedFiles
from portal.credentials.sessions import COOKIE
from portal.preview.dependencies import Preview
from portal.web.context import AppServices, Db
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.posted import Posted
from portal.web.urls import url_for
from problems.consistency import FILED_VERDICTS
from problems.kinds.table import GUESSERS
from problems.problem import MANIFEST

router = APIRouter()
large_router = APIRouter()


@large_router.post(PATHS["import_problem"])
def take_drop(
    request: Request, db: Db, services: AppServices, seat: Instructor, form: Posted[DropForm]
) -> Response:
    """Imports a folder that has a `problem.toml`. Any other leads to a guess, to be confirmed."""
    blobs = services.blobs
    staged = receiving.receive_drop(blobs, form.validated().file)
    if MANIFEST not in staged.files:
        query = {"ticket": staged.ticket(blobs, request.cookies[COOKIE])}
        return redirect(url_for("confirm_drop", seat.course, query=query))
    draft = Draft(staged.files, blobs)
    problem = creating.add_problem(db, seat, draft.manifest.title, draft.files)
    done = creating.created(problem)
    if draft.still_to_do():
        answer = redirect(url_for("editor", problem), warning=f"{done} It is not complete yet.")
    else:
        answer = redirect(url_for("editor_statement", problem), done)
    db.commit()
    return answer


@router.get(PATHS["confirm_drop"])
def guess_page(
    request: Request, services: AppServices, seat: Instructor, ticket: str = ""
) -> Response:
    staged = StagedFiles.of_ticket(services.blobs, ticket, request.cookies[COOKIE])
    if staged is None:
        return redirect(url_for("new_problem", seat.course), warning=GONE)
    drop = Drop(services, staged)
    return render(
        request,
        "authoring/confirm.html",
        seat=seat,
        ticket=ticket,
        drop=drop,
        rows=drop_rows.rows_of(drop.folder, drop.guess),
        use_labels=drop_rows.USE_LABELS,
        verdicts=FILED_VERDICTS,
        kinds={kind: creating.kind_name(kind) for kind in reversed(GUESSERS)},
    )


@router.post(PATHS["confirm_drop"])
def create_from_drop(
    request: Request,
    db: Db,
    services: AppServices,
    seat: Instructor,
    form: Posted[ProposalForm],
    preview: Preview,
) -> Response:
    ticket = form.typed.get("ticket", "")
    staged = StagedFiles.of_ticket(services.blobs, ticket, request.cookies[COOKIE])
    if staged is None:
        return redirect(url_for("new_problem", seat.course), warning=GONE)
    choices = form.validated()
    problem = Drop(services, staged).create(db, seat, choices)
    db.commit()
    done = creating.created(problem)
    if choices.action != "publish":
        return redirect(url_for("editor_statement", problem), done)
    editor = ProblemEditor(db, services, seat, problem, note_move=lambda *_: None)
    if reason := releasing.publish_new_draft(editor, preview):
        return redirect(url_for("editor", problem), warning=f"{done} {reason}")
    return redirect(url_for("editor", problem), f"Created the problem `{problem.slug}`.")
