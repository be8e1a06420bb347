"""Puts what was sent back into the form that sent it, in a page's HTML.

It works on the finished page, so that no template has to know about refusals.
"""

from collections.abc import Collection, Iterable
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup, Tag
from bs4.formatter import HTMLFormatter
from markupsafe import escape

from portal.web.hidden_fields import OWN_FIELDS, STAMP
from portal.web.sent import SentForm

CHOOSE_AGAIN = "Choose the file again: a browser does not keep it."
_NEVER_FILLED = ("hidden", "password", "file", "submit")


class _AsWritten(HTMLFormatter):
    """Writes a page out as the templates did."""

    def __init__(self) -> None:
        super().__init__(lambda text: str(escape(text)), void_element_close_prefix="")

    def attributes(self, tag: Tag) -> Iterable[tuple[str, str | None]]:
        for name, value in tag.attrs.items():
            yield name, str(value) if value or name in ("value", "alt") else None


def parse(html: str) -> BeautifulSoup:
    """Parses a page, so that `as_html` gives it back with its whitespace."""
    # Whitespace matters outside <pre> too, as in listings of code.
    return BeautifulSoup(
        html, "html.parser", preserve_whitespace_tags={"html"}, multi_valued_attributes=None
    )


def as_html(page: BeautifulSoup) -> str:
    """Writes a parsed page out again."""
    return page.decode(formatter=_AsWritten())


def controls_of(form: Tag) -> list[Tag]:
    """Lists a form's named inputs, text areas and selects."""
    return list(form.select("input[name], textarea[name], select[name]"))


def find_form(page: BeautifulSoup, sent: SentForm) -> Tag | None:
    """Finds the form that was sent: of several with one action, that with most of its fields."""
    names = {name for name, _ in sent.fields}

    def likeness(form: Tag) -> tuple[bool, int]:
        buttons = form.select("button[name]")
        has_button = any(each.get("value") in sent.values(str(each["name"])) for each in buttons)
        return has_button, -len(names ^ {str(each["name"]) for each in controls_of(form)})

    forms = [form for form in page.select("form[method=post]") if _could_send(form, sent)]
    return max(forms, key=likeness, default=None)


def _could_send(form: Tag, sent: SentForm) -> bool:
    actions = [form.get("action") or sent.action]
    actions += [button["formaction"] for button in form.select("[formaction]")]
    if sent.action not in (unquote(urlsplit(str(action)).path) for action in actions):
        return False
    # Hidden fields say what the form is about, but for those that differ with every drawing.
    for hidden in form.select("input[type=hidden][name]:not([autocomplete=off])"):
        values = sent.values(str(hidden["name"]))
        if hidden["name"] not in OWN_FIELDS and values and hidden.get("value", "") not in values:
            return False
    return True


def fill(page: BeautifulSoup, form: Tag, sent: SentForm, but: Collection[str] = ()) -> None:
    """Sets each control to what was sent, except those named in `but`, and unfolds the form."""
    unused: dict[str, list[str]] = {}
    for name, value in sent.fields:
        unused.setdefault(name, []).append(value)
    for control in controls_of(form):
        name = str(control["name"])
        if name in but or control.get("type") in _NEVER_FILLED or control.has_attr("disabled"):
            continue
        if _set(control, unused.get(name, [])):
            _unfold(control)
    _unfold(form)
    if sent.had_files:
        for chooser in form.select("input[type=file]"):
            chooser.insert_after(
                page.new_tag("small", attrs={"class": "again"}, string=CHOOSE_AGAIN)
            )


def keep_stamp(form: Tag, sent: SentForm) -> None:
    """Puts the stamp that was sent back into the form.

    The old values are back in it, so a new stamp would let them undo a change unseen.
    """
    field = form.select_one(f"input[name={STAMP}]")
    stamps = sent.values(STAMP)
    if field and stamps:
        field["value"] = stamps[-1]


def refilled(html: str, sent: SentForm) -> str:
    """Fills the form that was sent back in, on a page that a route drew to refuse it."""
    page = parse(html)
    form = find_form(page, sent)
    if form is None:
        return html
    fill(page, form, sent)
    keep_stamp(form, sent)
    return as_html(page)


def _set(control: Tag, values: list[str]) -> bool:
    """Sets a control, and returns whether it changed. A text takes its value out of `values`."""
    if control.get("type") in ("checkbox", "radio"):
        return _switch(control, "checked", control.get("value", "on") in values)
    if not values:  # the control is newer than the form that was sent
        return False
    if control.name == "select":
        control.attrs.pop("data-own-zone", None)  # or the script would choose again
        options = control.select("option")
        before = control.select_one("option[selected]") or control.select_one("option")
        for option in options:
            _switch(option, "selected", option.get("value", option.get_text().strip()) in values)
        return before is not None and not before.has_attr("selected")
    text = values.pop(0).replace("\r\n", "\n")
    if control.name == "textarea":
        old_text = control.get_text().removeprefix("\n")
        control.string = f"\n{text}"  # browsers drop the first line break
    else:
        old_text = str(control.get("value", ""))
        control["value"] = text
    return text != old_text


def _switch(tag: Tag, attribute: str, is_on: bool) -> bool:
    was_on = tag.attrs.pop(attribute, None) is not None
    if is_on:
        tag[attribute] = ""
    return is_on != was_on


def _unfold(tag: Tag) -> None:
    for fold in tag.find_parents("details"):
        fold["open"] = ""
