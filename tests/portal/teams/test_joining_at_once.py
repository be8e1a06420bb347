"""A team's size holds when several students join at once."""

import pytest
from sqlalchemy.exc import IntegrityError

from core.db.assignments import TeamInvitation, TeamPlace
from tests.support.assignments import assign
from tests.support.factories import make_student
from tests.support.refusals import refusal
from tests.support.waiting import at_once


def test_ten_joins_for_one_place_admit_one(either_portal):
    assignment = assign(
        either_portal.visitor("instructor"), team_size="2", students_form_teams="on"
    )
    either_portal.visitor("student").post(assignment.own_team_url, action="create", name="Pair")
    team = either_portal.team("Pair")
    for n in range(9):
        user = make_student(either_portal, f"s{n}")
        either_portal.add(TeamInvitation(team_id=team.id, user_id=user.id))
    invited = [either_portal.visitor(f"s{n}") for n in range(9)]
    joins = [
        lambda who=who: who.post(assignment.own_team_url, action="accept", team=team.id)
        for who in invited
    ]
    assert at_once([*joins, joins[0]]) == [200] + [422] * 9  # the first clicks twice
    assert either_portal.count(TeamPlace) == 2
    # The database itself holds the limit, whatever the application does.
    with pytest.raises(IntegrityError), either_portal.services.session.begin() as db:
        db.add(
            TeamPlace(
                assignment_id=assignment.id,
                team_size=2,
                team_id=team.id,
                number=2,
                user_id=either_portal.user_id("classmate"),
            )
        )
    refused = either_portal.visitor("instructor").post(
        assignment.edit_url, title="A1", team_size="1"
    )
    assert "Some teams are larger" in refusal(refused)
