"""Names the pieces of a rubric in messages and in the audit log."""

from core.db.rubrics import RubricItem, RubricPart


def signed(points: float) -> str:
    """Writes a rubric item's points with their sign, as they are typed."""
    return f"{points:+.10g}" if points else "0"


def quoted(rubric_item: RubricItem) -> str:
    return f"“{rubric_item.text}” ({signed(rubric_item.points)})"


def described(part: RubricPart) -> str:
    start = "from full marks" if part.starts_full else "from 0"
    subject = ", for the report" if part.is_for_report else ""
    return f"“{part.title}” (out of {part.out_of:g}, {start}{subject})"
