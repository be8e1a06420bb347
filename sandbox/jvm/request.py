"""The lines that pass between us and the launcher: `name?key=value&key=value`, both ways."""

from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode

_MOST_FIELDS = 20_000
_MOST_KEYS = 32


@dataclass(frozen=True)
class Experiment:
    """A class of ours that looks at each job of a run, or changes it."""

    class_name: str
    options: tuple[tuple[str, str], ...] = ()


def encoded(name: str, fields: Iterable[tuple[str, object]]) -> str:
    """Writes a request. A key may come several times."""
    return f"{name}?{urlencode(list(fields), errors='replace')}"


class Record:
    """A line that the launcher wrote. A student's code can write any, so reading never fails."""

    def __init__(self, line: bytes) -> None:
        self.kind, _, query = line.decode(errors="replace").partition("?")
        self._values: dict[str, list[str]] = {}
        if query.count("&") < _MOST_FIELDS:
            for key, value in parse_qsl(query, keep_blank_values=True):
                if key in self._values or len(self._values) < _MOST_KEYS:
                    self._values.setdefault(key, []).append(value)

    def all(self, key: str) -> list[str]:
        return self._values.get(key, [])

    def get(self, key: str) -> str | None:
        return next(iter(self.all(key)), None)

    def text(self, key: str) -> str:
        return self.get(key) or ""

    def number(self, key: str) -> int:
        return whole_number(self.text(key))

    def is_true(self, key: str) -> bool:
        return self.get(key) == "true"

    def as_dict(self) -> dict[str, str]:
        """Gives the first value of each key."""
        return {key: values[0] for key, values in self._values.items()}


def whole_number(text: str) -> int:
    """Reads one of Java's `long` numbers. Anything else is 0."""
    digits = text.removeprefix("-")
    return int(text) if digits.isascii() and digits.isdigit() and len(digits) < 20 else 0
