"""Starts a problem: from nothing, as a copy, or from a zip."""

import re
import tempfile
import unicodedata
from pathlib import Path

from fastapi import APIRouter, Request, Response
from sqlalchemy import select

from core.course.seat import Seat
from core.db.grading import CourseProblem
from core.services import Services
from portal.access.dependencies import Instructor
from portal.audit.log import Topic, record
from portal.web.cleaning import one_line
from portal.web.context import AppServices, Db
from portal.web.exceptions import FormError
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.raw_forms import Typed, WholeForm, uploaded
from problems.copying import manifest_for_copy
from problems.loader import LIBRARY, bundled_slugs, load_files, load_folder
from problems.package import unpack_package
from problems.problem import MANIFEST
from problems.stored import store_problem, stored_manifest

router = APIRouter()
large_router = APIRouter()


@router.get(PATHS["new_problem"])
def new_problem_page(request: Request, db: Db, seat: Instructor) -> Response:
    page = {"bundled": bundled_slugs(), "problems": _problems(db, seat)}
    return render(request, "authoring/new.html", 200, seat=seat, **page)


@router.post(PATHS["new_problem"])
def create(
    db: Db, services: AppServices, seat: Instructor, title: Typed = "", source: Typed = ""
) -> Response:
    blobs = services.blobs
    title = one_line(title, "a title")
    files = _files_of(db, services, seat, source)
    files[MANIFEST] = blobs.put(manifest_for_copy(blobs.read(files[MANIFEST]), title))
    return _add(db, seat, title, files)


@large_router.post(PATHS["import_problem"])
def import_new(db: Db, services: AppServices, seat: Instructor, form: WholeForm) -> Response:
    files = imported_files(services, form)
    return _add(db, seat, stored_manifest(files, services.blobs).title, files)


def imported_files(services: Services, form: WholeForm) -> dict[str, str]:
    """Nothing is stored unless the whole package loads."""
    package = uploaded(form)
    with tempfile.TemporaryDirectory() as folder:
        files = unpack_package(package.filename or "", package.file, Path(folder))
        return store_problem(load_files(files), services.blobs)


def _files_of(db: Db, services: Services, seat: Seat, source: str) -> dict[str, str]:
    kind, _, slug = source.partition(":")
    if not source:
        return {MANIFEST: services.blobs.put(b'title = ""\n')}
    if kind == "bundled" and slug in bundled_slugs():
        return store_problem(load_folder(LIBRARY / slug), services.blobs)
    for problem in _problems(db, seat):
        if kind == "course" and problem.slug == slug:
            return dict(problem.draft)
    raise FormError("Choose something to start from in the list.")


def _problems(db: Db, seat: Seat) -> list[CourseProblem]:
    query = select(CourseProblem).filter_by(course_id=seat.course.id).order_by(CourseProblem.slug)
    return list(db.scalars(query))


def _add(db: Db, seat: Seat, title: str, files: dict[str, str]) -> Response:
    letters = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    slug = stem = "-".join(re.findall(r"[a-z0-9]+", letters))[:50].strip("-") or "problem"
    taken, copies = {problem.slug for problem in _problems(db, seat)}, 1
    while slug in taken:
        copies += 1
        slug = f"{stem}-{copies}"
    db.add(CourseProblem(course=seat.course, slug=slug, draft=files))
    record(db, seat, Topic.PROBLEMS, f"Created the problem {slug}")
    db.commit()
    editor = f"/courses/{seat.course.id}/problems/{slug}/edit/statement"
    return redirect(editor, f"Created the problem `{slug}`, as a draft.")
