"""A problem's page, and its visible datasets."""

from collections.abc import Mapping
from pathlib import Path

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import FileResponse, StreamingResponse

from core.course.admission import allowance_of
from core.course.points import worth_of
from core.course.visibility import ResultVisibility
from core.db.base import now
from core.db.grading import CourseProblem, ProblemVersion, Submission
from core.services import Services
from core.storage.blobs import BlobStore, DamagedBlobError
from core.uploads import unpack
from portal.assignments.offers import Offer, Offered
from portal.courses.access import Member, Seat
from portal.submissions.history import history, work_in_course
from portal.web.context import Db, ServicesOf, not_found
from portal.web.pages import render
from problems.package import package_blocks
from problems.problem import Problem
from problems.stored import StoredDataset, StoredFile, stored_manifest, stored_problem
from problems.student_copy import can_be_checked_offline, student_copy

router = APIRouter(prefix="/courses/{course_id}/problems/{slug}")

RECENT = 5


@router.get("")
def problem_page(
    request: Request, db: Db, services: ServicesOf, seat: Member, offer: Offered
) -> Response:
    return render_problem(request, db, services, seat, offer)


@router.get("/data/{dataset}/{part}")
def download(services: ServicesOf, offer: Offered, dataset: str, part: int) -> Response:
    version = offer.problem.current
    files = visible_files(version, services.blobs).get(dataset, [])
    if not 0 <= part < len(files):
        raise not_found()
    path, name = services.blobs.path(files[part].blob), files[part].name
    return FileResponse(path, media_type="text/plain", filename=name)


@router.get("/package")
def download_package(services: ServicesOf, offer: Offered) -> Response:
    return student_package(services, offer.problem)


def student_package(services: Services, problem: CourseProblem) -> Response:
    version, blobs = problem.current, services.blobs
    stored = stored_problem(version.files, blobs)
    if any(each.visible and each.name not in version.datasets for each in stored.manifest.dataset):
        raise HTTPException(409, "This problem's data is still being made. Try again in a minute.")
    return zip_response(problem.slug, student_copy(stored, version.datasets, blobs))


def zip_response(name: str, files: Mapping[str, Path | bytes]) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}.zip"'}
    return StreamingResponse(package_blocks(name, files), 200, headers, "application/zip")


def visible_files(version: ProblemVersion, blobs: BlobStore) -> dict[str, list[StoredFile]]:
    """The inputs, side files and expected output of each dataset that students may see."""
    manifest, listing = stored_manifest(version.files, blobs), {}
    for dataset in manifest.dataset:
        if dataset.visible and dataset.name in version.datasets:
            stored = StoredDataset.model_validate(version.datasets[dataset.name])
            side_files = []
            for name, path in manifest.side_files_of(dataset).items():
                blob = version.files[path]
                side_files.append(StoredFile(name=name, blob=blob, size=_size(blobs, blob)))
            listing[dataset.name] = [*stored.inputs.values(), *side_files, stored.expected]
    return listing


def _size(blobs: BlobStore, blob: str) -> int:
    """Zero for a missing file, so that it stops no upload. Its download says what is wrong."""
    try:
        return blobs.location(blob).stat().st_size
    except FileNotFoundError:
        return 0


def _statement(problem: Problem) -> str:
    """Or a note in its place, so that a damaged statement stops no upload."""
    try:
        return problem.statement
    except DamagedBlobError:
        return "Our copy of the statement is damaged. Please tell your instructor."


def render_problem(
    request: Request,
    db: Db,
    services: Services,
    seat: Seat,
    offer: Offer,
    status: int = 200,
    error: str | None = None,
    previewing: ProblemVersion | None = None,
) -> Response:
    problem, item, visibility = offer.problem, offer.item, ResultVisibility(db, seat)
    participation = visibility.participation(item.assignment) if item else None
    version = previewing or problem.current
    stored = stored_problem(version.files, services.blobs)
    own = work_in_course(seat.course, seat.user.id)
    own += [Submission.problem_id == problem.id, Submission.item_id == (item.id if item else None)]
    return render(
        request,
        "problems/problem.html",
        status,
        error=error,
        seat=seat,
        problem=problem,
        offer=offer,
        visibility=visibility,
        standing=allowance_of(db, participation, item, seat.user.id, now())
        if participation and item
        else None,
        worth=worth_of(item, version) if item else {},
        manifest=stored.manifest,
        statement=_statement(stored),
        downloads=visible_files(version, services.blobs),
        version=version,
        works_offline=can_be_checked_offline(stored.manifest),
        previewing=previewing is not None,
        history=history(db, *own, size=RECENT),
        upload_limits=unpack,
    )
