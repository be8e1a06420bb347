"""The graph that a program becomes: values, each made from others by an operation."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .classes import OwnClass

VARIABLE = "variable"
"""Its operands are all the assignments to it, wherever they stand. So their order is not kept."""
ASSIGNMENT = "="
GUARD = "guard"
"""Its operands are the tests, and other guards, that decide whether something is done."""
LOGIC = "logic"
"""`&&` or `||`. Nested `if`s and early returns say the same, so it has no shape of its own."""
CONSTANT = "constant"
NAME = "name"
"""A class, a package or a library's constant."""
EMPTY = "empty"
"""`null`, or a writable that is yet to be set."""
OWN = "own"
"""`this`, or the name of one of the program's classes."""
MEMBER = "member"
"""A field or a method's result, of an object of one of the program's classes."""
EITHER = "either"
EACH = "each"
ITEM = "[]"

UNORDERED = frozenset((VARIABLE, EITHER, LOGIC, "+", "*", "==", "equals()", "max()", "min()"))


@dataclass(eq=False, slots=True)
class Value:
    """Something that the program computes."""

    operation: str
    operands: list["Value"] = field(default_factory=list)
    detail: str = ""
    """What tells constants and names apart."""
    type: "OwnClass | str" = ""
    """Its class if that is plain to see: one of the program's, or the name of a library's."""
    line: int = 0
    owner: "OwnClass | None" = None
    """The class in whose text it stands."""
    guard: "Value | None" = None
    changes: list["Value"] = field(default_factory=list)
    """What is stored into it, if it is a container."""

    def assign(self, source: "Value", guard: "Value | None") -> None:
        """Notes one thing that this variable may hold."""
        if source.operation != EMPTY and source is not self:
            self.operands.append(Value(ASSIGNMENT, [source], guard=guard))
