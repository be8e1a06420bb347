"""The routes that verify, preview, publish, export and replace a draft."""

from fastapi import APIRouter, Request, Response

from portal.access.offers import Offer
from portal.authoring import releasing
from portal.authoring.dependencies import Editor
from portal.authoring.forms import ButtonForm, PackageForm
from portal.authoring.pages import render_release, render_status
from portal.authoring.status import release_status
from portal.preview.dependencies import Preview
from portal.problems.pages import render_problem
from portal.web.downloads import zip_response
from portal.web.pages import redirect
from portal.web.paths import PATHS
from portal.web.posted import Posted
from portal.web.urls import url_for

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
    done = releasing.verify(editor, form, preview)
    return redirect(url_for("editor", editor.problem), done)


@router.post(PATHS["open_or_withdraw_problem"])
def open_or_withdraw(editor: Editor, form: Posted[ButtonForm]) -> Response:
    done = releasing.open_or_withdraw(editor, form.validated().action)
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
def replace_draft(editor: Editor, form: Posted[PackageForm]) -> Response:
    done = releasing.replace_draft(editor, form)
    editor.db.commit()
    return redirect(url_for("editor", editor.problem), done)
