"""Puts a problem of the bundled library into a course."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.db.grading import CourseProblem, ProblemVersion
from core.db.people import Course
from core.storage.blobs import BlobStore
from problems.loader import LIBRARY, bundled_slugs, load_folder, parse_manifest
from problems.problem import MANIFEST
from problems.stored import outline_of, store_problem


def addable_slugs(db: Session, course: Course) -> list[str]:
    """Lists the bundled problems whose slugs the course does not have yet.

    Those in Java come last, so that no other problem's data waits for their slower jobs.
    """
    taken = set(db.scalars(select(CourseProblem.slug).filter_by(course_id=course.id)))
    return sorted((slug for slug in bundled_slugs() if slug not in taken), key=_needs_java)


def _needs_java(slug: str) -> bool:
    return parse_manifest((LIBRARY / slug / MANIFEST).read_bytes()).needs_java


def add_bundled(db: Session, blobs: BlobStore, course: Course, slug: str) -> ProblemVersion:
    """Adds a bundled problem to a course, published and open for practice.

    The caller commits the version, and sends it to a worker that makes its datasets.
    """
    problem = load_folder(LIBRARY / slug)
    files = store_problem(problem, blobs)
    version = ProblemVersion(
        problem=CourseProblem(course=course, slug=slug, draft=files, is_for_practice=True),
        is_bundled=True,
        number=1,
        title=problem.manifest.title,
        files=files,
        outline=outline_of(problem.manifest),
    )
    db.add(version)
    return version
