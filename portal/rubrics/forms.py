"""The forms of a rubric's editor, and of releasing."""

import re
from typing import Annotated

from core.course.rubrics import MAX_POINTS
from portal.web import cleaning, fields
from portal.web.exceptions import FormError
from portal.web.forms import Form

NEW = "new"
"""Stands for the id of the part that is being added."""
STARTS = {"full": "Full marks, less deductions", "zero": "0, plus credits"}
SUBJECTS = {"code": "The code", "report": "The report"}

ById = dict[str, str]


class RubricForm(Form):
    """A whole rubric, so that no button loses what was typed elsewhere on its page.

    Each dict is by the id of a part, or for the last three of a rubric item, as it was typed.
    """

    titles: Annotated[ById, fields.prefixed("title:")]
    totals: Annotated[ById, fields.prefixed("out_of:")]
    starts: Annotated[ById, fields.prefixed("start:")]
    subjects: Annotated[ById, fields.prefixed("subject:")]
    new_items: Annotated[ById, fields.prefixed("more:")]
    """Rubric items to add, one on each line."""
    removed_parts: Annotated[ById, fields.prefixed("remove_part:")]
    texts: Annotated[ById, fields.prefixed("text:")]
    points: Annotated[ById, fields.prefixed("points:")]
    removed_items: Annotated[ById, fields.prefixed("remove_item:")]
    stay_complete: fields.Ticked
    """A new part leaves the markings complete, though nobody has marked that part."""
    move: fields.Text = ""
    """The arrow that was pressed, such as "part-3 up" or "rubric-item-8 down"."""


class CopyRubricForm(Form):
    source: fields.OptionalId = None
    """The item whose rubric is copied."""


class ReleaseForm(Form):
    """Releases an item's marks by hand, or takes them back."""

    action: Annotated[str, fields.choice(("release", "take_back"), "Press one of the buttons.")]
    mail: fields.Ticked


def signed_points(text: str, starts_full: bool, what: str = "the points") -> float:
    """Reads a rubric item's points. With no sign, they are a deduction if its part starts full.

    A blank gives 0, for a rubric item that is only a remark.
    """
    typed = text.strip().replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-") or "0"
    typed = re.sub(r"^([+-]?)\.", r"\g<1>0.", typed)
    has_plus = typed.startswith("+") and not typed.startswith("+-")
    points = cleaning.number(typed[1:] if has_plus else typed, what, -MAX_POINTS, MAX_POINTS)
    return -points if starts_full and points > 0 and not has_plus else points or 0.0


def rubric_lines(text: str, starts_full: bool) -> list[tuple[str, float]]:
    """Reads lines such as "-1 No combiner", as pairs of a rubric item's text and its points."""
    found = []
    for line in cleaning.paragraph(text.replace("\ufeff", ""), "the new rubric items").splitlines():
        if not line.strip():
            continue
        first, _, rest = " ".join(line.split()).partition(" ")
        try:
            points = signed_points(first.removesuffix(":"), starts_full)
            found.append((cleaning.one_line(rest, "a text"), points))
        except FormError as error:
            raise FormError(
                f"“{line.strip()[:60]}” is no rubric item. Write its points, to 2 decimals, and "
                f"then a text of up to {cleaning.MAX_NAME} characters: `-1 No combiner`."
            ) from error
    return found
