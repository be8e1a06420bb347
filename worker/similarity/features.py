"""The form in which scripts of any language are compared."""

from array import array
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Protocol

from sandbox.sandbox import Sandbox
from worker.similarity.scripts import Script

Trait = tuple[str, str]
"""A type (comment, name or word) and its text."""

LINES_PER_FILE = 1 << 20
"""The lines of a script's first module are numbered from here, the second's from twice this."""


@dataclass(frozen=True, slots=True)
class HashedFeatures:
    """The hashes of some features of a script, and the line of each."""

    hashes: "array[int]" = field(default_factory=lambda: array("q"))
    lines: "array[int]" = field(default_factory=lambda: array("I"))


@dataclass(frozen=True, slots=True)
class Part:
    """A piece of a script that could be copied by itself, such as a class in Java."""

    name: str
    line: int
    hashes: "array[int]"
    """The features of its structure."""


@dataclass(frozen=True, slots=True)
class ScriptFeatures:
    """All that is compared of one script."""

    structure: HashedFeatures | None = None
    """The shapes of what it computes. None if it does not parse."""
    tokens: HashedFeatures = field(default_factory=HashedFeatures)
    """Its runs of tokens, with names blanked."""
    traits: dict[Trait, int] = field(default_factory=dict)
    """The line of each comment, name and word."""
    parts: tuple[Part, ...] | None = None
    """None if the whole script is one part of the work."""


class SimilarityForm(Protocol):
    """A language's way to read scripts for comparing."""

    def __call__(
        self,
        scripts: Iterable[Script],
        sandbox: Sandbox,
        is_starter: bool = ...,
        progress: Callable[[float], object] = ...,
    ) -> dict[Script, ScriptFeatures]:
        """Reads each script. Starter code may be in pieces that do not parse by themselves."""
