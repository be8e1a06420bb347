"""The keys of every kind whose submission is a whole program, which builds its own jobs."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

from core.base import Frozen
from problems.dataset import SOLE_INPUT
from problems.key_types import AnyCase, Word, Words
from problems.kinds.values import DatasetWithValues, filled
from problems.rules import Rules

OUTPUT = "output"
"""The name, in braces, of a path that does not exist yet, in a folder that does."""
STDOUT = "stdout"

TextRule = Annotated[Literal["require", "warn", "off"], AnyCase]


@dataclass(frozen=True)
class Command:
    """What a program is told for one dataset, and where its answer is looked for."""

    args: tuple[str, ...]
    answer: str | None
    """A file, or a folder of part files. None stands for what the program prints."""


class Program(Frozen):
    """The table `[program]`. A kind adds what its language needs."""

    args: Words = ("{input}", "{output}")
    answer: Annotated[Word, Field(min_length=1)] = "{output}"

    def command(
        self, dataset: DatasetWithValues, inputs: Mapping[str, str], output: str
    ) -> Command:
        """Fills in the arguments and the answer's place, given the paths that the program sees."""
        meanings = meanings_for(dataset, inputs, output)
        args = tuple(filled(word, meanings) for word in self.args)
        return Command(args, None if self.answer == STDOUT else filled(self.answer, meanings))


class ProgramRules(Rules):
    """The rules for a program that no shell starts, so that its first line does not matter."""

    shebang: TextRule = "off"  # type: ignore[assignment]
    line_endings: TextRule = "off"  # type: ignore[assignment]
    script: dict[str, Any] = Field(default_factory=dict)
    """Always empty. Anything is read, so that the fault can say why."""


def meanings_for(
    dataset: DatasetWithValues, inputs: Mapping[str, str], output: str
) -> dict[str, str]:
    """Gives what each name in braces stands for. A sole input is `{input}`, whatever its name."""
    meanings = {**dataset.values, **inputs, OUTPUT: output}
    if len(inputs) == 1:
        meanings.setdefault(SOLE_INPUT, next(iter(inputs.values())))
    return meanings
