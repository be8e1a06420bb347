"""An assignment's teams as a list, with their members, marks and submissions."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from core.course.markbook import Mark, Markbook, total
from core.course.participation import Participation
from core.db.assignments import Assignment, Team
from core.db.grading import Submission
from portal.search.class_list import Person, class_list, narrowed, sections_of
from portal.search.lists import ListFilter, page_of
from portal.search.words import has_words, in_natural_order, words_of

PAGE_SIZE = 50


@dataclass(frozen=True)
class TeamFilter(ListFilter):
    """What staff narrowed the teams to. An empty field narrows nothing."""

    section: str = ""
    show: str = ""
    """One of "room", "idle" for teams that have submitted nothing, and "dropped"."""


class ListedTeam(NamedTuple):
    """A team with its members, those who are no longer students too."""

    id: int
    name: str
    members: list[Person]
    room: int
    """How many of its places are free."""


class Spread(NamedTuple):
    """The lowest and the highest of the members' marks. An override or a move can part them."""

    lowest: float | None
    highest: float | None
    is_unfinished: bool
    """Whether some of it is still to be marked by hand."""


class Arrangement:
    """Who is in which team of an assignment, and who is in none."""

    def __init__(self, db: Session, assignment: Assignment) -> None:
        self.participation = Participation(db, assignment)
        self.people = class_list(db, assignment.course)
        members: dict[int | None, list[Person]] = defaultdict(list)
        for person in self.people:
            members[self.participation.team_of.get(person.user_id)].append(person)
        names = db.execute(select(Team.id, Team.name).filter_by(assignment_id=assignment.id))
        self.teams = [
            ListedTeam(
                team_id, name, members[team_id], assignment.team_size - len(members[team_id])
            )
            for team_id, name in sorted(names, key=lambda row: in_natural_order(row.name))
        ]
        self.without_team = [each for each in members[None] if each.is_enrolled_student]


def team_list_values(db: Session, assignment: Assignment, asked: TeamFilter) -> dict[str, Any]:
    """Gathers the variables of `teams/teams.html`."""
    arrangement = Arrangement(db, assignment)
    submissions = _count_submissions(db, assignment)
    page = page_of(_narrowed(arrangement.teams, submissions, asked), asked.page, PAGE_SIZE)
    user_ids = [member.user_id for team in page.rows for member in team.members]
    book = Markbook(db, arrangement.participation, user_ids)
    return {
        "assignment": assignment,
        "asked": asked,
        "arrangement": arrangement,
        "to_pick": narrowed(arrangement.without_team, asked.search, asked.section),
        "sections": sections_of(arrangement.people),
        "page": page,
        "book": book,
        "spreads": {team.id: _spreads(book, team) for team in page.rows},
        "submissions": submissions,
    }


def _count_submissions(db: Session, assignment: Assignment) -> dict[int | None, int]:
    """Counts what was sent for each team that has submitted, by its id."""
    items = [item.id for item in assignment.items]
    query = select(Submission.team_id, func.count()).where(Submission.item_id.in_(items))
    return dict(db.execute(query.group_by(Submission.team_id)).all())


def _narrowed(
    teams: list[ListedTeam], submissions: dict[int | None, int], asked: TeamFilter
) -> list[ListedTeam]:
    words = words_of(asked.search)

    def is_kept(team: ListedTeam) -> bool:
        if asked.section and not narrowed(team.members, "", asked.section):
            return False
        if words:
            text = " ".join([team.name, *(each.searched_text for each in team.members)])
            if not has_words(text, words):
                return False
        match asked.show:
            case "room":
                return team.room > 0
            case "idle":
                return team.id not in submissions
            case "dropped":
                return not all(each.is_enrolled_student for each in team.members)
        return True

    return list(filter(is_kept, teams))


def _spreads(book: Markbook, team: ListedTeam) -> list[Spread]:
    """Gives a spread for each of the book's items and, if there are several, for their total."""
    marks = [book.marks(each.user_id) for each in team.members if each.is_enrolled_student]
    by_item = [_spread([[own[at]] for own in marks]) for at in range(len(book.items))]
    return [*by_item, _spread(marks)] if len(by_item) > 1 else by_item


def _spread(marks: list[list[Mark]]) -> Spread:
    """Compares the members' totals of these marks. Having none is lower than any."""
    totals = sorted(map(total, marks), key=lambda points: (points is not None, points)) or [None]
    is_unfinished = any(mark.is_unfinished for own in marks for mark in own)
    return Spread(totals[0], totals[-1], is_unfinished)
