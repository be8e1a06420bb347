"""A form field that stands for one key of `problem.toml`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from problems.editor.field_types import SWITCH, TEXT, FieldType
from problems.errors import ProblemError

# Splitting words, and adding keys to a TOML table, take time that grows faster than the text.
MAX_CHARACTERS = 50_000
MAX_LINES = 100

Table = dict[str, Any]
"""A table of `problem.toml`, or the whole file, as it is written: without any defaults."""
Changes = dict[str, Any]
"""New values by their dotted keys. None removes a key."""
SOME_TABLE = object()
"""The new value of a key that must have a table, whether or not that has any keys."""


@dataclass(frozen=True)
class Field:
    """A labelled control for one key. Its name in the form is that key."""

    key: str
    """With dots for a key in an inner table, such as `limits.memory_mb`."""
    label: str
    type: FieldType = TEXT
    default: Any = None
    """What holds while the key is left out."""
    hint: str = ""
    choices: tuple[tuple[str, str], ...] = ()
    """For a `CHOICE`, each value and its label."""
    is_wide: bool = False
    has_suggestions: bool = False
    """Whether it offers the words of `RepeatedTable.suggestions`."""

    @property
    def placeholder(self) -> str:
        """The default, as an empty control shows it."""
        return "" if self.default is None else self.type.show(self.default)

    def show(self, table: Table) -> str:
        """Gives the control's text for the value that the table has."""
        value = value_at(table, self.key)
        if value is None and self.type.is_never_empty:
            value = self.default
        return "" if value is None else self.type.show(value)

    def read(self, typed: str) -> Any:
        """Gives the value for what was typed, or None if the key can be left out."""
        if len(typed) > MAX_CHARACTERS or typed.count("\n") > MAX_LINES:
            limits = f"{MAX_CHARACTERS:,} characters and {MAX_LINES} lines"
            raise ProblemError(f"Keep “{self.label}” within {limits}.")
        if self.type.is_never_empty:
            value = self.type.read(typed)
            return None if value == self.default else value
        content = typed if self.type.keeps_spaces else typed.strip()
        return self.type.read(typed) if content else None


@dataclass(frozen=True)
class FieldGroup:
    """Fields that stand together in a form, under a heading unless that is empty."""

    heading: str
    fields: Sequence[Field]


def value_at(table: Table, key: str) -> Any:
    """Gives the value of a dotted key, or None if it is left out."""
    value: Any = table
    for part in key.split("."):
        value = value.get(part) if isinstance(value, dict) else None
    return value


def fields_in(groups: Iterable[FieldGroup]) -> list[Field]:
    return [field for group in groups for field in group.fields]


def show_fields(fields: Iterable[Field], table: Table) -> dict[str, str]:
    """Gives the text of each field's control, by its key."""
    return {field.key: field.show(table) for field in fields}


def read_changes(fields: Sequence[Field], typed: Mapping[str, str], table: Table) -> Changes:
    """Reads the fields whose text differs from what the table would show.

    The others are left alone, so that they keep the form in which they were written.
    """
    changes = {}
    for field in fields:
        text = typed.get(field.key, "").replace("\r\n", "\n")
        if text != field.show(table):
            changes[field.key] = field.read(text)
    for field in fields:
        if field.type is SWITCH:
            changes = _with_switch(field, changes, bool(typed.get(field.key)), fields)
    return changes


def _with_switch(switch: Field, changes: Changes, is_on: bool, fields: Sequence[Field]) -> Changes:
    """Keeps or removes a table by its tick box, after the changes to its own keys."""
    others = {key: value for key, value in changes.items() if key != switch.key}
    if is_on:
        return others | {switch.key: SOME_TABLE}
    for field in fields:
        if field.key.startswith(f"{switch.key}.") and changes.get(field.key) is not None:
            raise ProblemError(f"“{field.label}” needs the tick at “{switch.label}”.")
    return others | {switch.key: None}
