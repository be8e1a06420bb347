"""Form fields that each stand for a key of `problem.toml`: how it is shown, and read back."""

import re
import shlex
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from portal.authoring.draft import Table, assign
from portal.web.exceptions import FormError

# Splitting words, and adding keys to a TOML table, take time that grows faster than the text.
MAX_CHARACTERS, MAX_LINES = 50_000, 100


@dataclass(frozen=True)
class Kind:
    widget: str
    read: Callable[[str], Any]
    """From what was typed, which is not blank. What it cannot read, the manifest will refuse."""
    show: Callable[[Any], str] = str


def _number(text: str) -> int | float | str:
    if re.fullmatch(r"\d{1,18}", text.strip()):
        return int(text)
    return float(text) if re.fullmatch(r"(\d*\.)?\d+([eE]-?\d+)?", text.strip()) else text


def _names(text: str) -> list[str]:
    return re.findall(r"[^\s,;\"']+", text)


def _fields_or_members(text: str) -> list[int | str]:
    """Names are cut at commas only, since a JSON member's may hold a space."""
    if re.fullmatch(r"[\d\s,;\[\]]+", text):
        return [int(number) for number in re.findall(r"\d{1,18}", text)]
    words = [word.strip() for word in text.strip(" []").split(",") if word.strip()]
    return [int(word) if re.fullmatch(r"-?\d{1,18}", word) else word.strip("\"'") for word in words]


def _show_fields_or_members(fields: Iterable[int | str]) -> str:
    return ", ".join(
        f'"{each}"' if isinstance(each, str) and each.isdigit() else str(each) for each in fields
    )


def _imports(text: str) -> str | list[str]:
    word = text.strip().lower()
    return "stdlib" if word == "stdlib" else [] if word == "none" else _names(text)


def _words(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as error:
        raise FormError(f"A quotation mark is not closed in `{text[:80]}`.") from error


def _arguments(text: str) -> dict[str, list[str]]:
    return {
        script.rstrip(":"): rest for script, *rest in filter(None, map(_words, text.splitlines()))
    }


def _show_words(words: Iterable[object]) -> str:
    return shlex.join(map(str, words))


TEXT = Kind("text", str.strip)
NUMBER = Kind("text", _number)
FLAG = Kind("checkbox", bool, lambda value: "on" if value else "")
CHOICE = Kind("select", str, str.lower)
NAMES = Kind("text", _names, ", ".join)
FIELDS_OR_MEMBERS = Kind("text", _fields_or_members, _show_fields_or_members)
SEPARATOR = Kind("text", str, lambda text: text.replace("\t", "\\t"))
WORDS = Kind("text", _words, _show_words)
BANS = Kind(
    "text",
    lambda text: [] if text.strip().lower() == "none" else _names(text),
    lambda names: ", ".join(names) or "none",
)
IMPORTS = Kind("text", _imports, lambda v: v if isinstance(v, str) else ", ".join(v) or "none")
ARGUMENTS = Kind(
    "textarea",
    _arguments,
    lambda by_script: "\n".join(_show_words([name, *words]) for name, words in by_script.items()),
)


@dataclass(frozen=True)
class Field:
    key: str
    label: str
    kind: Kind = TEXT
    default: Any = None
    hint: str = ""
    choices: tuple[tuple[str, str], ...] = ()

    def shown(self, table: Table) -> str:
        value: Any = table
        for part in self.key.split("."):
            value = value.get(part) if isinstance(value, dict) else None
        if value is None and self.kind in (FLAG, CHOICE):
            value = self.default
        return "" if value is None else self.kind.show(value)

    @property
    def placeholder(self) -> str:
        return "" if self.default is None else self.kind.show(self.default)

    def value(self, typed: str) -> Any:
        """None for what need not be written down."""
        if len(typed) > MAX_CHARACTERS or typed.count("\n") > MAX_LINES:
            limits = f"{MAX_CHARACTERS:,} characters and {MAX_LINES} lines"
            raise FormError(f"Keep “{self.label}” within {limits}.")
        if self.kind is FLAG or self.kind is CHOICE:
            value = self.kind.read(typed)
            return None if value == self.default else value
        return (
            self.kind.read(typed) if typed.strip() or (typed and self.kind is SEPARATOR) else None
        )


def apply(fields: Iterable[Field], form: Mapping[str, str], table: Any) -> None:
    """Writes the fields that were changed."""
    before = table.unwrap()
    for field in fields:
        typed = form.get(field.key, "").replace("\r\n", "\n")
        if typed != field.shown(before):
            assign(table, field.key, field.value(typed))
