"""Reads an assignment's terms from its form."""

import re
from collections.abc import Mapping
from typing import Any

from core.course.participation import windows_of
from core.course.points import worth_of
from core.db.assignments import Assignment, CountingRule, HiddenResults
from core.db.grading import CourseProblem
from portal.web.cleaning import number, one_line
from portal.web.exceptions import FormError
from portal.web.times import as_typed, typed_time

MAX_WINDOWS = 10
_TIMES = {"opens_at": "the opening", "due_at": "the deadline", "closes_at": "the closing"}
# Each with its name in a message, its bounds, and its value when it is left empty.
_WHOLE_NUMBERS = {
    "attempt_limit": ("the attempt limit", 1, 10_000, None),
    "cool_down_minutes": ("the cool-down", 0, 100_000, None),
    "team_size": ("the team size", 1, 50, 1),
    "pause_after": ("the number of limit verdicts", 1, 100, None),
    "pause_minutes": ("the length of a pause", 1, 100_000, 30),
}
_FLAGS = ("students_form_teams", "has_leaderboard")


def read_terms(typed: Mapping[str, str], zone: str) -> dict[str, Any]:
    terms: dict[str, Any] = {"title": one_line(typed.get("title", ""), "a title")}
    for key, what in _TIMES.items():
        terms[key] = typed_time(typed.get(key, ""), zone, what, is_end=key != "opens_at")
    times = [terms[key] for key in _TIMES if terms[key]]
    if times != sorted(times):
        raise FormError("It must open before it is due, and be due no later than it closes.")
    for key, (what, least, most, default) in _WHOLE_NUMBERS.items():
        text = typed.get(key, "").strip()
        if text and not (re.fullmatch(r"[0-9]{1,6}", text) and least <= int(text) <= most):
            raise FormError(f"Give {what} as a whole number from {least} to {most:,}.")
        terms[key] = int(text) if text else default
    terms["late_percent"] = number(
        typed.get("late_percent", "").strip("% ") or "0", "the penalty", 0, 100
    )
    try:
        terms["counts"] = CountingRule(typed.get("counts", CountingRule.BEST))
        terms["hidden_results"] = HiddenResults(
            typed.get("hidden_results", HiddenResults.AFTER_CLOSING)
        )
    except ValueError as error:
        raise FormError("Choose from the lists.") from error
    return terms | {key: key in typed for key in _FLAGS} | {"windows": _windows(typed, zone)}


def _windows(typed: Mapping[str, str], zone: str) -> list[str]:
    windows = []
    for row in range(MAX_WINDOWS):
        start = typed_time(typed.get(f"start-{row}", ""), zone, "a window's start")
        end = typed_time(typed.get(f"end-{row}", ""), zone, "a window's end", is_end=True)
        if start and end and start < end:
            windows.append(f"{start.isoformat()}/{end.isoformat()}")
        elif start or end:
            raise FormError("Give each window a start, and an end after it.")
    return sorted(windows)


def read_points(typed: Mapping[str, str], problem: CourseProblem) -> dict[str, float]:
    """By dataset, the points that the form has a field for. Empty means the problem's own."""
    outline, points = problem.current.outline if problem.published else {}, {}
    for name, dataset in outline.items():
        text = typed.get(f"points:{problem.slug}:{name}")
        if text and text.strip():
            points[name] = number(text, f"the points for {name}", 0, 10_000)
        elif text is not None:
            points[name] = dataset["points"]
    return points


def shown_assignment(assignment: Assignment) -> dict[str, str]:
    """Its terms, problems and points, as the form shows them."""
    zone = assignment.course.time_zone
    shown = {"title": assignment.title, "late_percent": f"{assignment.late_percent:g}"}
    shown |= {key: as_typed(getattr(assignment, key), zone) for key in _TIMES}
    for key in (*_WHOLE_NUMBERS, "counts", "hidden_results"):
        shown[key] = str(getattr(assignment, key) or "")
    shown |= {key: "on" for key in _FLAGS if getattr(assignment, key)}
    for row, (start, end) in enumerate(windows_of(assignment)):
        shown |= {f"start-{row}": as_typed(start, zone), f"end-{row}": as_typed(end, zone)}
    for item in assignment.items:
        slug = item.problem.slug
        worth = worth_of(item, item.problem.current) if item.problem.published else {}
        shown[f"problem:{slug}"] = "on"
        shown |= {f"points:{slug}:{name}": f"{each:.10g}" for name, each in worth.items()}
    return shown
