"""The routes that show and edit a problem's draft."""

from pathlib import PurePosixPath

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, HTMLResponse

from portal.authoring import editing, uploading
from portal.authoring.dependencies import Editor
from portal.authoring.forms import (
    AttachmentForm,
    KeysForm,
    ManifestForm,
    RemoveFileForm,
    SolutionForm,
    StatementForm,
    StatementPreviewForm,
    TableForm,
)
from portal.authoring.pages import render_section
from portal.web.exceptions import NotFoundError
from portal.web.markdown import statement_html
from portal.web.pages import redirect
from portal.web.paths import PATHS
from portal.web.posted import Posted
from portal.web.urls import url_for
from problems.problem import MAX_STATEMENT

router = APIRouter()
large_router = APIRouter()

_SECTIONS_WITH_FILES = ("datasets", "solutions", "files")


@router.get(PATHS["editor_section"])
def section_page(request: Request, editor: Editor, section: str) -> Response:
    return render_section(request, editor, section)


@router.post(PATHS["editor_statement"])
def save_statement(editor: Editor, form: Posted[StatementForm]) -> Response:
    done = editing.save_statement(editor, form)
    return redirect(url_for("editor_statement", editor.problem), done)


@router.post(PATHS["preview_statement"])
def preview_statement(editor: Editor, form: Posted[StatementPreviewForm]) -> Response:
    """Renders a statement while it is typed. It asks for the editor as its check of access."""
    return HTMLResponse(statement_html(form.validated().markdown[:MAX_STATEMENT]))


@router.post(PATHS["editor_stages"])
def add_table(editor: Editor, form: Posted[KeysForm]) -> Response:
    done = editing.add_table(editor, "stages", form.validated())
    return redirect(url_for("editor_stages", editor.problem), done)


@router.post(PATHS["change_stage"])
def change_table(editor: Editor, number: int, form: Posted[TableForm]) -> Response:
    done = editing.change_table(editor, "stages", number, form.validated())
    return redirect(url_for("editor_stages", editor.problem), done)


@router.post(PATHS["editor_criteria"])
def add_criterion(editor: Editor, form: Posted[KeysForm]) -> Response:
    done = editing.add_table(editor, "criteria", form.validated())
    return redirect(url_for("editor_criteria", editor.problem), done)


@router.post(PATHS["change_criterion"])
def change_criterion(editor: Editor, number: int, form: Posted[TableForm]) -> Response:
    done = editing.change_table(editor, "criteria", number, form.validated())
    return redirect(url_for("editor_criteria", editor.problem), done)


@router.post(PATHS["editor_rules"])
def save_rules(editor: Editor, form: Posted[KeysForm]) -> Response:
    done = editing.save_rules(editor, form.validated())
    return redirect(url_for("editor_rules", editor.problem), done)


@large_router.post(PATHS["editor_datasets"])
def add_dataset(editor: Editor, form: Posted[AttachmentForm]) -> Response:
    done = uploading.add_dataset(editor, form.validated())
    return redirect(url_for("editor_datasets", editor.problem), done)


@large_router.post(PATHS["add_dataset_file"])
def add_dataset_file(editor: Editor, number: int, form: Posted[AttachmentForm]) -> Response:
    done = uploading.add_dataset_file(editor, number, form.validated())
    return redirect(url_for("editor_datasets", editor.problem), done)


@router.post(PATHS["change_dataset"])
def change_dataset(editor: Editor, number: int, form: Posted[TableForm]) -> Response:
    done = editing.change_dataset(editor, number, form.validated())
    return redirect(url_for("editor_datasets", editor.problem), done)


@router.post(PATHS["editor_solutions"])
def add_solution(editor: Editor, form: Posted[SolutionForm]) -> Response:
    done = uploading.add_solution(editor, form)
    return redirect(url_for("editor_solutions", editor.problem), done)


@large_router.post(PATHS["editor_files"])
def add_shared_file(editor: Editor, form: Posted[AttachmentForm]) -> Response:
    done = uploading.add_shared_file(editor, form.validated())
    return redirect(url_for("editor_files", editor.problem), done)


@router.post(PATHS["save_manifest"])
def save_manifest(editor: Editor, form: Posted[ManifestForm]) -> Response:
    done = editing.save_manifest(editor, form)
    return redirect(url_for("editor_files", editor.problem), done)


@router.post(PATHS["remove_draft_file"])
def remove_file(editor: Editor, section: str, form: Posted[RemoveFileForm]) -> Response:
    if section not in _SECTIONS_WITH_FILES:
        raise NotFoundError
    done = uploading.remove_file(editor, section, form)
    return redirect(url_for("editor_section", editor.problem, section=section), done)


@router.get(PATHS["download_draft_file"])
def download_file(editor: Editor, path: str) -> Response:
    if path not in editor.problem.draft:
        raise NotFoundError
    stored = editor.services.blobs.path(editor.problem.draft[path])
    return FileResponse(stored, media_type="text/plain", filename=PurePosixPath(path).name)
