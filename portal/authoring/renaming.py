"""Renames and deletes a problem. Each returns what to say, and the caller commits."""

import re
from collections.abc import Mapping

import tomlkit
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from core.course.changes import lock_marks
from core.course.deleting import delete_problem, has_students_work
from core.course.seat import Seat
from core.db.grading import CourseProblem, ProblemVersion
from core.db.locks import lock_row, lock_rows
from core.db.similarity import Archive
from core.storage.blobs import BlobStore
from portal.audit.log import Topic, record
from portal.authoring import shown
from portal.authoring.forms import RenameForm
from portal.authoring.history import change_draft
from portal.web.exceptions import FormError
from portal.web.forms import Form, FormInput
from portal.web.stamps import ShownValues, refuse_if_stale
from problems.problem import MANIFEST
from problems.stored import stored_manifest

MAX_SLUG = 60


def rename(
    db: Session, blobs: BlobStore, seat: Seat, problem: CourseProblem, form: FormInput[RenameForm]
) -> str:
    """Changes a problem's title and slug, unless somebody else did while the form was open."""
    _lock(db, problem)
    refuse_if_stale(db, form.typed, problem, lambda: shown_names(blobs, problem))
    old = shown_names(blobs, problem)
    new = form.validated()
    if new.slug is not None:
        _set_slug(db, problem, new.slug.strip().lower())
    if new.title != old["title"]:
        _set_title(db, blobs, seat, problem, new.title)
    done = f"Renamed the problem {old['title']} ({old['slug']}) to {new.title} ({problem.slug})."
    record(db, seat, Topic.PROBLEMS, done)
    return done


def delete(db: Session, seat: Seat, problem: CourseProblem, form: FormInput[Form]) -> str:
    """Deletes a problem, unless what would go with it changed while the form was open."""
    _lock(db, problem)
    refuse_if_stale(db, form.typed, problem, lambda: shown_contents(db, problem))
    done = f"Deleted the problem {problem.slug}."
    delete_problem(db, problem)
    record(db, seat, Topic.PROBLEMS, done)
    return done


def shown_names(blobs: BlobStore, problem: CourseProblem) -> ShownValues:
    """Gives what the form that renames shows. The title is the published one, if there is one."""
    if problem.published:
        return {"title": problem.current.title, "slug": problem.slug}
    return {"title": stored_manifest(problem.draft, blobs).title, "slug": problem.slug}


def shown_contents(db: Session, problem: CourseProblem) -> ShownValues:
    """Gives what the form that deletes shows: all that would go with the problem."""
    archives = select(func.count(Archive.id)).filter_by(problem_id=problem.id)
    return {
        "Published versions": len(problem.published),
        "Similarity archives": db.scalar(archives),
        **shown.files(problem.draft),
    }


def _set_slug(db: Session, problem: CourseProblem, slug: str) -> None:
    if slug == problem.slug:
        return
    if has_students_work(db, problem):
        raise FormError("Students have submitted to it by this slug, so only its title can change.")
    if len(slug) > MAX_SLUG or not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", slug):
        raise FormError(
            f"Give a slug of up to {MAX_SLUG} letters from a to z, digits and hyphens between "
            "them, such as `word-count`."
        )
    if db.scalar(select(CourseProblem.id).filter_by(course_id=problem.course_id, slug=slug)):
        raise FormError(f"Another problem of this course has the slug `{slug}`.")
    problem.slug = slug


def _set_title(
    db: Session, blobs: BlobStore, seat: Seat, problem: CourseProblem, title: str
) -> None:
    """Retitles the draft and every version. No verdict depends on it, so nothing is published."""
    change_draft(db, seat, problem, _with_title(blobs, problem.draft, title), "changed the title")
    for version in db.scalars(select(ProblemVersion).filter_by(problem_id=problem.id)):
        version.title = title
        version.files = _with_title(blobs, version.files, title)


def _with_title(blobs: BlobStore, files: Mapping[str, str], title: str) -> dict[str, str]:
    manifest = tomlkit.parse(blobs.read(files[MANIFEST]).decode("utf-8-sig"))
    manifest["title"] = title
    return {**files, MANIFEST: blobs.put(manifest.as_string().encode())}


def _lock(db: Session, problem: CourseProblem) -> None:
    """Locks the problem, its versions and its course, in publishing's order, against deadlock."""
    lock_row(db, CourseProblem, problem.id)
    lock_rows(db, ProblemVersion, problem_id=problem.id)
    lock_marks(db, problem.course_id)
