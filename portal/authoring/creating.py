"""Starts a problem: from nothing, as a copy, or from a zip. The caller commits."""

import re
import tempfile
import unicodedata
from collections.abc import Collection
from pathlib import Path

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course.seat import Seat
from core.db.grading import CourseProblem
from core.storage.blobs import BlobStore
from core.uploads.unpack import Source
from portal.audit.log import Topic, record
from portal.authoring.forms import NewProblemForm
from portal.web.exceptions import FormError
from problems.copying import manifest_for_copy, with_rules_of_new_problems
from problems.kinds.table import MANIFESTS
from problems.loader import LIBRARY, bundled_slugs, load_files, load_folder
from problems.manifest import DEFAULT_KIND
from problems.package import unpack_package
from problems.problem import MANIFEST
from problems.stored import store_problem, stored_manifest

_MAX_SLUG_FROM_TITLE = 50


def problems_of(db: Session, seat: Seat) -> list[CourseProblem]:
    """Lists the course's problems by slug, drafts too."""
    query = select(CourseProblem).filter_by(course_id=seat.course.id).order_by(CourseProblem.slug)
    return list(db.scalars(query))


def empty_starts() -> dict[str, str]:
    """Gives the label for starting each kind of job from nothing, by its `source` in the form."""
    return {
        "" if kind == DEFAULT_KIND else f"kind:{kind}": model.wording.kind_label or kind
        for kind, model in MANIFESTS.items()
    }


def create_problem(
    db: Session, blobs: BlobStore, seat: Seat, form: NewProblemForm
) -> CourseProblem:
    """Adds a draft that is empty, or a copy of another problem with a seed of its own."""
    files = _files_of_source(db, blobs, seat, form.source)
    manifest = manifest_for_copy(blobs.read(files[MANIFEST]), form.title)
    if not form.source.startswith("course:"):  # an instructor's own rules stay
        manifest = with_rules_of_new_problems(manifest)
    files[MANIFEST] = blobs.put(manifest)
    return _add(db, seat, form.title, files)


def import_problem(db: Session, blobs: BlobStore, seat: Seat, package: Source) -> CourseProblem:
    """Adds a draft with the files of a zip."""
    files = store_package(blobs, package)
    return _add(db, seat, stored_manifest(files, blobs).title, files)


def store_package(blobs: BlobStore, package: Source) -> dict[str, str]:
    """Stores a zip's files, and gives their blobs by path. None is stored unless it all loads."""
    with tempfile.TemporaryDirectory() as folder, package.open() as file:
        files = unpack_package(package.name, file, Path(folder))
        return store_problem(load_files(files), blobs)


def _files_of_source(db: Session, blobs: BlobStore, seat: Seat, source: str) -> dict[str, str]:
    if not source:
        return {MANIFEST: blobs.put(b'title = ""\n')}
    origin, _, slug = source.partition(":")
    if origin == "kind" and slug in MANIFESTS:
        return {MANIFEST: blobs.put(f'kind = "{slug}"\ntitle = ""\n'.encode())}
    if origin == "bundled" and slug in bundled_slugs():
        return store_problem(load_folder(LIBRARY / slug), blobs)
    if origin == "course":
        for problem in problems_of(db, seat):
            if problem.slug == slug:
                return dict(problem.draft)
    raise FormError("Choose something to start from in the list.")


def _add(db: Session, seat: Seat, title: str, files: dict[str, str]) -> CourseProblem:
    slug = _free_slug(title, {problem.slug for problem in problems_of(db, seat)})
    problem = CourseProblem(course=seat.course, slug=slug, draft=files)
    db.add(problem)
    record(db, seat, Topic.PROBLEMS, f"Created the problem {slug}")
    return problem


def _free_slug(title: str, taken: Collection[str]) -> str:
    """Makes a slug of a title, with a number after it if another problem has it."""
    letters = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    words = "-".join(re.findall(r"[a-z0-9]+", letters))
    stem = words[:_MAX_SLUG_FROM_TITLE].strip("-") or "problem"
    slug = stem
    copies = 1
    while slug in taken:
        copies += 1
        slug = f"{stem}-{copies}"
    return slug
