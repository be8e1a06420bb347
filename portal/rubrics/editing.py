"""Saves a rubric's form, and copies a rubric. Each returns what to tell, and the caller commits."""

from collections.abc import Iterator

from sqlalchemy.orm import Session

from core.course import rubric_editing
from core.course.changes import lock_marks
from core.course.rubrics import MAX_POINTS, copy_rubric, rubric_of
from core.course.seat import Seat
from core.db.assignments import Item
from core.db.rubrics import RubricPart
from core.text.display import counted
from portal.audit.log import Topic, record
from portal.preview.marks import MarkPreview
from portal.rubrics.forms import NEW, RubricForm, rubric_lines, signed_points
from portal.rubrics.shown import refuse_if_changed
from portal.rubrics.wording import described, quoted
from portal.web.cleaning import number, one_line
from portal.web.exceptions import FormError
from portal.web.forms import FormInput
from portal.web.urls import url_for

_STEPS = {"up": -1, "down": 1}


def save_rubric(
    db: Session, seat: Seat, item: Item, form: FormInput[RubricForm], preview: MarkPreview
) -> str:
    """Makes the rubric what its form says, for every marking."""
    wanted = form.validated()
    action = f"Change the rubric of {item.label}"
    with preview.of([item.assignment], action, url_for("rubric", item)) as moved:
        rubric = rubric_of(db, item)  # as it is now that the course is locked
        refuse_if_changed(form.typed, rubric)
        parts = list(rubric.parts) if rubric else []
        changes = [change for part in parts for change in _change_part(db, part, wanted)]
        changes += _move(parts, wanted.move)
        # Before any is removed, so that a rubric whose only part is replaced stays released.
        changes += _add_part(db, item, wanted)
        for part in parts:
            if str(part.id) in wanted.removed_parts:
                changes.append(f"removed the part {described(part)}")
                rubric_editing.remove_part(db, part)
        rubric_editing.require_own_titles(db, item)
    if not changes:
        return "The rubric is as it was, so there was nothing to save."
    detail = f"In the rubric of {item.label}: {'; '.join(changes)}. {moved.summary}"
    record(db, seat, Topic.MARKS, detail, about=moved.user_ids)
    marks = f" {counted(len(moved.user_ids), 'mark')} changed." if moved.user_ids else ""
    return f"Saved the rubric.{marks}"


def copy_from(
    db: Session, seat: Seat, item: Item, source_id: int | None, preview: MarkPreview
) -> str:
    """Gives the item the rubric of another in its course."""
    lock_marks(db, seat.course.id)
    source = db.get(Item, source_id) if source_id else None
    if not (source and source.assignment.course_id == seat.course.id and rubric_of(db, source)):
        raise FormError("Choose a problem of this course that has a rubric.")
    what = f"the rubric of {source.label} to {item.label}"
    with preview.of([item.assignment], f"Copy {what}", url_for("rubric", item)) as moved:
        copy_rubric(db, source, item)
    record(db, seat, Topic.MARKS, f"Copied {what}. {moved.summary}")
    return f"Copied {what}. A change to one leaves the other as it is."


def _change_part(db: Session, part: RubricPart, wanted: RubricForm) -> Iterator[str]:
    """Changes a part that the form showed, and its rubric items, and says what it changed."""
    key = str(part.id)
    if key in wanted.removed_parts:
        return
    if key in wanted.titles:
        before = described(part)
        _fill(part, wanted, key)
        if described(part) != before:
            yield f"changed the part {before} to {described(part)}"
    for each in list(part.items):
        own, before = str(each.id), quoted(each)
        if own in wanted.removed_items:
            part.items.remove(each)
            yield f"removed {before}"
            continue
        if own in wanted.points:
            what = f"the points of “{each.text}”"
            each.points = signed_points(wanted.points[own], part.starts_full, what)
        if own in wanted.texts:
            each.text = one_line(wanted.texts[own], f"the rubric item “{each.text}” a text")
        if quoted(each) != before:
            yield f"changed {before} to {quoted(each)}"
    yield from _add_rubric_items(db, part, wanted.new_items.get(key, ""))


def _add_part(db: Session, item: Item, wanted: RubricForm) -> Iterator[str]:
    typed = (wanted.titles, wanted.totals, wanted.new_items)
    if not any(each.get(NEW, "").strip() for each in typed):
        return
    part = RubricPart()
    _fill(part, wanted, NEW)
    reopened = rubric_editing.add_part(db, item, part, wanted.stay_complete)
    yield f"added the part {described(part)}"
    if reopened:
        yield f"opened {counted(reopened, 'marking')} again"
    yield from _add_rubric_items(db, part, wanted.new_items.get(NEW, ""))


def _fill(part: RubricPart, wanted: RubricForm, key: str) -> None:
    which = "the new part" if key == NEW else f"the part “{part.title}”"
    part.title = one_line(wanted.titles.get(key, ""), f"{which} a title")
    part.out_of = number(wanted.totals.get(key, ""), f"what {which} is out of", 0, MAX_POINTS)
    part.starts_full = wanted.starts.get(key) != "zero"
    part.is_for_report = wanted.subjects.get(key) == "report"


def _add_rubric_items(db: Session, part: RubricPart, lines: str) -> Iterator[str]:
    for text, points in rubric_lines(lines, part.starts_full):
        existing = list(part.items)
        added = rubric_editing.add_rubric_item(db, part, text, points)
        if added not in existing:
            yield f"added {quoted(added)} to “{part.title}”"


def _move(parts: list[RubricPart], pressed: str) -> Iterator[str]:
    """Moves the part or rubric item whose arrow was pressed, if it is still there."""
    which, _, direction = pressed.partition(" ")
    steps = _STEPS.get(direction, 0)
    for part in parts:
        if which == f"part-{part.id}" and rubric_editing.move_among(parts, part, steps):
            yield f"moved the part “{part.title}” {direction}"
        for each in part.items:
            is_pressed = which == f"rubric-item-{each.id}"
            if is_pressed and rubric_editing.move_among(part.items, each, steps):
                yield f"moved “{each.text}” {direction}"
