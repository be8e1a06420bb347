"""A problem's page, and its visible datasets."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse

from portal.access.dependencies import Member, OfferInPath
from portal.problems.downloads import student_package
from portal.problems.pages import render_problem
from portal.problems.visible_files import visible_files
from portal.web.context import AppServices, Db
from portal.web.exceptions import NotFoundError
from portal.web.paths import PATHS

router = APIRouter()


@router.get(PATHS["problem"])
def problem_page(
    request: Request, db: Db, services: AppServices, seat: Member, offer: OfferInPath
) -> Response:
    return render_problem(request, db, services, seat, offer)


@router.get(PATHS["download_dataset_file"])
def download(services: AppServices, offer: OfferInPath, dataset: str, part: int) -> Response:
    version = offer.problem.current
    files = visible_files(version, services.blobs).get(dataset, [])
    if not 0 <= part < len(files):
        raise NotFoundError
    path, name = services.blobs.path(files[part].blob), files[part].name
    return FileResponse(path, media_type="text/plain", filename=name)


@router.get(PATHS["download_problem_package"])
def download_package(services: AppServices, offer: OfferInPath) -> Response:
    return student_package(services, offer.problem)
