"""A submission's scripts on its page, and what changed in them since the submission before."""

from sqlalchemy import Integer, bindparam, func, select
from sqlalchemy.orm import Session

from core.course.credits import belongs_to
from core.course.seat import Seat
from core.db.grading import Submission
from core.results.details import RunDetails
from core.results.report import Report
from core.storage.blobs import BlobStore, DamagedBlobError
from core.uploads.java.main_choice import MAIN_CHOICE, main_in_manifest
from core.uploads.notebooks import is_notebook
from core.uploads.varying import PIPELINE_FILE
from portal.submissions.listing import LINES_SHOWN, Line, changes, listing, text_to_compare
from problems.manifest import Manifest

_DAMAGED = b"Our copy of this file is damaged. Upload the same file again to repair it."
_INVISIBLE_CHANGE = ("Only its line endings or byte-order mark.", "gap")
_LEFT_OUT = ("No longer part of the submission.", "gap")
_CHANGE_OF_PROSE = ("Only cells that hold no code.", "gap")
# Built once, because every waiting page asks for it again and again.
_PREVIOUS = (
    select(Submission)
    .where(
        Submission.id < bindparam("id"),
        Submission.id == func.coalesce(bindparam("mended", type_=Integer), Submission.id),
        Submission.problem_id == bindparam("problem"),
        Submission.item_id.is_not_distinct_from(bindparam("item", type_=Integer)),
        belongs_to(bindparam("sender", type_=Integer)),
        belongs_to(bindparam("reader", type_=Integer)),
    )
    .order_by(Submission.id.desc())
    .limit(1)
)


def listings_of(
    blobs: BlobStore,
    submission: Submission,
    manifest: Manifest,
    details: RunDetails,
    report: Report | None,
    most: int = LINES_SHOWN,
) -> dict[str, list[Line]]:
    """Lays out each graded file, up to `most` lines of it."""
    return {
        name: listing(
            name,
            _source(blobs, submission.scripts[name]),
            details.highlights.get(name, ()),
            report,
            most,
        )
        for name in names_in_order(blobs, submission, manifest)
    }


def names_in_order(blobs: BlobStore, submission: Submission, manifest: Manifest) -> list[str]:
    """Lists the graded files: those that run in their order, and then others by name."""
    scripts = [name for name in submission.scripts if name != MAIN_CHOICE]
    files = files_to_plan(blobs, submission)
    with_a_role = [
        name for name in [PIPELINE_FILE, *manifest.scripts_needed(files)] if name in files
    ]
    others = sorted((name for name in scripts if name not in with_a_role), key=str.lower)
    return with_a_role + others


def files_to_plan(blobs: BlobStore, submission: Submission) -> dict[str, bytes]:
    """Gives what a plan is made from: the names of the files, and the text of a `pipeline.toml`."""
    return {
        name: _source(blobs, blob) if name == PIPELINE_FILE else b""
        for name, blob in submission.scripts.items()
    }


def previous_submission(db: Session, seat: Seat, submission: Submission) -> Submission | None:
    """Finds the submission to compare this one with, if the person may see it.

    That is the one that it was mended from, or else its sender's latest before it.
    """
    wanted = {
        "id": submission.id,
        "problem": submission.problem_id,
        "item": submission.item_id,
        "mended": submission.mended_from_id,
        "sender": submission.user_id,
        "reader": submission.user_id if seat.is_staff else seat.user.id,
    }
    return db.scalar(_PREVIOUS, wanted)


def changed_scripts(
    blobs: BlobStore, old: Submission, new: Submission
) -> dict[str, list[tuple[str, str]]]:
    """Makes a diff of each file that is new, different or gone in `new`, by the file's name."""
    changed = {}
    for name, blob in new.scripts.items():
        old_blob = old.scripts.get(name)
        if old_blob == blob or name == MAIN_CHOICE:
            continue
        before = text_to_compare(name, _source(blobs, old_blob)) if old_blob else b""
        unseen = _CHANGE_OF_PROSE if is_notebook(name) else _INVISIBLE_CHANGE
        changed[name] = changes(before, text_to_compare(name, _source(blobs, blob))) or [unseen]
    for name in old.scripts:
        if name not in new.scripts and name != MAIN_CHOICE:
            changed[name] = [_LEFT_OUT]
    mains = [main_class_of(blobs, each) or "" for each in (old, new)]
    if all(mains) and mains[0] != mains[1]:
        changed["The main class"] = changes(mains[0].encode(), mains[1].encode())
    return changed


def main_class_of(blobs: BlobStore, submission: Submission) -> str | None:
    """Gives the main class of a submission whose upload had several."""
    blob = submission.scripts.get(MAIN_CHOICE)
    return main_in_manifest(_source(blobs, blob)) if blob else None


def _source(blobs: BlobStore, blob: str) -> bytes:
    """Reads a script, or gives a note in its place, so that damage does not hide the result."""
    try:
        return blobs.read(blob)
    except DamagedBlobError:
        return _DAMAGED
