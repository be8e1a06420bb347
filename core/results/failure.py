"""What a report says of a script that did not run to its end."""

from pydantic import Field

from core.base import Frozen
from core.results.places import Cell, place_of
from core.text.display import visible


class Failure(Frozen):
    """A script that crashed or met a limit."""

    stage: str
    phase: str
    script: str
    message: str
    line: int | None = None
    cell: Cell = None
    source: str | None = None
    stderr: str = ""
    input_lines: tuple[str, ...] = ()
    """The line, or the few, on which it crashes."""
    is_worth_study: bool = Field(default=False, exclude_if=lambda is_so: not is_so)
    """Its kind may find the cause, although such a verdict is not diagnosed as a rule."""

    @property
    def place(self) -> str:
        return place_of(self.script, self.line, self.cell)

    @property
    def is_in_a_stage(self) -> bool:
        """Whether it came in a MapReduce phase, so that `stage` and `phase` are worth showing."""
        return self.phase in ("map", "combine", "reduce")

    @property
    def input_noun(self) -> str:
        """What `input_lines` are. A task of a whole program may be handed any record."""
        return "record" if self.phase == "task" else "input line"

    @property
    def shown_input(self) -> str:
        """`input_lines` with their white space drawn. A record is in quotes, which show that."""
        lines = self.input_lines if self.phase == "task" else map(visible, self.input_lines)
        return "\n".join(lines)

    @property
    def stage_title(self) -> str:
        """Names where it came: "stage count", or in a program that builds its own, "job 2"."""
        return self.stage if self.stage.startswith("job ") else f"stage {self.stage}"
