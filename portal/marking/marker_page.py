"""Gathers what a marker sees of one paper."""

from typing import Any

from sqlalchemy.orm import Session

from core.course.hand_marks import StudentWork
from core.course.seat import Seat
from core.course.second_looks import requests_about
from core.course.visibility import ResultVisibility
from core.db.assignments import Item
from core.db.grading import Submission
from core.db.people import Membership
from core.db.written_reports import WrittenReport
from core.storage.blobs import BlobStore
from portal.marking.code import files_of
from portal.marking.comments import comments_on, earlier_comments
from portal.marking.filtering import PaperFilter
from portal.marking.papers import place_of
from portal.marking.saving import panel_state
from portal.marking.shares import MarkingClass
from portal.submissions.scripts import changed_scripts
from portal.submissions.steps import steps_of
from portal.written_reports.reading import reading_of
from problems.stored import stored_manifest

_EARLIER_COMMENTS_LISTED = 30


def marker_page(
    db: Session, blobs: BlobStore, seat: Seat, item: Item, student: Membership, asked: PaperFilter
) -> dict[str, Any]:
    """Gathers the variables of `marking/marker.html`. It claims the paper, so commit."""
    marking_class = MarkingClass(db, item, even_if_dropped=student.user_id)
    papers = marking_class.papers
    paper = papers[place_of(papers, student.user_id) or 0]
    marking = paper.by_hand.marking
    user_ids = [each.user_id for each in paper.students]
    owner_id = marking_class.owner_of(paper)
    # The paper stays in the row when marking it has taken it out of what the filter keeps.
    kept = {each.user_id for each in asked.keep(marking_class) if any(each.read)}
    row = [each for each in papers if each is paper or each.user_id in kept]
    place = place_of(row, student.user_id) or 0
    page = {
        "seat": seat,
        "item": item,
        "student": student,
        "paper": paper,
        "asked": asked,
        "place": place + 1,
        "row_length": len(row),
        "previous": row[place - 1] if place else None,
        "following": row[place + 1] if place + 1 < len(row) else None,
        "marked": sum(each.by_hand.score is not None for each in papers),
        "waiting": sum(each.waits for each in papers),
        "owner": marking_class.markers[owner_id] if owner_id else None,
        "requests": requests_about(db, item, user_ids, marking.id if marking else None),
    }
    if not any(paper.read):
        return page
    return (
        page
        | _work(db, blobs, seat, paper.read)
        | _other_work(db, blobs, paper.read, paper.other_work)
        | {"earlier": earlier_comments(db, item, "", _EARLIER_COMMENTS_LISTED)}
        | panel_state(db, seat, item, student, paper.read)
    )


def _work(db: Session, blobs: BlobStore, seat: Seat, work: StudentWork) -> dict[str, Any]:
    report = db.get_one(WrittenReport, work.report_id) if work.report_id else None
    shown: dict[str, Any] = {
        "comments": comments_on(db, work),
        "reading": reading_of(db, blobs, report) if report else None,
        "submission": None,
        "files": {},
    }
    if work.submission_id is None:
        return shown
    submission = db.get_one(Submission, work.submission_id)
    visibility = ResultVisibility(db, seat)
    steps = steps_of(submission, stored_manifest(submission.run.version.files, blobs), visibility)
    return shown | {
        "submission": submission,
        "visibility": visibility,
        "steps": steps,
        "files": files_of(blobs, submission, steps.report),
    }


def _other_work(
    db: Session, blobs: BlobStore, read: StudentWork, other: StudentWork | None
) -> dict[str, Any]:
    """Gives the submission that has come to count, and how it differs from the one read."""
    if other is None or other.submission_id in (None, read.submission_id):
        return {"other_submission": None, "changed": None}
    new = db.get_one(Submission, other.submission_id)
    old = db.get_one(Submission, read.submission_id) if read.submission_id else None
    return {"other_submission": new, "changed": changed_scripts(blobs, old, new) if old else None}
