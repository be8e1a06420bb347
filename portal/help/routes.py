"""The manual's pages, which need no account."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse

from portal.help.pages import contents, manual_file, manual_page
from portal.web.context import Visitor
from portal.web.pages import render
from portal.web.paths import PATHS

router = APIRouter()


@router.get(PATHS["help"])
def show_contents(request: Request, _: Visitor) -> Response:
    return render(request, "help/contents.html", contents=contents())


@router.get(PATHS["help_picture"])
def show_picture(figure: str) -> Response:
    return FileResponse(manual_file(f"{figure}.png"))


@router.get(PATHS["help_page"])
def show_page(request: Request, _: Visitor, page: str) -> Response:
    return render(request, "help/page.html", page=manual_page(page))
