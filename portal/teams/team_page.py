"""Gathers what staff are shown of one team."""

from typing import Any

from sqlalchemy import or_
from sqlalchemy.orm import Session

from core.course.credits import counts_for
from core.course.markbook import Markbook, total
from core.course.own_teams import invitations_from
from core.course.seat import Seat
from core.course.teams import holds_work, submitted_to
from core.course.visibility import ResultVisibility
from core.db.assignments import Assignment, Team
from core.db.grading import Submission
from portal.history.counted import counted_in
from portal.history.queries import list_submissions
from portal.teams import shown
from portal.teams.own_team import shown_invitation
from portal.teams.team_list import Arrangement


def team_values(
    db: Session, seat: Seat, assignment: Assignment, team: Team, before: int | None
) -> dict[str, Any]:
    """Gathers the variables of `teams/team.html`. Submissions from `before` on are left out."""
    arrangement = Arrangement(db, assignment)
    members = shown.team_members(db, seat.course, team)
    user_ids = [each.user_id for each in members]
    book = Markbook(db, arrangement.participation, user_ids)
    # With what members sent alone or for another team, since their marks may rest on that.
    theirs = or_(Submission.team_id == team.id, *map(counts_for, user_ids))
    return {
        "assignment": assignment,
        "team": team,
        "members": members,
        "arrangement": arrangement,
        "book": book,
        "counted": counted_in([book], user_ids),
        "total": total,
        "history": list_submissions(db, submitted_to(assignment), theirs, before=before),
        "visibility": ResultVisibility(db, seat),
        "invitations": [
            shown_invitation(db, assignment, each) for each in invitations_from(db, team)
        ],
        "holds_work": holds_work(db, assignment, team),
        "shown_name": shown.shown_name(team),
        "shown_members": shown.shown_members(db, seat.course, team),
    }
