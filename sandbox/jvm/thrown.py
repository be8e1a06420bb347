"""Exceptions and stacks, as a launcher reports them. All of it is a claim."""

from collections.abc import Iterable
from dataclasses import dataclass

from sandbox.jvm.request import Record, whole_number

LONGEST_NAME = 300
_MOST_CAUSES = 10
_MOST_FRAMES = 120


@dataclass(frozen=True)
class Frame:
    """One call in a stack."""

    class_name: str
    method: str
    line: int


@dataclass(frozen=True)
class Cause:
    """One exception in a chain."""

    type: str
    message: str
    frames: list[Frame]
    """The innermost call first."""


def causes_of(records: Iterable[Record]) -> list[Cause]:
    """Reads the chain of exceptions among a run's records, the outermost first."""
    causes = [record for record in records if record.kind == "cause"][:_MOST_CAUSES]
    return [
        Cause(each.text("type")[:LONGEST_NAME], each.text("message"), frames_of(each))
        for each in causes
    ]


def frames_of(record: Record) -> list[Frame]:
    """Reads the stack that a record holds."""
    frames = []
    for text in record.all("frame")[:_MOST_FRAMES]:
        class_name, method, line, *_ = [*text[: 2 * LONGEST_NAME].split(" "), "", ""]
        frames.append(Frame(class_name, method, whole_number(line)))
    return frames
