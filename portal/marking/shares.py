"""Shares a class out among markers. A share says who is handed a paper, and forbids nothing."""

from collections import Counter
from collections.abc import Collection, Mapping

from sqlalchemy import delete, insert, select
from sqlalchemy.orm import Session

from core.course.seat import Seat
from core.db.assignments import Item
from core.db.locks import lock_row
from core.db.marking import MarkingShare
from core.db.people import CourseRole
from core.text.display import counted, listed
from portal.audit.log import Topic, record
from portal.marking.papers import Paper, papers_of
from portal.search.class_list import Person, class_list, sections_of
from portal.web.exceptions import FormError
from portal.web.stamps import ShownValues, compare_stamp

_NOT_STAFF = "Somebody whom you chose is no longer on the course’s staff. Choose again."


class MarkingClass:
    """One item's papers, with the course's markers and the share of each."""

    def __init__(self, db: Session, item: Item, even_if_dropped: int | None = None) -> None:
        """`even_if_dropped` is a student who is to be among them in any case."""
        people = class_list(db, item.assignment.course)
        self.students = [
            each for each in people if each.is_enrolled_student or each.user_id == even_if_dropped
        ]
        self.markers: dict[int, Person] = {
            each.user_id: each
            for each in people
            if each.role is not CourseRole.STUDENT and not each.is_dropped
        }
        self.papers = papers_of(db, item, self.students)
        self.by_section: dict[str, int] = {}
        self._by_student: dict[int, int] = {}
        shares = select(MarkingShare.marker_id, MarkingShare.student_id, MarkingShare.section)
        for marker_id, student_id, section in db.execute(shares.filter_by(item_id=item.id)):
            if marker_id not in self.markers:  # they have left, so their share is anybody's
                continue
            if student_id:
                self._by_student[student_id] = marker_id
            else:
                self.by_section[section or ""] = marker_id

    @property
    def sharers(self) -> set[int]:
        """The markers who have a share."""
        return {*self._by_student.values(), *self.by_section.values()}

    @property
    def sections(self) -> list[str]:
        """The students' sections, with "" at the end if some are in none."""
        lacking = [""] if any(not each.section for each in self.students) else []
        return sections_of(self.students) + lacking

    def owner_of(self, paper: Paper) -> int | None:
        """The marker whose share holds the paper. A team goes with its first member in a share."""
        for student in paper.students:
            owner = self._by_student.get(student.user_id)
            if owner := owner or self.by_section.get(student.section or ""):
                return owner
        return None

    def shown_sections(self) -> ShownValues:
        return {f"section:{name}": marker_id for name, marker_id in self.by_section.items()}


def share_evenly(db: Session, seat: Seat, item: Item, marker_ids: Collection[str]) -> str:
    """Deals the papers that wait among these markers, or with none ends the sharing."""
    marking_class = _locked(db, item)
    chosen = list(dict.fromkeys(_marker(marking_class, each) for each in marker_ids))
    if not chosen:
        return _replace(db, seat, item, [], "Ended the sharing out")
    waiting = [paper for paper in marking_class.papers if paper.waits]
    if not waiting:
        raise FormError("Nothing waits to be marked, so there is nothing to share out.")
    shares: list[dict[str, object]] = [
        {"marker_id": marker_id, "student_id": student.user_id}
        for paper, marker_id in dealt(waiting, chosen)
        for student in paper.students
    ]
    names = listed([marking_class.markers[each].name for each in chosen])
    return _replace(
        db, seat, item, shares, f"Shared {counted(len(waiting), 'paper')} among {names}"
    )


def share_by_section(
    db: Session, seat: Seat, item: Item, markers: Mapping[str, str], typed: Mapping[str, str]
) -> str:
    """Gives each section to its marker. One without a marker is anybody's."""
    marking_class = _locked(db, item)
    compare_stamp(typed, marking_class.shown_sections())
    shares: list[dict[str, object]] = [
        {"marker_id": _marker(marking_class, markers[section]), "section": section}
        for section in marking_class.sections
        if markers.get(section)
    ]
    return _replace(db, seat, item, shares, f"Gave {counted(len(shares), 'section')} a marker")


def dealt(papers: list[Paper], marker_ids: list[int]) -> list[tuple[Paper, int]]:
    """Leaves a half-marked paper with its marker, and gives each other to whoever has fewest."""
    load = Counter(dict.fromkeys(marker_ids, 0))
    pairs = []
    for paper in sorted(papers, key=lambda each: _begun_by(each) not in load):
        begun_by = _begun_by(paper)
        marker_id = begun_by if begun_by and begun_by in load else min(load, key=load.__getitem__)
        load[marker_id] += 1
        pairs.append((paper, marker_id))
    return pairs


def _begun_by(paper: Paper) -> int | None:
    return paper.by_hand.marking.marker_id if paper.by_hand.marking else None


def _locked(db: Session, item: Item) -> MarkingClass:
    lock_row(db, Item, item.id)
    return MarkingClass(db, item)


def _marker(marking_class: MarkingClass, typed_id: str) -> int:
    for marker_id in marking_class.markers:
        if str(marker_id) == typed_id:
            return marker_id
    raise FormError(_NOT_STAFF)


def _replace(
    db: Session, seat: Seat, item: Item, shares: list[dict[str, object]], done: str
) -> str:
    db.execute(delete(MarkingShare).filter_by(item_id=item.id))
    if shares:
        db.execute(insert(MarkingShare), [{"item_id": item.id} | each for each in shares])
    record(db, seat, Topic.MARKS, f"{done}, in {item.label}.")
    return f"{done}."
