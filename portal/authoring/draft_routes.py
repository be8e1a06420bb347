"""The routes that show and edit a problem's draft."""

from pathlib import PurePosixPath

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, HTMLResponse

from portal.authoring import autosave, editing, solutions, uploading
from portal.authoring.dependencies import Editor
from portal.authoring.forms import (
    AttachmentForm,
    DiscardForm,
    KeysForm,
    RemoveFileForm,
    SolutionForm,
    StatementPreviewForm,
    StepForm,
    TableForm,
    TypingForm,
)
from portal.authoring.pages import address_of, answer_typing, render_file, render_section
from portal.problems.pictures import draft_pictures
from portal.web.exceptions import NotFoundError
from portal.web.markdown import statement_html
from portal.web.pages import redirect
from portal.web.paths import PATHS
from portal.web.posted import Posted
from portal.web.urls import url_for
from problems.problem import MANIFEST, MAX_STATEMENT, STATEMENT

router = APIRouter()
large_router = APIRouter()

_SECTIONS_WITH_FILES = ("datasets", "solutions", "files")
_SECTION_OF_FILE = {STATEMENT: "editor_statement", MANIFEST: "editor_files"}


@router.get(PATHS["editor_section"])
def section_page(request: Request, editor: Editor, section: str) -> Response:
    return render_section(request, editor, section)


@router.get(PATHS["draft_text"])
def file_page(request: Request, editor: Editor, path: str) -> Response:
    if path in _SECTION_OF_FILE:
        return redirect(url_for(_SECTION_OF_FILE[path], editor.problem))
    return render_file(request, editor, path)


@router.post(PATHS["draft_text"])
def save_text_file(editor: Editor, path: str, form: Posted[KeysForm]) -> Response:
    done = editing.save_text_file(editor, path, form.validated())
    return redirect(url_for("draft_text", editor.problem, path=path), done)


@router.post(PATHS["save_typing"])
def save_typing(request: Request, editor: Editor, form: Posted[TypingForm]) -> Response:
    """Saves any of the forms that hold text, in the background, while it is typed into."""
    sent = form.validated()
    return answer_typing(request, editor, autosave.save_typing(editor, sent), sent)


@router.post(PATHS["discard_unsaved"])
def discard_unsaved(editor: Editor, form: Posted[DiscardForm]) -> Response:
    done = editing.discard_unsaved(editor, form.typed)
    return redirect(address_of(editor, form.validated()), done)


@router.post(PATHS["undo_or_redo"])
def undo_or_redo(editor: Editor, form: Posted[StepForm]) -> Response:
    done = editing.undo_or_redo(editor, form.validated())
    return redirect(address_of(editor, form.validated()), done)


@router.post(PATHS["editor_statement"])
def save_statement(editor: Editor, form: Posted[KeysForm]) -> Response:
    done = editing.save_section(editor, "statement", form.validated())
    return redirect(url_for("editor_statement", editor.problem), done)


@router.post(PATHS["preview_statement"])
def preview_statement(editor: Editor, form: Posted[StatementPreviewForm]) -> Response:
    """Renders a statement while it is typed."""
    markdown = form.validated().markdown[:MAX_STATEMENT]
    return HTMLResponse(statement_html(markdown, draft_pictures(editor.problem)))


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
    done = editing.save_section(editor, "rules", form.validated())
    return redirect(url_for("editor_rules", editor.problem), done)


@large_router.post(PATHS["editor_datasets"])
def add_dataset(editor: Editor, form: Posted[AttachmentForm]) -> Response:
    return _after_upload(editor, "datasets", uploading.add_dataset(editor, form.validated()))


@large_router.post(PATHS["add_dataset_file"])
def add_dataset_file(editor: Editor, number: int, form: Posted[AttachmentForm]) -> Response:
    done = uploading.change_dataset(editor, number, form.validated(), "add_dataset_file")
    return _after_upload(editor, "datasets", done)


@large_router.post(PATHS["change_dataset"])
def change_dataset(editor: Editor, number: int, form: Posted[AttachmentForm]) -> Response:
    done = uploading.change_dataset(editor, number, form.validated(), "change_dataset")
    return _after_upload(editor, "datasets", done)


@router.post(PATHS["editor_solutions"])
def add_solution(editor: Editor, form: Posted[SolutionForm]) -> Response:
    return _after_upload(editor, "solutions", solutions.add_solution(editor, form))


@large_router.post(PATHS["editor_files"])
def add_shared_file(editor: Editor, form: Posted[AttachmentForm]) -> Response:
    return _after_upload(editor, "files", uploading.add_shared_file(editor, form.validated()))


def _after_upload(editor: Editor, section: str, done: uploading.Done) -> Response:
    if done.started:
        return redirect(url_for("draft_text", editor.problem, path=done.started), done.message)
    return redirect(url_for("editor_section", editor.problem, section=section), done.message)


@router.post(PATHS["save_manifest"])
def save_manifest(editor: Editor, form: Posted[KeysForm]) -> Response:
    done = editing.save_manifest(editor, form.validated())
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
