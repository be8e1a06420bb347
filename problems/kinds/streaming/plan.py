"""A submission's plan: the stages that it really runs, each of them one job or one loop."""

from dataclasses import dataclass
from typing import Any

from pydantic import Field

from core.results.report import Finding
from problems.dataset import Dataset
from problems.kinds.streaming.stage import Stage, mappers_by_source


class PlannedStage(Stage):
    """A stage that is no chain and has no optional script. No file can set the keys added here."""

    name: str
    stands_for: str | None = None
    """The problem's stage whose output it gives, if there is one."""
    is_students: bool = False
    """Whether it comes from a student's own `pipeline.toml`."""
    patterns: dict[str, str] = Field(default_factory=dict)
    """What a chain calls each of its scripts, as `map#.py` for `map2.py`."""
    phase_args: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """More arguments for `map`, `combine` or `reduce`, for a script that does several of them."""
    phase_env: dict[str, dict[str, str]] = Field(default_factory=dict)
    """More variables for each of those phases."""

    @classmethod
    def of(cls, stage: Stage, **changes: Any) -> "PlannedStage":
        """Copies a stage with some changes, and remembers which of its keys were set."""
        values: dict[str, Any] = vars(stage) | {"chain": None, "optional": ()} | changes
        return cls.model_construct(stage.model_fields_set | set(changes), **values)

    @property
    def source_names(self) -> list[str]:
        """The names by which later stages may read its output."""
        return [self.name, *filter(None, [self.stands_for])]


@dataclass(frozen=True)
class Plan:
    """The stages of one submission, in order."""

    stages: tuple[PlannedStage, ...]
    helpers: tuple[str, ...] = ()
    """The scripts that belong to the submission, though no stage runs them."""
    findings: tuple[Finding, ...] = ()
    """What planning found. If one of them blocks, the stages may be incomplete, and never run."""
    cpu_factor: float | None = None
    """For a student's own stages: how many times one script's time limit they may use in all."""

    @property
    def names(self) -> list[str]:
        return [stage.name for stage in self.stages]

    @property
    def is_students(self) -> bool:
        """Whether any stage comes from a student's own `pipeline.toml`."""
        return any(stage.is_students for stage in self.stages)

    @property
    def run_scripts(self) -> list[str]:
        """The student's scripts that stages run, whether or not they were handed in."""
        supplied = {script for stage in self.stages for script in stage.supplied_scripts}
        scripts = dict.fromkeys(script for stage in self.stages for script in stage.scripts)
        return [script for script in scripts if script not in supplied]

    @property
    def scripts(self) -> list[str]:
        """Every script that the submission needs, whether or not it was handed in."""
        return list(dict.fromkeys([*self.run_scripts, *self.helpers]))

    @property
    def made_files(self) -> list[str]:
        """The side files that its stages write or save."""
        return [name for stage in self.stages for name in stage.made_files]

    def mappers_of(self, number: int, dataset: Dataset | None) -> dict[str, str]:
        """Gives a stage's mapper for each input or earlier stage that it reads."""
        previous = self.stages[number - 1].source_names[-1] if number else None
        return mappers_by_source(self.stages[number], previous, dataset)

    def number_of(self, name: str) -> int | None:
        """Finds the stage that has this name or, if none has, the one that stands for it."""
        for names in (self.names, [stage.stands_for for stage in self.stages]):
            if name in names:
                return names.index(name)
        return None
