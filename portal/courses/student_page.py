"""Gathers what a student's course page shows: what to do next, the time left, and their marks."""

from typing import Any

from sqlalchemy.orm import Session

from core.course.seat import Seat
from core.course.shown_total import shown_total
from core.course.visibility import ResultVisibility
from core.db.base import now
from portal.courses import shown
from portal.courses.next_step import StepFinder
from portal.courses.own_work import OwnWorks
from portal.courses.timetable import Period, Timed, by_period, soonest
from portal.teams.own_team import invitations_to_answer


def student_page(db: Session, seat: Seat) -> dict[str, Any]:
    """Gathers the variables of `courses/student.html`. Dicts are by assignment's id."""
    visibility = ResultVisibility(db, seat)
    assignments = [
        Timed(each, visibility.participation(each).terms(seat.user.id), now())
        for each in shown.visible_assignments(db, seat)
    ]
    own = OwnWorks(db, seat, visibility)
    works = own.in_assignments(assignments)
    marks = {key: [work.mark for work in each if work.mark] for key, each in works.items()}
    # A problem that can still be started does not count against them.
    so_far = [
        mark
        for each in assignments
        for mark in marks[each.assignment.id]
        if mark.points is not None or each.period is Period.PAST
    ]
    return {
        "visibility": visibility,
        "periods": by_period(assignments),
        "works": works,
        "totals": {key: shown_total(each) for key, each in marks.items()},
        "so_far": shown_total(so_far),
        "soonest": soonest(assignments),
        "step": StepFinder(db, seat, visibility).next_step(assignments, works),
        "practice": [own.in_practice(offer) for offer in shown.practice_offers(db, seat)],
        "team_invitations": invitations_to_answer(db, seat),
    }
