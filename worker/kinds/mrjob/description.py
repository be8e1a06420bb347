"""What a script says of the job that it launches. It comes from a jail, so all of it is a claim."""

from typing import Literal

from pydantic import ValidationError

from core.base import Frozen
from worker.kinds.mrjob.jailed.contract import DESCRIPTION_PREFIX


class Step(Frozen):
    """One step, with the settings of the job and of the command line merged into its own."""

    type: str
    phases: tuple[Literal["mapper", "combiner", "reducer"], ...]
    commands: tuple[str, ...]
    """Its keywords that run a shell command, such as `mapper_cmd`."""
    is_raw: bool
    """Whether it has a `mapper_raw`."""
    jobconf: dict[str, str]
    """By the names that Hadoop has today."""
    aliases: dict[str, str]
    """Today's name for each name, old or new, of those settings."""


class Job(Frozen):
    """All that mrjob would tell a runner."""

    steps: tuple[Step, ...]
    partitioner: str | None
    input_format: str | None
    output_format: str | None
    inputs: tuple[str, ...]
    args: tuple[str, ...]
    """Its passthrough and file arguments, as its tasks get them."""
    variables: dict[str, str]
    links: dict[str, str]
    """Where each of the files that it uploads lies, by its name for a task."""
    missing_files: tuple[str, ...]
    needs: tuple[str, ...]
    """Its settings that only a real cluster could act on."""
    unused_methods: tuple[tuple[str, int], ...]
    """The name and line of each method in the script that yields, and is never called."""


class Description(Frozen):
    """What a script did when it was started."""

    job: Job | None = None
    launches_again: bool = False
    reads_output: bool = False


def read_description(printed: bytes) -> Description | None:
    """Takes the last description that a script printed. None if there is none, or it is unsound."""
    _, found, rest = printed.rpartition(b"\n" + DESCRIPTION_PREFIX.encode())
    try:
        return Description.model_validate_json(rest.partition(b"\n")[0]) if found else None
    except ValidationError:
        return None
