"""A dataset's `values`, which fill each `{NAME}` in a program's arguments. Every kind has them."""

import re
from collections.abc import Iterable, Mapping

from pydantic import Field

from problems.dataset import Dataset
from problems.description import Note
from problems.editor import fields
from problems.editor.field_types import VALUES
from problems.key_types import Name, PublicKeys, Word

_PLACEHOLDER = re.compile(r"\{([A-Za-z][A-Za-z0-9_-]*)\}")

VALUES_FIELD = fields.Field(
    "values",
    "Values",
    VALUES,
    hint='Each fills its {name} in the arguments: k=10 city="New York"',
    is_wide=True,
)


class DatasetWithValues(Dataset):
    """A dataset that may give the program values, such as the `k` of a top k."""

    values: dict[Name, Word] = Field(default_factory=dict, max_length=50)

    @classmethod
    def public_keys(cls) -> PublicKeys:
        return super().public_keys() | {"values": True}

    @property
    def arguments(self) -> object:
        return self.values

    def describe_settings(self) -> list[Note]:
        return [Note(code=f"{name} = {value}") for name, value in self.values.items()]

    def with_values(self, words: Iterable[str]) -> tuple[str, ...]:
        """Fills this dataset's values into a script's arguments."""
        return tuple(filled(word, self.values) for word in words)


def placeholders_in(words: Iterable[str]) -> list[str]:
    """Lists the names that stand in braces, each once. `{2}` and `{a,b}` are plain text."""
    return list(dict.fromkeys(name for word in words for name in _PLACEHOLDER.findall(word)))


def filled(word: str, meanings: Mapping[str, str]) -> str:
    """Replaces each `{NAME}` that has a meaning. What is filled in is never filled again."""
    return _PLACEHOLDER.sub(lambda found: meanings.get(found[1], found[0]), word)
