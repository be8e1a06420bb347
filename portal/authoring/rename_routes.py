"""The page on which a problem is renamed or deleted."""

import re
from collections.abc import Mapping

import tomlkit
from fastapi import APIRouter, Request, Response
from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from core.course.changes import lock_marks
from core.course.deleting import delete_problem, has_students_work, why_problem_stays
from core.db.grading import CourseProblem, ProblemVersion
from core.db.similarity import Archive
from core.storage.blobs import BlobStore
from portal.access.dependencies import Instructor, ProblemInPath
from portal.audit.log import Topic, record
from portal.authoring.shown import whole
from portal.web.cleaning import one_line
from portal.web.context import AppServices, Db
from portal.web.exceptions import FormError
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.raw_forms import TypedForm
from portal.web.stamps import ShownValues, refuse_if_stale
from problems.problem import MANIFEST
from problems.stored import stored_manifest

router = APIRouter()

MAX_SLUG = 60


@router.get(PATHS["rename_problem"])
def rename_page(
    request: Request, db: Db, services: AppServices, seat: Instructor, problem: ProblemInPath
) -> Response:
    return render(
        request,
        "authoring/rename.html",
        seat=seat,
        problem=problem,
        names=_names(services.blobs, problem),
        contents=_contents(db, problem),
        is_slug_fixed=has_students_work(db, problem),
        refusal=why_problem_stays(db, problem),
    )


@router.post(PATHS["rename_problem"])
def rename(
    db: Db, services: AppServices, seat: Instructor, problem: ProblemInPath, typed: TypedForm
) -> Response:
    _lock(db, problem)
    refuse_if_stale(db, typed, problem, lambda: _names(services.blobs, problem))
    before, title = _names(services.blobs, problem), one_line(typed.get("title", ""), "a title")
    _set_slug(db, problem, typed.get("slug", problem.slug).strip().lower())
    if title != before["title"]:
        _set_title(db, services.blobs, problem, title)
    done = f"Renamed the problem {before['title']} ({before['slug']}) to {title} ({problem.slug})."
    record(db, seat, Topic.PROBLEMS, done)
    db.commit()
    return redirect(f"/courses/{seat.course.id}/problems/{problem.slug}/rename", done)


@router.post(PATHS["delete_problem"])
def delete(db: Db, seat: Instructor, problem: ProblemInPath, typed: TypedForm) -> Response:
    _lock(db, problem)
    refuse_if_stale(db, typed, problem, lambda: _contents(db, problem))
    done = f"Deleted the problem {problem.slug}."
    delete_problem(db, problem)
    record(db, seat, Topic.PROBLEMS, done)
    db.commit()
    return redirect(f"/courses/{seat.course.id}", done)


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


def _set_title(db: Session, blobs: BlobStore, problem: CourseProblem, title: str) -> None:
    """In the draft and in every version. No verdict depends on it, so nothing is published."""
    problem.draft = _with_title(blobs, problem.draft, title)
    for version in db.scalars(select(ProblemVersion).filter_by(problem_id=problem.id)):
        version.title, version.files = title, _with_title(blobs, version.files, title)


def _with_title(blobs: BlobStore, files: Mapping[str, str], title: str) -> dict[str, str]:
    manifest = tomlkit.parse(blobs.read(files[MANIFEST]).decode("utf-8-sig"))
    manifest["title"] = title
    return {**files, MANIFEST: blobs.put(manifest.as_string().encode())}


def _names(blobs: BlobStore, problem: CourseProblem) -> ShownValues:
    """The title is the one that students see, once there is one."""
    if problem.published:
        return {"title": problem.current.title, "slug": problem.slug}
    return {"title": stored_manifest(problem.draft, blobs).title, "slug": problem.slug}


def _contents(db: Session, problem: CourseProblem) -> ShownValues:
    archives = select(func.count(Archive.id)).filter_by(problem_id=problem.id)
    return {
        "Published versions": len(problem.published),
        "Similarity archives": db.scalar(archives),
        **whole(problem.draft),
    }


def _lock(db: Session, problem: CourseProblem) -> None:
    """Locks the problem, its versions and then its course, as publishing does, or they deadlock."""
    db.execute(update(CourseProblem).filter_by(id=problem.id).values(is_open=CourseProblem.is_open))
    versions = update(ProblemVersion).filter_by(problem_id=problem.id)
    db.execute(versions.values(title=ProblemVersion.title))
    lock_marks(db, problem.course_id)
