"""The routes that send a statement's pictures, and that add them to a draft."""

from pathlib import Path, PurePosixPath

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse

from portal.access.dependencies import OfferInPath
from portal.authoring import pictures
from portal.authoring.dependencies import Editor
from portal.authoring.release_forms import OneFileForm, PictureForm
from portal.web.context import AppServices
from portal.web.exceptions import NotFoundError
from portal.web.pages import redirect
from portal.web.paths import PATHS
from portal.web.posted import Posted
from portal.web.urls import url_for
from problems.pictures import markdown_for, media_type_of_file, shown_files
from problems.stored import stored_problem

router = APIRouter()


@router.get(PATHS["problem_picture"])
def problem_picture(services: AppServices, offer: OfferInPath, picture: str) -> Response:
    """Sends a file that the published statement shows, and no other."""
    problem = stored_problem(offer.problem.current.files, services.blobs)
    if picture not in shown_files(problem):
        raise NotFoundError
    return _picture_response(problem.files[picture], picture)


@router.get(PATHS["draft_picture"])
def draft_picture(editor: Editor, picture: str) -> Response:
    if picture not in editor.problem.draft:
        raise NotFoundError
    return _picture_response(editor.services.blobs.path(editor.problem.draft[picture]), picture)


def _picture_response(file: Path, path: str) -> Response:
    """Sends a file as what its bytes are.

    As an attachment it still shows in an `img`, where no SVG runs, but never opens as our page.
    """
    media_type = media_type_of_file(file)
    if media_type is None:
        raise NotFoundError
    headers = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox"}
    return FileResponse(file, 200, headers, media_type, filename=PurePosixPath(path).name)


@router.post(PATHS["add_picture"])
def add_picture(editor: Editor, form: Posted[OneFileForm]) -> Response:
    path = pictures.add_picture(editor, form.validated().file)
    done = f"Added it to the draft. To show it, write `{markdown_for(path)}` in the statement."
    return redirect(url_for("editor_statement", editor.problem, query={"added": path}), done)


@router.post(PATHS["remove_picture"])
def remove_picture(editor: Editor, form: Posted[PictureForm]) -> Response:
    done = pictures.remove_picture(editor, form.validated().path)
    return redirect(url_for("editor_statement", editor.problem), done)
