"""The form that creates or changes an assignment."""

from datetime import datetime
from typing import Annotated

from pydantic import ValidationInfo, field_validator

from core.db.assignments import CountingRule, HiddenResults
from core.db.grading import CourseProblem
from portal.web import fields
from portal.web.cleaning import number, paragraph
from portal.web.exceptions import FormError
from portal.web.forms import Form
from portal.web.times import typed_time

MAX_WINDOWS = 10
_ABOUT_PROBLEMS = {"problems", "points", "reports", "briefs", "dropped_rubrics"}
_NOT_LISTED = "Choose from the lists."


def stored_window(start: datetime, end: datetime) -> str:
    """Writes a window as `Assignment.windows` holds it."""
    return f"{start.isoformat()}/{end.isoformat()}"


class AssignmentForm(Form):
    """An assignment's terms, problems and points. Validate it with the course's `zone`."""

    title: Annotated[str, fields.one_line("a title")]
    opens_at: Annotated[datetime | None, fields.moment("the opening")]
    due_at: Annotated[datetime | None, fields.moment("the deadline", is_end=True)]
    closes_at: Annotated[datetime | None, fields.moment("the closing", is_end=True)]
    attempt_limit: Annotated[int | None, fields.whole_number("the attempt limit", 1, 10_000)]
    cool_down_minutes: Annotated[
        int | None, fields.whole_number("the minutes between attempts", 0, 100_000)
    ]
    team_size: Annotated[int, fields.whole_number("the team size", 1, 50, if_blank=1)]
    pause_after: Annotated[
        int | None, fields.whole_number("the number of submissions before a pause", 1, 100)
    ]
    pause_minutes: Annotated[
        int, fields.whole_number("the length of a pause", 1, 100_000, if_blank=30)
    ]
    late_percent: Annotated[float, fields.percentage("the penalty", 0)]
    counts: Annotated[CountingRule, fields.choice(list(CountingRule), _NOT_LISTED)] = (
        CountingRule.BEST
    )
    hidden_results: Annotated[HiddenResults, fields.choice(list(HiddenResults), _NOT_LISTED)] = (
        HiddenResults.AFTER_CLOSING
    )
    students_form_teams: fields.Ticked
    has_leaderboard: fields.Ticked
    windows: Annotated[list[str], fields.prefixed("")]
    """Each as "START/END", from the fields `start-0`, `end-0`, `start-1` and so on."""
    problems: Annotated[dict[str, str], fields.prefixed("problem:")]
    """Its keys are the slugs of the problems that are ticked."""
    points: Annotated[dict[str, str], fields.prefixed("points:")]
    """As typed, by "SLUG:DATASET". `points_for` checks them."""
    reports: Annotated[dict[str, str], fields.prefixed("report:")]
    """Its keys are the slugs of the problems that ask for a report."""
    briefs: Annotated[dict[str, str], fields.prefixed("brief:")]
    """What each report should hold, by slug. `brief_for` checks them."""
    dropped_rubrics: Annotated[dict[str, str], fields.prefixed("drop-rubric:")]
    """Its keys are the slugs of the problems that may be taken out though they have a rubric."""

    @field_validator("closes_at")
    @classmethod
    def _check_order(cls, closes_at: datetime | None, info: ValidationInfo) -> datetime | None:
        times = [each for each in (info.data["opens_at"], info.data["due_at"], closes_at) if each]
        if times != sorted(times):
            raise FormError("It must open before it is due, and be due no later than it closes.")
        return closes_at

    @field_validator("windows", mode="before")
    @classmethod
    def _read_windows(cls, typed: dict[str, str], info: ValidationInfo) -> list[str]:
        assert info.context is not None
        zone = info.context["zone"]
        windows = []
        for row in range(MAX_WINDOWS):
            start = typed_time(typed.get(f"start-{row}", ""), zone, "a window's start")
            end = typed_time(typed.get(f"end-{row}", ""), zone, "a window's end", is_end=True)
            if start and end and start < end:
                windows.append(stored_window(start, end))
            elif start or end:
                raise FormError("Give each window a start, and an end after it.")
        return sorted(windows)

    def terms(self) -> dict[str, object]:
        """Gives the values that the assignment's own columns take, by column."""
        return self.model_dump(exclude=_ABOUT_PROBLEMS)

    def brief_for(self, problem: CourseProblem) -> str | None:
        """Reads what the problem's report should hold. None if it asks for no report."""
        if problem.slug not in self.reports:
            return None
        what = f"what the report on {problem.slug} should hold"
        return paragraph(self.briefs.get(problem.slug, ""), what)

    def points_for(self, problem: CourseProblem) -> dict[str, float]:
        """Reads the points of each dataset that has a field. A blank one has the problem's own."""
        if not problem.published:
            return {}
        points = {}
        for name, dataset in problem.current.outline.items():
            text = self.points.get(f"{problem.slug}:{name}")
            if text is None:
                continue
            if text.strip():
                points[name] = number(text, f"the points for {name}", 0, 10_000)
            else:
                points[name] = dataset["points"]
        return points
