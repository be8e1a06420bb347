"""Starts a problem: from nothing or as a copy. The caller commits."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course.seat import Seat
from core.db.grading import CourseProblem
from core.storage.blobs import BlobStore
from portal.audit.log import Topic, record
from portal.authoring.forms import NewProblemForm
from portal.web.exceptions import FormError
from problems.copying import manifest_for_copy, with_rules_of_new_problems
from problems.kinds.table import MANIFESTS
from problems.loader import LIBRARY, bundled_slugs, load_folder
from problems.manifest import DEFAULT_KIND
from problems.naming import free_name, plain_name
from problems.problem import MANIFEST
from problems.stored import store_problem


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


def kind_name(kind: str) -> str:
    """Names a kind of job in a few words."""
    return (MANIFESTS[kind].wording.kind_label or kind).partition(":")[0]


def create_problem(
    db: Session, blobs: BlobStore, seat: Seat, form: NewProblemForm
) -> CourseProblem:
    """Adds a draft that is empty, or a copy of another problem with a seed of its own."""
    files = _files_of_source(db, blobs, seat, form.source)
    manifest = manifest_for_copy(blobs.read(files[MANIFEST]), form.title)
    if not form.source.startswith("course:"):  # an instructor's own rules stay
        manifest = with_rules_of_new_problems(manifest)
    files[MANIFEST] = blobs.put(manifest)
    return add_problem(db, seat, form.title, files)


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


def add_problem(db: Session, seat: Seat, title: str, files: dict[str, str]) -> CourseProblem:
    """Adds a draft with these blobs, under a slug that no other problem of the course has."""
    taken = {problem.slug for problem in problems_of(db, seat)}
    slug = free_name(plain_name(title, "problem"), taken)
    problem = CourseProblem(course=seat.course, slug=slug, draft=files)
    db.add(problem)
    record(db, seat, Topic.PROBLEMS, f"Created the problem {slug}")
    return problem


def created(problem: CourseProblem) -> str:
    """Says that a problem was made."""
    return f"Created the problem `{problem.slug}`, as a draft."
