"""The table `[compare]` of `problem.toml`."""

from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator, Field

from core.base import Frozen
from core.jobs.keys import Separator
from problems.key_types import AnyCase, Distance


def _field_or_member(value: object) -> int | str:
    if type(value) is int and value >= 1:  # `isinstance` would let `true` through
        return value
    if isinstance(value, str) and value:
        return value
    raise ValueError("a field's number, counted from 1, or a JSON member's name in quotes")


FieldOrMember = Annotated[int | str, BeforeValidator(_field_or_member)]


class Comparison(Frozen):
    """How an output is compared with the expected one."""

    format: Annotated[Literal["text", "json"], AnyCase] = "text"
    order: Annotated[Literal["exact", "any"], AnyCase] | None = None
    """As written in the file. `Manifest.row_order` says what holds."""
    separator: Separator | None = None
    tolerance: Distance | None = None
    inexact: tuple[FieldOrMember, ...] | None = Field(default=None, min_length=1, max_length=200)
    """The only fields, or JSON members, whose numbers have the tolerance."""
    checker: str | None = None

    respells_json: ClassVar[bool] = False
    """Whether a field of a text row that is JSON may be spelt in any way."""
