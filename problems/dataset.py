"""The keys of a `[[dataset]]` that every kind of job has."""

from typing import Annotated, Any

from pydantic import Field

from core.base import Frozen
from problems.description import Note
from problems.key_types import Distance, Name, PublicKeys, SideFiles, Words

SOLE_INPUT = "input"


class Generator(Frozen):
    """A script that prints a dataset's inputs. It runs for each as `script SEED INPUT ARGS...`."""

    script: str
    args: Words = ()
    inputs: tuple[Name, ...] = Field(default=(SOLE_INPUT,), min_length=1, max_length=20)


class Dataset(Frozen):
    """Inputs that a submission runs on, and the output that is expected of it."""

    name: Name
    visible: bool = False
    points: Distance = 1
    input: str | Annotated[dict[Name, str], Field(max_length=20)] | None = None
    generator: Generator | None = None
    expected: str | None = None
    side_files: SideFiles = ()
    # Not in its `repr`, by which the expected output is cached.
    cpu_seconds: float | None = Field(default=None, ge=0.1, le=3600, repr=False)

    @classmethod
    def public_keys(cls) -> PublicKeys:
        """Lists what a student's copy keeps of a visible dataset, beside its files."""
        return dict.fromkeys(("name", "visible", "points", "cpu_seconds"), True)

    @property
    def given_inputs(self) -> dict[str, str]:
        """The path of each input that is a file or a folder of the problem, by the input's name."""
        if isinstance(self.input, str):
            return {SOLE_INPUT: self.input}
        return self.input or {}

    @property
    def input_names(self) -> list[str]:
        generated = self.generator.inputs if self.generator else ()
        return [*self.given_inputs, *generated]

    @property
    def arguments(self) -> object:
        """What the program is told for this dataset, which tells two with the same files apart."""
        return None

    def describe_settings(self) -> list[Note]:
        """Words the keys that its kind adds, for students. Only a visible dataset is asked."""
        return []

    @property
    def own_settings(self) -> dict[str, Any]:
        """The values of the keys that its kind adds."""
        return self.model_dump(exclude=set(Dataset.model_fields))
