"""A class's work for one item, as the papers that markers go through. A team has one paper."""

from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course.hand_marks import UNFINISHED, HandMark, MarkingState, StudentWork
from core.course.mark import Mark
from core.course.markbook import Markbook
from core.course.marking_rows import MarkingRow, markings_by_person
from core.course.participation import Participation
from core.db.assignments import Item, Team
from core.text.display import listed
from portal.search.class_list import Person


@dataclass(slots=True)
class Paper:
    """What is marked at one go: a submission and a report, for all whom they count for."""

    students: list[Person]
    team: str | None
    mark: Mark
    """That of its first student."""
    by_hand: HandMark
    read: StudentWork
    """What its marking is of or, until it has one, the work that counts."""
    is_overridden: bool
    """Every one of its students has their whole mark set, so that no marking would change one."""

    @property
    def user_id(self) -> int:
        """The student by whom addresses name it."""
        return self.students[0].user_id

    @property
    def names(self) -> str:
        return listed([each.name for each in self.students])

    @property
    def title(self) -> str:
        return self.team or self.names

    @property
    def state(self) -> MarkingState:
        return self.by_hand.state

    @property
    def waits(self) -> bool:
        """Whether somebody has yet to mark it, or to finish marking it."""
        return self.state in UNFINISHED and not self.is_overridden

    @property
    def other_work(self) -> StudentWork | None:
        """The work that has come to count since a marker read this, if it awaits a decision."""
        work = self.mark.work
        is_half_marked_on_other = self.state is MarkingState.PARTIAL and work != self.read
        if self.state is MarkingState.OUTDATED or (is_half_marked_on_other and any(work)):
            return work
        return None


def papers_of(db: Session, item: Item, students: list[Person]) -> list[Paper]:
    """Lists the papers of these students in their order. The item must have a rubric."""
    participation = Participation(db, item.assignment)
    only_one = [students[0].user_id] if len(students) == 1 else None
    book = Markbook(db, participation, only_one, items=[item])
    teams = select(Team.id, Team.name).filter_by(assignment_id=item.assignment_id)
    team_names = dict(db.execute(teams).all())
    marks = {each.user_id: book.mark(item, each.user_id) for each in students}
    begun = _begun_on_new_work(db, item, marks)
    papers: dict[object, Paper] = {}
    for student in students:
        mark = marks[student.user_id]
        by_hand = mark.by_hand
        assert by_hand is not None
        if newer := begun.get(student.user_id):
            by_hand = by_hand._replace(state=MarkingState.PARTIAL, marking=newer, score=None)
        team = team_names.get(participation.team_of.get(student.user_id, 0))
        read = _work_of(by_hand.marking) if by_hand.marking else mark.work
        own = Paper([student], team, mark, by_hand, read, mark.is_set_whole)
        paper = papers.setdefault(_shared_by(own), own)
        if paper is not own:
            paper.students.append(student)
            paper.is_overridden = paper.is_overridden and own.is_overridden
            if paper.team != team:  # somebody has changed teams since
                paper.team = None
    return list(papers.values())


def _begun_on_new_work(db: Session, item: Item, marks: dict[int, Mark]) -> dict[int, MarkingRow]:
    """By student, the unfinished marking of their present work, where their mark names another.

    That other one has stayed for a former teammate, and counts until the new one is complete.
    """
    behind = {
        user_id: mark.work
        for user_id, mark in marks.items()
        if mark.by_hand and mark.by_hand.marking and _work_of(mark.by_hand.marking) != mark.work
    }
    if not behind:
        return {}
    markings = markings_by_person(db, [item.id], behind, only_complete=False)
    return {
        user_id: marking
        for (_, user_id), own in markings.by_person.items()
        for marking in own
        if not marking.is_complete and _work_of(marking) == behind[user_id]
    }


def _work_of(marking: MarkingRow) -> StudentWork:
    return StudentWork(marking.submission_id, marking.report_id)


def subject_of(work: StudentWork) -> StudentWork:
    """What a marker claims: the submission or, without one, the report."""
    return StudentWork(work.submission_id, None) if work.submission_id else work


def place_of(papers: list[Paper], user_id: int | None) -> int | None:
    """Where in the list the student's paper stands."""
    for place, paper in enumerate(papers):
        if any(each.user_id == user_id for each in paper.students):
            return place
    return None


def _shared_by(paper: Paper) -> object:
    """Gives a value that is equal for students who have one paper between them."""
    if not any(paper.read):
        return paper.team or paper.user_id
    return paper.read, paper.other_work
