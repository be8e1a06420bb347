"""What the rubric's form shows, and whether somebody else has changed that since."""

from collections.abc import Mapping

from core.db.rubrics import Rubric
from portal.rubrics.forms import NEW
from portal.rubrics.wording import signed
from portal.web.exceptions import FormError
from portal.web.filters import points
from portal.web.stamps import StaleFormError, compare_stamp


def shown_rubric(rubric: Rubric | None) -> dict[str, str]:
    """Gives the values of the rubric's form, by the names of their fields."""
    shown = {}
    for part in rubric.parts if rubric else ():
        shown[f"title:{part.id}"] = part.title
        shown[f"out_of:{part.id}"] = points(part.out_of)
        shown[f"start:{part.id}"] = "full" if part.starts_full else "zero"
        shown[f"subject:{part.id}"] = "report" if part.is_for_report else "code"
        for each in part.items:
            shown[f"text:{each.id}"] = each.text
            shown[f"points:{each.id}"] = signed(each.points)
    return shown


def refuse_if_changed(typed: Mapping[str, str], rubric: Rubric | None) -> None:
    """Raises if saving would undo somebody else's change, or drop something that was typed.

    What others have added since is no obstacle: the form has no field for it, and leaves it alone.
    """
    shown = shown_rubric(rubric)
    if lost := _typed_into_what_is_gone(typed, shown):
        raise FormError(
            "Somebody removed what you were changing, so nothing was saved. The rest of your "
            f"changes are in the form: send it again. You had typed: {'; '.join(lost)}",
            409,
        )
    compare_stamp(typed, shown, only=[name for name in shown if name in typed])


def _typed_into_what_is_gone(typed: Mapping[str, str], shown: Mapping[str, str]) -> list[str]:
    lost = []
    gone = []
    for name, text in typed.items():
        field, _, row_id = name.partition(":")
        if row_id == NEW or name in shown:
            continue
        if field in ("title", "out_of", "text", "points"):
            gone.append(name)
        elif field == "more" and text.strip() and f"title:{row_id}" not in shown:
            lost.append(text.strip())
    try:
        compare_stamp(typed, {}, only=gone)
    except StaleFormError as stale:
        lost += [typed[change.name] for change in stale.changes if change.is_contested]
    return lost
