"""A form as its page draws it: with the draft's values, or with text that could not be saved."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from portal.authoring.text_forms import TextForm
from portal.authoring.unsaved import Unsaved
from portal.web.stamps import hashes_of, stamp_field


@dataclass(frozen=True)
class DrawnForm:
    """What a template needs for one `TextForm`."""

    form: TextForm
    unsaved: Unsaved | None
    values: dict[str, str]
    stamp: Markup


def drawn_form(
    form: TextForm, unsaved: Sequence[Unsaved], stamped_files: Mapping[str, str] | None = None
) -> DrawnForm:
    """Puts this person's unsaved text back into a form. `stamped_files` are those it may drop."""
    own = next((each for each in unsaved if each.is_in_form and each.form == form), None)
    hashes = hashes_of({**(stamped_files or {}), **(form.values if form.apply else {})})
    if own is None:
        return DrawnForm(form, None, form.values, stamp_field(hashes))
    # Those fields keep their old stamp, or the text could undo somebody's change unseen.
    hashes |= {name: own.row.seen.get(name, "") for name in own.texts}
    stamp = stamp_field({name: each for name, each in hashes.items() if each})
    return DrawnForm(form, own, form.values | own.texts, stamp)
