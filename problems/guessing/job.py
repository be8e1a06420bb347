"""What a kind of job must say so that it can be guessed. `problems.kinds.table` lists the kinds."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar


@dataclass(frozen=True)
class Clues:
    """What is known of a job once the folder's files have their places."""

    sources: Mapping[str, str]
    """The text of the reference solution's files, by their names."""
    inputs: Sequence[str]
    side_files: Collection[str]
    commands: Sequence[Sequence[str]]
    """The words of each command that a shell script or a document gives."""
    statement: str


@dataclass(frozen=True)
class JobGuess:
    """A kind's own keys of `problem.toml`, and what was unclear about them."""

    keys: dict[str, Any]
    questions: list[str] = field(default_factory=list)
    opened_as: Mapping[str, str] = field(default_factory=dict)
    """The file name by which a program that is not told an input's path opens it, by input."""


class JobGuesser(ABC):
    """Knows one kind of job by the look of its files. It searches text, and parses nothing."""

    sign: ClassVar[re.Pattern[str]]
    """Is found in a source of this kind that does part of the job itself."""
    start: ClassVar[re.Pattern[str] | None] = None
    """Is found in a source from which a whole program starts, if the kind has such."""

    @abstractmethod
    def guess(self, clues: Clues) -> JobGuess:
        """Works out how the job is run."""

    def name_as_in(self, reference: Collection[str], name: str) -> str:
        """Gives the name that another solution's file needs, to take a reference file's place."""
        return name
