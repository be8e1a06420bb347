"""What the variables may hold at one point of a script."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from .values import Guard, Value, either

Variable = tuple[int, str]
"""A frame's number, and a name."""


class Binding:
    """The assignments that may be a variable's latest."""

    __slots__ = ("assignments", "value")

    def __init__(self, assignments: Iterable[Value]) -> None:
        self.assignments = tuple(dict.fromkeys(assignments))
        self.value = either(self.assignments)


@dataclass
class State:
    """The variables at one point, and the guard under which that point is reached."""

    variables: dict[Variable, Binding] = field(default_factory=dict)
    guard: Guard | None = None
    has_left: bool = False
    """Whether the block has been left, by `continue`, `return` or the like."""

    def copy(self, test: Value | None = None) -> "State":
        """Copies the state, for a branch that is taken if `test` holds."""
        guard = Guard(test, self.guard) if test else self.guard
        return State(dict(self.variables), guard, self.has_left)


def merged(states: Iterable[State], guard: Guard | None) -> State:
    """Joins the states in which branches end.

    When all but one have left, its guard goes on: `if a: continue` is `if not a:` nested.
    """
    arriving = [state for state in states if not state.has_left]
    if len(arriving) == 1:
        return arriving[0]
    variables: dict[Variable, Binding] = {}
    for state in arriving:
        for variable, binding in state.variables.items():
            known = variables.setdefault(variable, binding)
            if known is not binding:
                variables[variable] = Binding(known.assignments + binding.assignments)
    return State(variables, guard, not arriving)


@dataclass
class Frame:
    """One call of one of the script's functions, or the script itself."""

    number: int
    outer: "Frame | None"
    shared: set[str] = field(default_factory=set)
    """The names declared `global` or `nonlocal`."""
    returns: list[Value] = field(default_factory=list)
    yields: list[Value] = field(default_factory=list)
    exits: list[State] = field(default_factory=list)

    def variable(self, name: str, state: State) -> Variable:
        """Finds the variable that a name reads, here or in an enclosing frame."""
        own = self.number, name
        if self.outer and own not in state.variables:
            return self.outer.variable(name, state)
        return own

    def target(self, name: str, state: State) -> Variable:
        """Finds the variable that an assignment to a name sets."""
        return self.variable(name, state) if name in self.shared else (self.number, name)
