"""Prints what a submission to a portal means for its sender: the mark, lateness and attempts."""

from core.api import CountedMark, PartOfMark, Standing, SubmissionStatus
from core.text.display import counted
from mapgrade.printing import Styled, say, say_styled

_INDENT = 4


def print_standing(status: SubmissionStatus) -> None:
    """Prints as much as the portal has said. Practice has none of it."""
    standing = status.standing
    if score := status.score:
        data = " on visible data" if status.is_on_visible_data else ""
        say(f"This submission scores {score.points:.10g} of {score.out_of:.10g}{data}.")
    if standing and standing.due_at:
        say_styled(_lateness(standing))
    if status.mark and status.mark.points is not None:
        _print_mark(status.mark, status.id)
    if standing:
        left = standing.attempts_left
        say("No limit on attempts." if left is None else f"{counted(left, 'attempt')} left.")
    for note in status.notes:
        say_styled(Styled("note ", "yellow"), note)


def _lateness(standing: Standing) -> Styled:
    if not standing.days_late:
        return Styled("It is on time.", "")
    off = f", which takes {standing.percent_off:g}% off" if standing.percent_off else ""
    return Styled(f"It is {counted(standing.days_late, 'day')} late{off}.", "yellow")


def _print_mark(mark: CountedMark, submission_id: int) -> None:
    say(f"Your mark for this problem: {mark.text}")
    if len(mark.parts) > 1:
        width = max(len(part.label) for part in mark.parts)
        for part in mark.parts:
            note = Styled(f"  {part.note}" if part.note else "", "dim")
            say_styled(f"{part.label:<{width}}  {_figure(part)}", note, indent=_INDENT)
    if mark.submission not in (None, submission_id) and not mark.is_override:
        say(f"Submission {mark.submission} is the one that counts.")


def _figure(part: PartOfMark) -> str:
    if part.out_of is None:
        return "–" if part.points is None else f"{part.points:+.10g}"
    points = "–" if part.points is None else f"{part.points:.10g}"
    return f"{points} of {part.out_of:.10g}"
