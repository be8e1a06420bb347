"""Puts a problem of the bundled library into a course."""

from collections.abc import Collection

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.db.grading import CourseProblem, ProblemVersion
from core.db.people import Course
from core.db.runtimes import Installed
from core.db.work import WorkerBeat
from core.jobs.frameworks import FRAMEWORKS, Framework
from core.storage.blobs import BlobStore
from problems.loader import LIBRARY, bundled_slugs, load_folder, parse_manifest
from problems.problem import MANIFEST
from problems.stored import outline_of, store_problem


def addable_slugs(db: Session, course: Course, expected: Collection[Framework] = ()) -> list[str]:
    """Lists the bundled problems whose slugs the course does not have yet.

    One that needs an optional framework is left out, unless a worker has that or it is `expected`
    of one that is starting. Those with a framework come last, so that no other problem's data
    waits for their slower jobs.
    """
    taken = set(db.scalars(select(CourseProblem.slug).filter_by(course_id=course.id)))
    needs = {slug: _framework_of(slug) for slug in bundled_slugs() if slug not in taken}
    available = set(expected)
    for worker in db.scalars(select(WorkerBeat)):
        available |= Installed.on(worker).frameworks
    wanted = [
        None,
        *(each for each in FRAMEWORKS.values() if each in available or not each.is_optional),
    ]
    return [slug for framework in wanted for slug in needs if needs[slug] == framework]


def _framework_of(slug: str) -> Framework | None:
    return parse_manifest((LIBRARY / slug / MANIFEST).read_bytes()).framework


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
