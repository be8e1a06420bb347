"""Puts what an assignment's form has changed into words, for the audit log."""

from collections.abc import Mapping

from portal.audit.log import Topic

_TERMS = {
    "title": "the title",
    "opens_at": "the opening",
    "due_at": "the deadline",
    "closes_at": "the closing",
    "late_percent": "the late penalty in % a day",
    "attempt_limit": "the attempt limit",
    "cool_down_minutes": "the minutes between attempts",
    "counts": "the submission that counts",
    "hidden_results": "hidden results",
    "team_size": "the largest team",
    "students_form_teams": "teams formed by students",
    "pause_after": "the submissions over a limit before a pause",
    "pause_minutes": "the minutes of a pause",
    "has_leaderboard": "the leaderboard",
}


def changes_in_words(before: Mapping[str, str], after: Mapping[str, str]) -> dict[Topic, str]:
    """Describes the fields that differ, by topic. Each mapping is from `shown_assignment`."""
    found: dict[Topic, list[str]] = {}
    for key in {**before, **after}:
        old = before.get(key, "")
        new = after.get(key, "")
        if old != new:
            is_about_marks = key.startswith(("problem:", "points:", "report:", "brief:", "counts"))
            topic = Topic.MARKS if is_about_marks else Topic.DEADLINES
            found.setdefault(topic, []).append(_change(key, old, new))
    return {topic: "; ".join(changes) for topic, changes in found.items()}


def _change(key: str, old: str, new: str) -> str:
    if not new:
        return f"{_field(key)} removed"
    if not old:
        return f"{_field(key)} added" if new == "on" else f"{_field(key)} set to {_value(key, new)}"
    return f"{_field(key)} from {_value(key, old)} to {_value(key, new)}"


def _field(key: str) -> str:
    match key.split(":"):
        case ["problem", slug]:
            return f"the problem {slug}"
        case ["report", slug]:
            return f"the report on {slug}"
        case ["brief", slug]:
            return f"what the report on {slug} should hold"
        case ["points", slug, dataset]:
            return f"the points for {dataset} in {slug}"
    if key in _TERMS:
        return _TERMS[key]
    start_or_end, row = key.split("-")
    return f"the {start_or_end} of window {int(row) + 1}"


def _value(key: str, text: str) -> str:
    if key.endswith("_at") or key.startswith(("start-", "end-")):
        return text.replace("T", " ")
    return text.replace("_", " ") if key == "hidden_results" else text
