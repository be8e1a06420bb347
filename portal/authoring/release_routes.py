"""The routes that verify, preview, publish, export and replace a draft."""

from fastapi import APIRouter, Request, Response

from portal.access.offers import Offer
from portal.authoring import opening, receiving, releasing, replacing, shown, unsaved
from portal.authoring.dependencies import Editor
from portal.authoring.forms import ButtonForm
from portal.authoring.pages import render_release, render_status
from portal.authoring.release_forms import OneFileForm, TicketForm
from portal.authoring.staging import GONE, StagedFiles
from portal.authoring.status import release_status
from portal.credentials.sessions import COOKIE
from portal.preview.dependencies import Preview
from portal.problems.pages import render_problem
from portal.web.downloads import zip_response
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.posted import Posted
from portal.web.urls import url_for
from problems.emptiness import empty_parts

router = APIRouter()
large_router = APIRouter()


@router.get(PATHS["editor"])
def release_page(request: Request, editor: Editor) -> Response:
    return render_release(request, editor, release_status(editor))


@router.get(PATHS["verification_progress"])
def verification_progress(request: Request, editor: Editor, shown: str = "") -> Response:
    """Answers the page's polling: with its status anew, or with nothing if there is no news."""
    release = release_status(editor)
    if release.progress == shown:
        return Response(status_code=204)
    return render_status(request, editor, release)


@router.post(PATHS["verify_draft"])
def verify_draft(editor: Editor, form: Posted[ButtonForm], preview: Preview) -> Response:
    done = releasing.verify(editor, preview, form.validated().action == "publish", form.typed)
    if cautions := list(
        filter(None, [unsaved.warning(editor), *empty_parts(editor.draft().problem)])
    ):
        return redirect(url_for("editor", editor.problem), warning=" ".join([done, *cautions]))
    return redirect(url_for("editor", editor.problem), done)


@router.post(PATHS["open_or_withdraw_problem"])
def open_or_withdraw(editor: Editor, form: Posted[ButtonForm]) -> Response:
    done = opening.open_or_withdraw(editor, form.validated().action)
    editor.db.commit()
    return redirect(url_for("editor", editor.problem), done)


@router.get(PATHS["preview_draft"])
def preview_draft(request: Request, editor: Editor) -> Response:
    """Shows the draft as a student would see it."""
    offer = Offer(editor.problem, None)
    version = releasing.version_to_preview(editor)
    return render_problem(
        request, editor.db, editor.services, editor.seat, offer, previewing=version
    )


@router.get(PATHS["export_problem"])
def export_problem(editor: Editor, version: int | None = None) -> Response:
    """Sends the draft, or a published version, as a zip."""
    return zip_response(editor.problem.slug, releasing.files_to_export(editor, version))


@large_router.post(PATHS["replace_draft"])
def stage_replacement(request: Request, editor: Editor, form: Posted[OneFileForm]) -> Response:
    """Keeps a zip's files, and leads to the page that asks before they replace the draft."""
    blobs = editor.services.blobs
    staged = receiving.receive_package(blobs, form.validated().file)
    query = {"ticket": staged.ticket(blobs, request.cookies[COOKIE])}
    return redirect(url_for("confirm_replacing", editor.problem, query=query))


@router.get(PATHS["confirm_replacing"])
def replacing_page(request: Request, editor: Editor, ticket: str = "") -> Response:
    staged = StagedFiles.of_ticket(editor.services.blobs, ticket, request.cookies[COOKIE])
    if staged is None:
        return redirect(url_for("editor", editor.problem), warning=GONE)
    return render(
        request,
        "authoring/replace.html",
        seat=editor.seat,
        problem=editor.problem,
        ticket=ticket,
        draft_files=shown.files(editor.problem.draft),
        replacement=replacing.replacement_by(editor, staged),
    )


@router.post(PATHS["confirm_replacing"])
def replace_draft(request: Request, editor: Editor, form: Posted[TicketForm]) -> Response:
    ticket = form.validated().ticket
    staged = StagedFiles.of_ticket(editor.services.blobs, ticket, request.cookies[COOKIE])
    if staged is None:
        return redirect(url_for("editor", editor.problem), warning=GONE)
    done = replacing.replace_draft(editor, staged, form.typed)
    editor.db.commit()
    return redirect(url_for("editor", editor.problem), done)
