"""The form in which scripts of any language are compared."""

from array import array
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Protocol

from sandbox.sandbox import Sandbox
from worker.similarity.scripts import Script

Trait = tuple[str, str]


@dataclass(frozen=True, slots=True)
class Features:
    hashes: "array[int]" = field(default_factory=lambda: array("q"))
    lines: "array[int]" = field(default_factory=lambda: array("I"))


@dataclass(frozen=True, slots=True)
class Print:
    """All that is compared of one script."""

    structure: Features | None = None
    """None if it does not parse."""
    tokens: Features = field(default_factory=Features)
    traits: dict[Trait, int] = field(default_factory=dict)
    """The line of each comment, name and word."""


class SimilarityForm(Protocol):
    """A language's way to read scripts for comparing."""

    def __call__(
        self,
        scripts: Iterable[Script],
        sandbox: Sandbox,
        is_starter: bool = ...,
        progress: Callable[[float], object] = ...,
    ) -> dict[Script, Print]:
        """Reads each script. Starter code may be in pieces that do not parse by themselves."""
