"""The tables of `problem.toml` as an mrjob problem has them: `[program]` and `[compare]`."""

from collections.abc import Collection
from typing import Annotated

from pydantic import Field, StringConstraints

from problems.comparison import Comparison
from problems.dataset import SOLE_INPUT
from problems.key_types import Words
from problems.kinds.program import Program
from problems.kinds.values import placeholders_in

MRJOB_VERSION = "0.7.4"


class MrjobProgram(Program):
    """How a job's script is started. Inputs that `args` does not name follow them."""

    args: Words = ()
    main: Annotated[str, StringConstraints(pattern=r"^\w[\w.-]*$")] | None = Field(
        default=None, max_length=100
    )
    """Which of several scripts is run. A sole one may have any name."""

    def unnamed(self, inputs: Collection[str]) -> list[str]:
        """Picks the inputs that `args` does not name. A sole one may be named as `{input}`."""
        named = placeholders_in(self.args)
        if len(inputs) == 1 and SOLE_INPUT in named:
            return []
        return [name for name in inputs if name not in named]


class MrjobComparison(Comparison):
    """A comparison to which it is all one how a JSON library spells a key or a value."""

    respells_json = True
