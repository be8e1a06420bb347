"""The types of an editor's fields: how each shows a value as text, and reads it back."""

import re
import shlex
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from problems.errors import ProblemError

_BARE_WORD = re.compile(r"[\w{}@%+=:,./-]+")
_NAME_AND_VALUE = re.compile(
    r"""(?P<name>[^\s=]+)\s*=\s*(?P<value>(?:"[^"]*"|'[^']*'|[^\s"'])+?),?(?:\s+|$)"""
)


@dataclass(frozen=True)
class FieldType:
    """A control, and the way between its text and a value of `problem.toml`."""

    widget: Literal["text", "textarea", "checkbox", "select"]
    read: Callable[[str], Any]
    """Reads what was typed. It passes on what it cannot read, for the manifest to refuse."""
    show: Callable[[Any], str] = str
    keeps_spaces: bool = False
    """Whether white space alone is a value, and not an empty field."""

    @property
    def is_never_empty(self) -> bool:
        """Whether the control always stands for some value, as a tick box and a list do."""
        return self.widget in ("checkbox", "select")


def _read_number(text: str) -> int | float | str:
    if re.fullmatch(r"\d{1,18}", text.strip()):
        return int(text)
    if re.fullmatch(r"(\d*\.)?\d+([eE]-?\d+)?", text.strip()):
        return float(text)
    return text


def _read_names(text: str) -> list[str]:
    return re.findall(r"[^\s,;\"']+", text)


def _read_names_or_none(text: str) -> list[str]:
    return [] if text.strip().lower() == "none" else _read_names(text)


def _show_names_or_none(names: Iterable[str]) -> str:
    return ", ".join(names) or "none"


def _read_imports(text: str) -> str | list[str]:
    return "stdlib" if text.strip().lower() == "stdlib" else _read_names_or_none(text)


def _show_imports(imports: str | Iterable[str]) -> str:
    return imports if isinstance(imports, str) else _show_names_or_none(imports)


def _read_fields_or_members(text: str) -> list[int | str]:
    """Reads numbers and names. Only a comma ends a name, since a JSON member's may hold a space."""
    if re.fullmatch(r"[\d\s,;\[\]]+", text):
        return [int(number) for number in re.findall(r"\d{1,18}", text)]
    words = [word.strip() for word in text.strip(" []").split(",") if word.strip()]
    return [int(word) if re.fullmatch(r"-?\d{1,18}", word) else word.strip("\"'") for word in words]


def _show_fields_or_members(fields: Iterable[int | str]) -> str:
    """Lists numbers and names, with quotes round a name that would be read back as a number."""
    return ", ".join(
        f'"{each}"' if isinstance(each, str) and each.isdigit() else str(each) for each in fields
    )


def _read_words(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as error:
        raise ProblemError(f"A quotation mark is not closed in `{text[:80]}`.") from error


def _show_words(words: Iterable[object]) -> str:
    return shlex.join(map(str, words))


def _read_arguments(text: str) -> dict[str, list[str]]:
    by_script = {}
    for line in text.splitlines():
        if words := _read_words(line):
            by_script[words[0].rstrip(":")] = words[1:]
    return by_script


def _read_lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def _show_arguments(by_script: Mapping[str, Iterable[object]]) -> str:
    return "\n".join(_show_words([script, *words]) for script, words in by_script.items())


def _read_values(text: str) -> dict[str, str]:
    """Reads `k=10 city="New York"`, also with the spaces and commas that TOML would have."""
    values = {}
    rest = text.strip()
    while rest:
        pair = _NAME_AND_VALUE.match(rest)
        if pair is None:
            raise ProblemError(f"Write each value as NAME=VALUE, such as k=10, not `{rest[:80]}`.")
        if pair["name"] in values:
            raise ProblemError(f"`{pair['name'][:80]}` has two values. Keep one.")
        values[pair["name"]] = "".join(_read_words(pair["value"]))
        rest = rest[pair.end() :]
    return values


def _show_values(values: Mapping[str, object]) -> str:
    return " ".join(f"{name}={_quoted(str(value))}" for name, value in values.items())


def _quoted(value: str) -> str:
    """Quotes as a shell does, and also a comma at the end, which would be read as a separator."""
    quoted = shlex.quote(value)
    return f"'{value}'" if quoted.endswith(",") else quoted


def _show_command_line(words: Iterable[object]) -> str:
    """Joins words as a shell would read them, but leaves the braces of `{input}` bare."""
    texts = map(str, words)
    return " ".join(text if _BARE_WORD.fullmatch(text) else shlex.quote(text) for text in texts)


TEXT = FieldType("text", str.strip)
NUMBER = FieldType("text", _read_number)
FLAG = FieldType("checkbox", bool, lambda value: "on" if value else "")
SWITCH = FieldType("checkbox", bool, lambda value: "" if value is False else "on")
"""Whether there is a table, which may be empty. The fields for its keys need the tick."""
CHOICE = FieldType("select", str, str.lower)
NAMES = FieldType("text", _read_names, ", ".join)
NAMES_OR_NONE = FieldType("text", _read_names_or_none, _show_names_or_none)
"""As `NAMES`, where an empty list, typed as "none", differs from leaving the key out."""
IMPORTS = FieldType("text", _read_imports, _show_imports)
FIELDS_OR_MEMBERS = FieldType("text", _read_fields_or_members, _show_fields_or_members)
SEPARATOR = FieldType("text", str, lambda text: text.replace("\t", "\\t"), keeps_spaces=True)
WORDS = FieldType("text", _read_words, _show_words)
"""A list of words, quoted as in a shell."""
COMMAND_LINE = FieldType("text", _read_words, _show_command_line)
"""`WORDS` that may hold names in braces."""
VALUES = FieldType("text", _read_values, _show_values)
LINES = FieldType("textarea", _read_lines, "\n".join)
ARGUMENTS = FieldType("textarea", _read_arguments, _show_arguments)
"""A script and its `WORDS` on each line."""
