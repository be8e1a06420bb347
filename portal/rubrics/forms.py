"""The forms of a rubric's editor, and of releasing."""

from core.course.rubrics import MAX_POINTS
from portal.web import cleaning


def signed_points(text: str, starts_full: bool, what: str = "the points") -> float:
    """Reads a rubric item's points. With no sign, they are a deduction if its part starts full.

    A blank gives 0, for a rubric item that is only a remark.
    """
    typed = text.strip().replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-") or "0"
    has_plus = typed.startswith("+") and not typed.startswith("+-")
    points = cleaning.number(typed[1:] if has_plus else typed, what, -MAX_POINTS, MAX_POINTS)
    return -points if starts_full and points > 0 and not has_plus else points or 0.0
