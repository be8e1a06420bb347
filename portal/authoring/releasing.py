"""Takes a draft to students: verifying and publishing it. Also its preview and export.

A draft is frozen as a version, which a worker verifies. A version that passes is published by the
worker if that was asked for and moves no mark, and otherwise when the instructor presses Publish.
"""

from collections.abc import Mapping
from pathlib import Path

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from core.course.publishing import assignments_with, publish
from core.db.base import now
from core.db.grading import CourseProblem, ProblemVersion
from core.db.lanes import live_workers
from core.db.runtimes import NoRuntimeError, choose_runtime
from core.db.work import UNFINISHED, WorkState
from portal.audit.log import Topic, record
from portal.authoring import shown
from portal.authoring.editor import ProblemEditor
from portal.authoring.form_words import worded
from portal.preview.marks import MarkPreview
from portal.web.exceptions import FormError, NotFoundError
from portal.web.stamps import compare_stamp
from portal.web.urls import url_for
from problems.emptiness import empty_parts
from problems.errors import ProblemError
from problems.manifest import Manifest
from problems.revisions import renamed_datasets
from problems.stored import outline_of, stored_problem


def latest_version(
    db: Session, problem: CourseProblem, *, lock: bool = False
) -> ProblemVersion | None:
    """Reads afresh the version that was made last, whether it is published or not."""
    query = select(ProblemVersion).filter_by(problem_id=problem.id)
    query = query.order_by(ProblemVersion.id.desc()).limit(1)
    query = query.execution_options(populate_existing=True)
    return db.scalar(query.with_for_update() if lock else query)


def verify(
    editor: ProblemEditor, preview: MarkPreview, wants_publishing: bool, typed: Mapping[str, str]
) -> str:
    """Has the draft verified and, if asked, published. It commits, and returns what to say.

    Publishing always goes through here, so nothing unverified reaches a student. `typed` is the
    form that asked, whose stamp says what draft it showed.
    """
    with editor.locked_draft() as draft:
        if wants_publishing:  # or a colleague's half-made edit would go out unseen
            compare_stamp(typed, shown.files(draft.files))
        if faults := draft.still_to_do():
            raise ProblemError(*(each.text for each in worded(draft, faults)))
        _require_a_runtime(editor, draft.manifest)
        version = _version_to_verify(editor, draft.manifest)
        if wants_publishing and version.number is None:
            version.publish_if_sound = True
            if version.is_sound:
                _publish(editor, version, preview)
            else:
                slug = editor.problem.slug
                editor.record(f"Asked to publish {slug}, if it is sound and moves no mark")
    if version.state is WorkState.QUEUED:
        editor.services.queue.commit_and_send(editor.db, version)
    if version.number:
        return f"Published as version {version.number}."
    return "The draft has passed verification." if version.is_sound else "Verification is queued."


def publish_new_draft(editor: ProblemEditor, preview: MarkPreview) -> str | None:
    """Asks to publish a draft that was just made, or says why its instructor must look first."""
    draft = editor.draft()
    if draft.still_to_do():
        return "It is not complete yet, so it was not published."
    if empty_parts(draft.problem):
        return "Some of it is empty, so it was not published."
    try:
        verify(editor, preview, wants_publishing=True, typed={})
    except FormError as error:
        return f"It was not published. {error}"
    return None


def _require_a_runtime(editor: ProblemEditor, manifest: Manifest) -> None:
    """Refuses a draft that none of the workers can run. With no worker at all, it may wait."""
    if workers := live_workers(editor.db, editor.services.settings):
        try:
            choose_runtime(manifest.python, workers, framework=manifest.framework)
        except NoRuntimeError as error:
            raise FormError(str(error)) from error


def _version_to_verify(editor: ProblemEditor, manifest: Manifest) -> ProblemVersion:
    """Gives the latest version if it is of this very draft and has not failed, or a new one."""
    db = editor.db
    problem = editor.problem
    latest = latest_version(db, problem, lock=True)
    if latest and latest.files == problem.draft and not _has_failed(latest):
        return latest
    _cancel_unfinished_versions(db, problem)
    version = ProblemVersion(
        problem_id=problem.id,
        title=manifest.title,
        outline=outline_of(manifest),
        files=problem.draft,
    )
    db.add(version)
    db.flush()
    return version


def _has_failed(version: ProblemVersion) -> bool:
    return version.is_finished and not version.is_sound and version.number is None


def _cancel_unfinished_versions(db: Session, problem: CourseProblem) -> None:
    """Stops the verifying of older drafts, which could else be published over a newer one."""
    unpublished = update(ProblemVersion).filter_by(problem_id=problem.id, number=None)
    is_unfinished = ProblemVersion.state.in_(UNFINISHED)
    db.execute(unpublished.where(is_unfinished).values(state=WorkState.FAILED, finished_at=now()))


def _publish(editor: ProblemEditor, version: ProblemVersion, preview: MarkPreview) -> None:
    """Publishes a verified version, once the instructor has confirmed any marks that it moves."""
    db = editor.db
    problem = editor.problem
    action = f"Publish the new version of `{problem.slug}`"
    with preview.of(assignments_with(db, problem), action, url_for("editor", problem)) as moved:
        publish(db, version, renamed_datasets(version, editor.services.blobs))
    detail = f"Published version {version.number} of {problem.slug}. {moved.summary}"
    record(db, editor.seat, Topic.PROBLEMS, detail, about=moved.user_ids)


def version_to_preview(editor: ProblemEditor) -> ProblemVersion:
    """Gives the draft as a version: the latest if that is of it, or one that is never saved."""
    latest = latest_version(editor.db, editor.problem)
    if latest and latest.files == editor.problem.draft:
        return latest
    return ProblemVersion(files=editor.problem.draft, datasets={})


def files_to_export(editor: ProblemEditor, number: int | None) -> Mapping[str, Path]:
    """Gives the files of the published version with that number, or with None of the draft."""
    blobs = editor.services.blobs
    if number is None:
        return stored_problem(editor.problem.draft, blobs).files
    for version in editor.problem.published:
        if version.number == number:
            return stored_problem(version.files, blobs).files
    raise NotFoundError
