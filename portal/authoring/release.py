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
from core.db.work import WorkState
from core.results.verification import Remark
from portal.access.offers import Offer
from portal.audit.log import Topic, record
from portal.authoring.context import Editor, ProblemEditor
from portal.authoring.creating import imported_files
from portal.authoring.draft import editing
from portal.authoring.shown import whole
from portal.marks.unsettled import unsettled_submissions
from portal.preview.dependencies import Preview
from portal.preview.marks import MarkPreview
from portal.problems.pages import render_problem
from portal.web.downloads import zip_response
from portal.web.exceptions import FormError, NotFoundError
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.stamps import compare_stamp, refuse_if_stale
from problems.manifest import Manifest
from problems.problem import ProblemError
from problems.revisions import renamed_datasets
from problems.stored import outline_of, stored_problem

router = APIRouter()
large_router = APIRouter()


@router.get(PATHS["editor"])
def release_page(editor: Editor) -> Response:
    return editor.page("release", **_status(editor))


@router.get(PATHS["verification_progress"])
def progress(editor: Editor, shown: str = "") -> Response:
    status = _status(editor)
    if status["stamp"] == shown:
        return Response(status_code=204)
    page = {"home": editor.home, "problem": editor.problem, "seat": editor.seat}
    return render(editor.request, "authoring/status.html", 200, **page, **status)


@router.post(PATHS["verify_draft"])
def verify(editor: Editor, preview: Preview) -> Response:
    """Publishing always goes through here, so nothing unverified reaches a student."""
    db, is_to_publish = editor.db, editor.typed.get("action") == "publish"
    with editing(db, editor.services.blobs, editor.problem) as draft:
        if is_to_publish:  # or a colleague's half-made edit would go out unseen
            compare_stamp(editor.typed, whole(draft.files))
        if faults := draft.still_to_do():
            raise ProblemError(*faults)
        _require_a_runtime(editor, draft.manifest)
        version = _version_to_verify(editor, draft.manifest)
        if is_to_publish and version.number is None:
            _publish_when_sound(editor, preview, version)
    if version.state is WorkState.QUEUED:
        editor.services.queue.commit_and_send(db, version)
    if version.number:
        return redirect(editor.home, f"Published as version {version.number}.")
    return redirect(
        editor.home, "It is sound." if version.is_sound else "Verifying has been queued."
    )


def _require_a_runtime(editor: ProblemEditor, manifest: Manifest) -> None:
    if workers := live_workers(editor.db, editor.services.settings):
        try:
            choose_runtime(manifest.python, workers)
        except NoRuntimeError as error:
            raise FormError(str(error)) from error


def _publish_when_sound(
    editor: ProblemEditor, preview: MarkPreview, version: ProblemVersion
) -> None:
    """At once if it has been verified. Otherwise the worker does, if that moves no mark."""
    version.publish_if_sound = True
    slug = editor.problem.slug
    if not version.is_sound:
        editor.record(f"Asked to publish {slug}, if it is sound and moves no mark")
        return
    assignments = assignments_with(editor.db, editor.problem)
    with preview.of(assignments, f"Publish the new version of `{slug}`", editor.home) as moved:
        publish(editor.db, version, renamed_datasets(version, editor.services.blobs))
    detail = f"Published version {version.number} of {slug}. {moved.summary}"
    record(editor.db, editor.seat, Topic.PROBLEMS, detail, about=moved.user_ids)


def _version_to_verify(editor: ProblemEditor, manifest: Manifest) -> ProblemVersion:
    """The latest, if it is of this very draft and has not failed. Otherwise a new one."""
    latest = _latest(editor, lock=True)
    is_current = latest and latest.files == editor.problem.draft
    if latest and is_current and (latest.is_sound or latest.number or not latest.is_finished):
        return latest
    # An older draft must not finish later and be published over this one.
    older = update(ProblemVersion).filter_by(problem_id=editor.problem.id, number=None)
    unfinished = ProblemVersion.state.in_([WorkState.QUEUED, WorkState.RUNNING])
    editor.db.execute(older.where(unfinished).values(state=WorkState.FAILED, finished_at=now()))
    editor.db.add(
        version := ProblemVersion(
            problem_id=editor.problem.id,
            title=manifest.title,
            outline=outline_of(manifest),
            files=editor.problem.draft,
        )
    )
    editor.db.flush()
    return version


@router.post(PATHS["open_or_withdraw_problem"])
def open_or_withdraw(editor: Editor) -> Response:
    action, problem = editor.typed.get("action"), editor.problem
    problem.is_open = action in ("open", "practice")
    if action == "practice":
        problem.is_for_practice = True
        done = f"Opened {problem.slug} for practice."
    elif action == "open":
        done = f"Opened {problem.slug}."
    else:
        done = f"Withdrew {problem.slug}. It takes no uploads, and its marks still count."
    editor.record(done)
    editor.db.commit()
    return redirect(editor.home, done)


@router.get(PATHS["preview_draft"])
def preview(editor: Editor) -> Response:
    latest = _latest(editor)
    version = latest if latest and latest.files == editor.problem.draft else None
    version = version or ProblemVersion(files=editor.problem.draft, datasets={})
    return render_problem(
        editor.request,
        editor.db,
        editor.services,
        editor.seat,
        Offer(editor.problem, None),
        previewing=version,
    )


@router.get(PATHS["export_problem"])
def export(editor: Editor, version: int | None = None) -> Response:
    """The draft, or a published version."""
    choices = {None: editor.problem.draft} | {v.number: v.files for v in editor.problem.published}
    if version not in choices:
        raise NotFoundError
    files = stored_problem(choices[version], editor.services.blobs).files
    return zip_response(editor.problem.slug, files)


@large_router.post(PATHS["replace_draft"])
def replace_draft(editor: Editor) -> Response:
    files, problem = imported_files(editor.services, editor.form), editor.problem
    refuse_if_stale(editor.db, editor.typed, problem, lambda: whole(problem.draft))
    problem.draft = files
    editor.record(f"Replaced the draft of {problem.slug} with an import")
    editor.db.commit()
    return redirect(editor.home, "Replaced the draft with the import.")


def _latest(editor: ProblemEditor, lock: bool = False) -> ProblemVersion | None:
    query = select(ProblemVersion).filter_by(problem_id=editor.problem.id)
    query = query.order_by(ProblemVersion.id.desc()).limit(1)
    query = query.execution_options(populate_existing=True)
    return editor.db.scalar(query.with_for_update() if lock else query)


def _steps(version: ProblemVersion) -> dict[str, list[Remark] | None]:
    """What each step of verifying found, by its title. None for a step that has not run."""
    return {
        title: None if stored is None else [Remark.model_validate(each) for each in stored]
        for title, stored in version.steps.items()
    }


def _status(editor: ProblemEditor) -> dict[str, Any]:
    latest = _latest(editor)
    steps = _steps(latest) if latest else {}
    finished = sum(remarks is not None for remarks in steps.values())
    stamp = "none"
    if latest:
        stamp = f"{latest.id}.{latest.state}.{latest.faults}.{len(steps)}.{finished}"
    items = editor.db.scalars(select(Item).filter_by(problem_id=editor.problem.id)).all()
    return {
        "unsettled": unsettled_submissions(editor.db, editor.services.blobs, items),
        "draft_files": whole(editor.problem.draft),
        "latest": latest,
        "runtime_of": runtime_of,
        "steps": steps,
        "to_do": editor.draft().still_to_do(),
        "stamp": stamp,
    }
