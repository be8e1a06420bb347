"""Reads what the path of a file of data says: its use, its dataset and its input."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from problems.guessing import words
from problems.guessing.proposal import Use
from problems.guessing.words import has, words_in

Key = tuple[str, ...]
"""The words that tell a dataset from the others. Their order does not count, but for numbers."""

_PART = re.compile(r"part-([mr]-)?\d+|\d{6}_\d", re.IGNORECASE)
_OF_A_CASE = words.VISIBLE | words.HIDDEN | words.SIZES
_FILLERS = (
    *(words.INPUT | words.OUTPUT | words.SOLUTION | words.STARTER | words.TESTS | words.FORMATS),
    *("src", "main", "resources", "files"),
)
_DENIED = re.compile(r"\b(no|non|un|never) (public|visible|sample|example)|\bin visible")
_SINGULAR = {"samples": "sample", "examples": "example"}


@dataclass(frozen=True)
class Data:
    """A file of data, or a folder of part files."""

    path: str
    files: tuple[str, ...]

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]

    @property
    def file_name(self) -> str:
        return self.path.rpartition("/")[2]

    @cached_property
    def use(self) -> Use | None:
        """Whether it is named as an input or an output, by the nearest name that says."""
        for name in reversed(self.path.split("/")):
            if has(name, words.OUTPUT | words.SOLUTION - {"model", "ref", "reference", "key"}):
                return Use.EXPECTED
            if has(name, words.INPUT):
                return Use.INPUT
        is_written_by_a_job = re.search(r"(^|/)part-r-\d+$", self.files[0])
        return Use.EXPECTED if is_written_by_a_job else None

    @cached_property
    def _own_words(self) -> list[str]:
        return _telling(re.sub(r"\.bz2$", "", self.file_name))

    @cached_property
    def name(self) -> str:
        """Gives `ratings` for `ratings_small_2.csv`."""
        own = self._own_words
        return "_".join(word for word in own if word not in _OF_A_CASE and not word.isdecimal())

    @cached_property
    def whole_key(self) -> Key:
        return self._key(self._own_words)

    @cached_property
    def numbered_key(self) -> Key:
        """The key without the input's name: `small 2` for `ratings_small_2.csv`."""
        return self._key(each for each in self._own_words if each in _OF_A_CASE or each.isdecimal())

    @cached_property
    def plain_key(self) -> Key:
        """The key without the input's name or number."""
        return self._key(word for word in self._own_words if word in _OF_A_CASE)

    def _key(self, own: Iterable[str]) -> Key:
        found = [*_telling(self.folder), *own]
        if not found and not self._own_words and has(self.file_name, words.TESTS):
            return ("test",)
        numbers = [word for word in found if word.isdecimal()]
        return (*sorted(set(found) - set(numbers)), *dict.fromkeys(numbers))

    @property
    def is_secret(self) -> bool:
        return has(self.path, words.SECRET)

    @property
    def is_named_as_visible(self) -> bool:
        is_denied = has(self.path, words.HIDDEN) or _DENIED.search(" ".join(words_in(self.path)))
        return has(self.path, words.VISIBLE) and not is_denied

    @property
    def may_be_graded(self) -> bool:
        """Whether its name or its folder's is like `full`, whatever else they say."""
        return has("/".join(self.path.split("/")[-2:]), words.GRADED)

    @property
    def is_plainly_a_sample(self) -> bool:
        """True for `sample_1.txt`. In `public_transport.csv` the word may name the subject."""
        told = (set(filter(str.isalpha, _telling(name))) for name in self.path.split("/"))
        return any(each & words.VISIBLE and each <= _OF_A_CASE for each in told)


def _telling(name: str) -> list[str]:
    return [_SINGULAR.get(word, word) for word in words_in(name) if word not in _FILLERS]


def data_among(paths: Iterable[str]) -> list[Data]:
    """Takes each folder of part files as one, with the folders that `partitionBy` made in it."""
    found = defaultdict(list)
    for path in paths:
        *parents, name = path.split("/")
        while parents and "=" in parents[-1]:
            parents.pop()
        found["/".join(parents) if parents and _PART.match(name) else path].append(path)
    return [Data(path, tuple(files)) for path, files in found.items()]
