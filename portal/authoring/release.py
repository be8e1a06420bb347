"""Verifying, previewing, publishing, exporting and replacing a problem."""

from typing import Any

from fastapi import APIRouter, Response
from sqlalchemy import select, update

from core.course.publishing import assignments_with, publish
from core.db.assignments import Item
from core.db.base import now
from core.db.grading import ProblemVersion
from core.db.lanes import live_workers
from core.db.runtimes import NoRuntimeError, choose_runtime, runtime_of
from core.db.work import State
from core.results.verification import Remark
from portal.assignments.offers import Offer
from portal.audit import Topic, record
from portal.authoring.context import PREFIX, AtDesk, Desk
from portal.authoring.creating import imported_files
from portal.authoring.draft import editing
from portal.authoring.shown import whole
from portal.marks.loose_ends import loose_ends
from portal.marks.preview import MarkPreview, Preview
from portal.problems.routes import render_problem, zip_response
from portal.web.context import not_found
from portal.web.forms import FormError
from portal.web.pages import redirect, render
from portal.web.stamps import compare_stamp, refuse_if_stale
from problems.manifest import Manifest
from problems.problem import ProblemError
from problems.revisions import renamed_datasets
from problems.stored import outline_of, stored_problem

router = APIRouter(prefix=PREFIX)
large_router = APIRouter(prefix=PREFIX)


@router.get("")
def release_page(desk: AtDesk) -> Response:
    return desk.page("release", **_status(desk))


@router.get("/progress")
def progress(desk: AtDesk, shown: str = "") -> Response:
    status = _status(desk)
    if status["stamp"] == shown:
        return Response(status_code=204)
    page = {"home": desk.home, "problem": desk.problem, "seat": desk.seat}
    return render(desk.request, "authoring/status.html", 200, **page, **status)


@router.post("/verify")
def verify(desk: AtDesk, preview: Preview) -> Response:
    """Publishing always goes through here, so nothing unverified reaches a student."""
    db, is_to_publish = desk.db, desk.typed.get("action") == "publish"
    with editing(db, desk.services.blobs, desk.problem) as draft:
        if is_to_publish:  # or a colleague's half-made edit would go out unseen
            compare_stamp(desk.typed, whole(draft.files))
        if faults := draft.still_to_do():
            raise ProblemError(*faults)
        _require_a_runtime(desk, draft.manifest)
        version = _version_to_verify(desk, draft.manifest)
        if is_to_publish and version.number is None:
            _publish_when_sound(desk, preview, version)
    if version.state is State.QUEUED:
        desk.services.queue.commit_and_send(db, version)
    if version.number:
        return redirect(desk.home, f"Published as version {version.number}.")
    return redirect(desk.home, "It is sound." if version.is_sound else "Verifying has been queued.")


def _require_a_runtime(desk: Desk, manifest: Manifest) -> None:
    if workers := live_workers(desk.db, desk.services.settings):
        try:
            choose_runtime(manifest.python, workers)
        except NoRuntimeError as error:
            raise FormError(str(error)) from error


def _publish_when_sound(desk: Desk, preview: MarkPreview, version: ProblemVersion) -> None:
    """At once if it has been verified. Otherwise the worker does, if that moves no mark."""
    version.publish_if_sound = True
    slug = desk.problem.slug
    if not version.is_sound:
        desk.record(f"Asked to publish {slug}, if it is sound and moves no mark")
        return
    assignments = assignments_with(desk.db, desk.problem)
    with preview.of(assignments, f"Publish the new version of `{slug}`", desk.home) as moved:
        publish(desk.db, version, renamed_datasets(version, desk.services.blobs))
    detail = f"Published version {version.number} of {slug}. {moved.summary}"
    record(desk.db, desk.seat, Topic.PROBLEMS, detail, about=moved.user_ids)


def _version_to_verify(desk: Desk, manifest: Manifest) -> ProblemVersion:
    """The latest, if it is of this very draft and has not failed. Otherwise a new one."""
    latest = _latest(desk, lock=True)
    is_current = latest and latest.files == desk.problem.draft
    if latest and is_current and (latest.is_sound or latest.number or not latest.is_finished):
        return latest
    # An older draft must not finish later and be published over this one.
    older = update(ProblemVersion).filter_by(problem_id=desk.problem.id, number=None)
    unfinished = ProblemVersion.state.in_([State.QUEUED, State.RUNNING])
    desk.db.execute(older.where(unfinished).values(state=State.FAILED, finished_at=now()))
    desk.db.add(
        version := ProblemVersion(
            problem_id=desk.problem.id,
            title=manifest.title,
            outline=outline_of(manifest),
            files=desk.problem.draft,
        )
    )
    desk.db.flush()
    return version


@router.post("/open")
def open_or_withdraw(desk: AtDesk) -> Response:
    action, problem = desk.typed.get("action"), desk.problem
    problem.is_open = action in ("open", "practice")
    if action == "practice":
        problem.is_for_practice = True
        done = f"Opened {problem.slug} for practice."
    elif action == "open":
        done = f"Opened {problem.slug}."
    else:
        done = f"Withdrew {problem.slug}. It takes no uploads, and its marks still count."
    desk.record(done)
    desk.db.commit()
    return redirect(desk.home, done)


@router.get("/preview")
def preview(desk: AtDesk) -> Response:
    latest = _latest(desk)
    version = latest if latest and latest.files == desk.problem.draft else None
    version = version or ProblemVersion(files=desk.problem.draft, datasets={})
    return render_problem(
        desk.request,
        desk.db,
        desk.services,
        desk.seat,
        Offer(desk.problem, None),
        previewing=version,
    )


@router.get("/export")
def export(desk: AtDesk, version: int | None = None) -> Response:
    """The draft, or a published version."""
    choices = {None: desk.problem.draft} | {v.number: v.files for v in desk.problem.published}
    if version not in choices:
        raise not_found()
    files = stored_problem(choices[version], desk.services.blobs).files
    return zip_response(desk.problem.slug, files)


@large_router.post("/import")
def replace_draft(desk: AtDesk) -> Response:
    files, problem = imported_files(desk.services, desk.form), desk.problem
    refuse_if_stale(desk.db, desk.typed, problem, lambda: whole(problem.draft))
    problem.draft = files
    desk.record(f"Replaced the draft of {problem.slug} with an import")
    desk.db.commit()
    return redirect(desk.home, "Replaced the draft with the import.")


def _latest(desk: Desk, lock: bool = False) -> ProblemVersion | None:
    query = select(ProblemVersion).filter_by(problem_id=desk.problem.id)
    query = query.order_by(ProblemVersion.id.desc()).limit(1)
    query = query.execution_options(populate_existing=True)
    return desk.db.scalar(query.with_for_update() if lock else query)


def _steps(version: ProblemVersion) -> dict[str, list[Remark] | None]:
    """What each step of verifying found, by its title. None for a step that has not run."""
    return {
        title: None if stored is None else [Remark.model_validate(each) for each in stored]
        for title, stored in version.steps.items()
    }


def _status(desk: Desk) -> dict[str, Any]:
    latest = _latest(desk)
    steps = _steps(latest) if latest else {}
    finished = sum(remarks is not None for remarks in steps.values())
    stamp = "none"
    if latest:
        stamp = f"{latest.id}.{latest.state}.{latest.faults}.{len(steps)}.{finished}"
    items = desk.db.scalars(select(Item).filter_by(problem_id=desk.problem.id)).all()
    return {
        "loose_ends": loose_ends(desk.db, desk.services.blobs, items),
        "draft_files": whole(desk.problem.draft),
        "latest": latest,
        "runtime_of": runtime_of,
        "steps": steps,
        "to_do": desk.draft().still_to_do(),
        "stamp": stamp,
    }
