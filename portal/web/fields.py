"""The types of a form's fields.

Those with a capital are whole types: `give: fields.Ticked`. The functions go into `Annotated`, and
`what` names the field in their messages: `title: Annotated[str, fields.one_line("a title")]`.
"""

from collections.abc import Callable, Collection
from datetime import datetime
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, InstanceOf, ValidationInfo

from core.uploads.unpack import Source
from portal.web import cleaning
from portal.web.exceptions import FormError
from portal.web.forms import ReadWith, SentFields, wrong_field
from portal.web.times import typed_time

MAX_TEXT = 2000


def _text_unless_empty(sent: SentFields, name: str) -> str | None:
    if _every_file(sent, name):  # or the default, which may mean "all of them", would be taken
        raise wrong_field(name, "It should be text, not a file")
    return sent.typed.get(name) or None


def _is_sent(sent: SentFields, name: str) -> bool:
    return name in sent.typed


def _every_text(sent: SentFields, name: str) -> list[str]:
    return [text for each, text in sent.texts if each == name]


def _every_file(sent: SentFields, name: str) -> list[Source]:
    return [file for each, file in sent.files if each == name]


def _chosen_file(sent: SentFields, name: str) -> Source | str:
    files = _every_file(sent, name)
    return files[-1] if files else ""


def _require_a_file(value: object) -> Source:
    if not isinstance(value, Source) or not value.name:
        raise FormError("Choose a file.")
    return value


EMPTY_IS_MISSING = ReadWith(_text_unless_empty)
"""Marks a field that has its default when it is empty, or without a default is then refused."""

Text = Annotated[str, Field(max_length=MAX_TEXT), EMPTY_IS_MISSING]
"""Short text, as it was typed. Give it a default, usually "". A plain `str` has no limit."""
OptionalId = Annotated[int | None, Field(ge=1, lt=2**31), EMPTY_IS_MISSING]
"""The id of a row, from a hidden field or a button. Give it the default None."""
Ticked = Annotated[bool, ReadWith(_is_sent)]
"""A tick box, which a browser sends only if it is ticked."""
Repeated = Annotated[list[str], ReadWith(_every_text)]
"""Every value that was sent under the field's name."""
Files = Annotated[list[InstanceOf[Source]], ReadWith(_every_file)]
"""Every upload under the field's name. A chooser that is left empty sends one without a name."""
OneFile = Annotated[InstanceOf[Source], BeforeValidator(_require_a_file), ReadWith(_chosen_file)]
"""An upload that must be chosen."""


def prefixed(prefix: str) -> ReadWith:
    """Gathers the fields whose names start with `prefix` into a dict, by the rest of each name.

    With "points:", `points:copy:sample` has the key "copy:sample". With "", it is every field.
    """

    def read(sent: SentFields, _: str) -> dict[str, str]:
        return {
            name.removeprefix(prefix): text for name, text in sent.texts if name.startswith(prefix)
        }

    return ReadWith(read)


def one_line(what: str, *, optional: bool = False) -> AfterValidator:
    """Makes a field one line of text, such as a name. If it is optional, a blank one gives ""."""

    def clean(text: str) -> str:
        if optional and not text.strip():
            return ""
        return cleaning.one_line(text, what)

    return AfterValidator(clean)


def paragraph(what: str) -> AfterValidator:
    """Makes a field a few lines of text, which may be empty."""
    return AfterValidator(lambda text: cleaning.paragraph(text, what))


def choice(options: Collection[str], message: str) -> BeforeValidator:
    """Refuses any value but one of `options`, with this message."""

    def check(text: str) -> str:
        if text not in options:
            raise FormError(message)
        return text

    return _from_text(check)


def number(what: str, least: float, most: float, *, optional: bool = False) -> BeforeValidator:
    """Makes a field a number with up to two decimals. If it is optional, a blank one gives None."""

    def parse(text: str) -> float | None:
        if optional and not text.strip():
            return None
        return cleaning.number(text, what, least, most)

    return _from_text(parse)


def percentage(what: str, least: float) -> BeforeValidator:
    """Makes a field a number up to 100, with or without its % sign. A blank one counts as 0."""
    return _from_text(lambda text: cleaning.number(text.strip("% ") or "0", what, least, 100))


def whole_number(
    what: str, least: int, most: int, *, if_blank: int | None = None
) -> BeforeValidator:
    """Makes a field a whole number, which may be left blank."""

    def parse(text: str) -> int | None:
        if not text.strip():
            return if_blank
        return cleaning.whole_number(text, what, least, most)

    return _from_text(parse)


def moment(what: str, *, is_end: bool = False) -> BeforeValidator:
    """Makes a field a date and time, or None if it is blank. Validate the form with `zone=`."""

    def parse(text: str | None, info: ValidationInfo) -> datetime | None:
        assert info.context is not None
        return typed_time(text or "", info.context["zone"], what, is_end)

    return BeforeValidator(parse)


def _from_text(parse: Callable[[str], object]) -> BeforeValidator:
    """Parses what was sent, and lets a default that is no text through."""
    return BeforeValidator(lambda value: parse(value) if isinstance(value, str) else value)
