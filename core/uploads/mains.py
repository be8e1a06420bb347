"""What a program could start from, in any language, and how a person names one of several."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from enum import IntEnum
from typing import TypeVar

from core.text.display import listed, one_row
from core.uploads.errors import UploadError

_MAX_MAINS_NAMED = 10


class Likelihood(IntEnum):
    """How likely a main is to be the one that its author means."""

    UNLIKELY = 0
    """A test, a copy or a helper, which is run only if somebody names it."""
    POSSIBLE = 1
    LIKELY = 2


@dataclass(frozen=True)
class Main(ABC):
    """A class or a script that could be run."""

    name: str
    """A class as the JVM names it, `films.TopTen`, or a script's path."""
    path: str

    @property
    @abstractmethod
    def short_name(self) -> str:
        """Its name without a package, a folder or an ending."""

    @abstractmethod
    def is_called(self, name: str) -> bool:
        """Whether a name means this one."""

    @property
    def name_and_path(self) -> str:
        return f"{self.name} in {self.path}"


AnyMain = TypeVar("AnyMain", bound=Main)


def meant_by(answer: str, mains: Collection[AnyMain]) -> list[AnyMain]:
    """Finds the mains that a person may mean by a name, a file's path, or a label."""
    answer = answer.strip()
    path = answer.replace("\\", "/").removeprefix("./")
    exactly = [main for main in mains if answer in (main.name, main.name_and_path, main.path)]
    return exactly or [
        main for main in mains if main.is_called(answer) or _is_same_file(main.path, path)
    ]


def labels_of(mains: Collection[Main]) -> list[str]:
    """Names each main for a person to choose from, with its file where two have one name."""
    counts = Counter(main.name for main in mains)
    return sorted(main.name if counts[main.name] == 1 else main.name_and_path for main in mains)


def no_such_main(answer: str, mains: Collection[Main], noun: str) -> UploadError:
    """Makes the refusal of an answer that means none of the mains."""
    choices = listed(labels_of(mains)[:_MAX_MAINS_NAMED], "or")
    return UploadError(f"{one_row(answer)[:100]} is no {noun} here. Choose {choices}.")


def _is_same_file(one: str, other: str) -> bool:
    """Whether one path ends with the other, as when they start from different folders."""
    return f"/{one}".endswith(f"/{other}") or f"/{other}".endswith(f"/{one}")
