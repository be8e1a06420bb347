"""When a rejected upload may be mended, and the submission that then stands in for it.

A mend changes no code, so it keeps its upload's time and the people that it was for. The rules here
see that it brings nothing that a right upload at that time would not have brought.
"""

from collections.abc import Mapping
from datetime import datetime, timedelta

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from core.course.admission import FREE_VERDICTS, allowance_of
from core.course.credits import counts_for, credits_like, people_of
from core.course.participation import Participation
from core.course.terms import TIME_TO_CHOOSE, Terms
from core.db.assignments import CountingRule, Item
from core.db.grading import Run, Submission
from core.results.report import Verdict
from core.text.times import with_zone

TIME_TO_MEND = timedelta(days=3)
"""How long a mend is taken after closing, or after the rejection if that came later."""


def mend_of(db: Session, rejected: Submission) -> int | None:
    """The id of the submission that was mended from this one."""
    return db.scalar(select(Submission.id).filter_by(mended_from_id=rejected.id))


def mended_submission(rejected: Submission, scripts: Mapping[str, str]) -> Submission:
    """The submission that stands in for a rejected one, with the blobs of its mended scripts."""
    version = rejected.problem.current
    return Submission(
        mended_from_id=rejected.id,
        created_at=rejected.created_at,
        problem_id=rejected.problem_id,
        item_id=rejected.item_id,
        user_id=rejected.user_id,
        team_id=rejected.team_id,
        credits=credits_like(rejected),
        scripts=dict(scripts),
        names=rejected.names,
        unused=rejected.unused,
        ignored=rejected.ignored,
        runs=[Run(version=version, is_current=True, owner=rejected.owner)],
    )


def why_not_mend(db: Session, item: Item, rejected: Submission, moment: datetime) -> str | None:
    """Why students cannot have this upload to an assignment mended now, or None if they can."""
    participation = Participation(db, item.assignment)
    terms = participation.terms_for(rejected)
    people = sorted(people_of(rejected))
    return (
        _why_too_late(db, terms, rejected, moment)
        or _why_another_team(participation, rejected)
        or _why_no_attempt(db, participation, item, people, moment)
        or _why_not_in_turn(db, terms, item, rejected, moment)
    )


def _why_too_late(db: Session, terms: Terms, rejected: Submission, moment: datetime) -> str | None:
    """Refuses a mend long after the end.

    Marks must become final, even where late work is taken for ever.
    """
    end = terms.ends_at or terms.due_at
    if end is None:
        return None
    # The first rejection, since a regrade must not give everybody the time again.
    rejections = select(func.min(Run.finished_at)).filter_by(
        submission_id=rejected.id, verdict=Verdict.REJECTED
    )
    until = max(end, db.scalar(rejections) or end) + TIME_TO_MEND
    if moment <= until:
        return None
    return (
        f"The time for mending it ended on {with_zone(until, terms.zone.key)}. "
        "With an extension from staff it can still be mended."
    )


def _why_another_team(participation: Participation, rejected: Submission) -> str | None:
    """Refuses a mend to a sender who has changed teams.

    A rejection locks no team, so a student could otherwise leave one behind in every team.
    """
    has_moved = participation.team_of.get(rejected.user_id) != rejected.team_id
    if has_moved and participation.assignment.students_form_teams:
        return "Its sender has changed teams since. Correct the files and upload them again."
    return None


def _why_no_attempt(
    db: Session, participation: Participation, item: Item, people: list[int], moment: datetime
) -> str | None:
    """Refuses a mend if any of these people has no attempt left, or is paused."""
    for user_id in people:
        found = allowance_of(db, participation, item, user_id, moment)
        if found.attempts_left == 0:
            return "A mend uses an attempt, and all attempts at this problem are used."
        if found.paused_until:
            until = with_zone(found.paused_until, found.terms.zone.key)
            return f"You are paused until {until}. It keeps its time if you mend it after that."
    return None


def _why_not_in_turn(
    db: Session, terms: Terms, item: Item, rejected: Submission, moment: datetime
) -> str | None:
    """Refuses a mend that would let a student choose among uploads with hindsight.

    Rejections cost nothing, so many could be sent in time and picked from afterwards.
    """
    assignment = item.assignment
    own = (rejected.created_at, rejected.id)  # uploads are ordered by time, and then by id
    team_id = rejected.team_id
    theirs = Submission.team_id == team_id if team_id else counts_for(rejected.user_id)
    query = select(Submission.created_at, Submission.id, Run.verdict).join(Run)
    query = query.where(Submission.item_id == item.id, Run.is_current, theirs)
    uploads = db.execute(query.order_by(Submission.created_at, Submission.id)).all()
    attempts = [(at, number) for at, number, verdict in uploads if verdict not in FREE_VERDICTS]

    if uploads and (terms.has_closed(moment) or not terms.in_a_window(moment)):
        last_at, last_id, _ = uploads[-1]
        if (last_at, last_id) > own:
            return f"Uploads are not taken now, so only the last one, #{last_id}, could be mended."
    if attempts and assignment.counts is CountingRule.LAST:
        _, last_id = attempts[-1]
        if attempts[-1] > own:
            return f"The last upload counts, and #{last_id} came after this one."
        if terms.has_closed(moment - TIME_TO_CHOOSE):  # from when hidden results may be known
            return f"The assignment has closed, so a mend can no longer replace #{last_id}."
    cool_down = timedelta(minutes=assignment.cool_down_minutes or 0)
    for uploaded_at, number in attempts:
        if abs(uploaded_at - rejected.created_at) < cool_down:
            return (
                f"Attempts must be {assignment.cool_down_minutes} minutes apart, and a mend keeps "
                f"the time of its upload, which is too near to that of #{number}."
            )
    return None
