"""Markers' comments on lines and on reports. The caller commits.

Each change may be sent twice, as it is when its answer is lost, and then does nothing more.
"""

from collections import defaultdict
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

from sqlalchemy import ColumnElement, false, func, or_, select
from sqlalchemy.orm import Session

from core.course.changes import lock_marks
from core.course.hand_marks import StudentWork
from core.course.seat import Seat
from core.db.assignments import Item
from core.db.grading import Submission
from core.db.marking import Comment
from core.db.people import Membership
from core.storage.blobs import BlobStore
from portal.marking.code import NumberedLine, files_of, place_in_words
from portal.marking.forms import CommentChangeForm, CommentForm
from portal.marking.saving import require_own_work
from portal.rubrics.markers import start_marking
from portal.search.words import has_words, words_of
from portal.web.exceptions import FormError
from portal.web.forms import FormInput
from portal.web.stamps import compare_stamp

MOST_COMMENTS = 300
"""On one paper."""


@dataclass(frozen=True)
class WorkComments:
    """The comments on a submission and a report, as a page lays them out."""

    in_order: list[Comment]
    below: dict[tuple[str, int], list[Comment]]
    """By the file and the last of their lines."""
    covered: set[tuple[str, int]]
    """Each file and line that a comment is about."""
    on_report: list[Comment]


def comments_on(db: Session, work: StudentWork) -> WorkComments:
    """Finds the comments on a submission, by file and line, and then those on a report."""
    order = (Comment.report_id.is_not(None), Comment.file, Comment.last, Comment.id)
    query = select(Comment).where(_is_on(work)).order_by(*order)
    comments = list(db.scalars(query))
    below = defaultdict(list)
    for comment in comments:
        below[comment.file, comment.last].append(comment)
    covered = {(each.file, line) for each in comments for line in range(each.first, each.last + 1)}
    return WorkComments(comments, dict(below), covered, [c for c in comments if c.report_id])


def earlier_comments(db: Session, item: Item, search: str, most: int) -> list[tuple[str, int]]:
    """Finds the texts that any marker has used in the item, with how often. The most used lead."""
    uses = func.count().label("uses")
    query = select(Comment.text, uses).filter_by(item_id=item.id).group_by(Comment.text)
    texts = db.execute(query.order_by(uses.desc(), func.max(Comment.id).desc()))
    words = words_of(search)
    return [(text, count) for text, count in texts if has_words(text, words)][:most]


def add_comment(
    db: Session, blobs: BlobStore, seat: Seat, item: Item, student: Membership, wanted: CommentForm
) -> Comment:
    """Adds a comment, which also begins the marking of its work."""
    text = wanted.text or wanted.earlier
    if not text:
        raise FormError("Write the comment, or choose an earlier one.")
    require_own_work(db, item, student, wanted.work)
    where = _on_lines(db, blobs, wanted) if wanted.file else _on_report(wanted)
    start_marking(db, seat, item, *wanted.work)
    if same := db.scalar(select(Comment).filter_by(text=text, **where)):
        return same
    if (db.scalar(select(func.count()).where(_is_on(wanted.work))) or 0) >= MOST_COMMENTS:
        raise FormError(f"This work has {MOST_COMMENTS} comments, which is the most. Join some.")
    comment = Comment(item_id=item.id, author=seat.user, text=text, **where)
    db.add(comment)
    db.flush()
    return comment


def change_comment(
    db: Session, seat: Seat, item: Item, comment_id: int, form: FormInput[CommentChangeForm]
) -> Comment | None:
    """Rewrites a comment and returns it, or deletes it."""
    wanted = form.validated()
    lock_marks(db, seat.course.id)
    comment = db.scalar(select(Comment).filter_by(id=comment_id, item_id=item.id))
    if wanted.delete:
        if comment:
            compare_stamp(form.typed, {"text": comment.text})
            db.delete(comment)
        return None
    if comment is None:
        raise FormError("That comment has been deleted, so your change was not saved.", 409)
    if not wanted.text:
        raise FormError("Write the comment, or delete it.")
    if wanted.text != comment.text:
        compare_stamp(form.typed, {"text": comment.text})
        comment.text, comment.author = wanted.text, seat.user
    return comment


def carry_comments(db: Session, blobs: BlobStore, old: StudentWork, new: StudentWork) -> int:
    """Copies to the new submission the comments whose lines it has unchanged.

    Returns how many of the old work's comments are not on the new.
    """
    comments = db.scalars(select(Comment).where(_is_on(old)).order_by(Comment.id)).all()
    there = comments_on(db, new).in_order
    left = [each for each in comments if each not in there]
    if not (old.submission_id and new.submission_id and left):
        return len(left)
    before, after = (files_of(blobs, db.get_one(Submission, w.submission_id)) for w in (old, new))
    moves = {name: _line_moves(before[name], after[name]) for name in before.keys() & after.keys()}
    existing = {(each.file, each.first, each.text) for each in there}
    carried = 0
    for comment in left:
        lines = [moves.get(comment.file, {}).get(n) for n in range(comment.first, comment.last + 1)]
        first = lines[0]
        if first is None or lines != list(range(first, first + len(lines))):
            continue
        carried += 1
        if (comment.file, first, comment.text) not in existing:
            where = _lines(new.submission_id, comment.file, after[comment.file], first, len(lines))
            db.add(
                Comment(item_id=comment.item_id, author=comment.author, text=comment.text, **where)
            )
    return len(left) - carried


def _line_moves(before: list[NumberedLine], after: list[NumberedLine]) -> dict[int, int]:
    """By the number of each line that is unchanged, the number that it has now."""
    matcher = SequenceMatcher(None, [each.text for each in before], [each.text for each in after])
    blocks = matcher.get_matching_blocks()
    return {old + step: new + step for old, new, size in blocks for step in range(1, size + 1)}


def _on_lines(db: Session, blobs: BlobStore, wanted: CommentForm) -> dict[str, Any]:
    submission = db.get(Submission, wanted.submission) if wanted.submission else None
    lines = files_of(blobs, submission).get(wanted.file, []) if submission else []
    if submission is None or wanted.line + wanted.lines - 1 > len(lines):
        raise FormError("Those lines go past the end of the file. Give fewer lines.")
    return _lines(submission.id, wanted.file, lines, wanted.line, wanted.lines)


def _lines(
    submission_id: int, file: str, lines: list[NumberedLine], first: int, count: int
) -> dict[str, Any]:
    last = first + count - 1
    span = {"first": first, "last": last, "place": place_in_words(lines, first, last)}
    return {"submission_id": submission_id, "file": file} | span


def _on_report(wanted: CommentForm) -> dict[str, Any]:
    if not wanted.report:
        raise FormError("Choose the line that the comment is about.")
    place = f"Page {wanted.page}" if wanted.page else "The whole report"
    return {"report_id": wanted.report, "first": wanted.page, "last": wanted.page, "place": place}


def _is_on(work: StudentWork) -> ColumnElement[bool]:
    columns = zip((Comment.submission_id, Comment.report_id), work, strict=True)
    return or_(false(), *(column == row_id for column, row_id in columns if row_id))
