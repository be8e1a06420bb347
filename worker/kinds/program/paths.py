"""Where a whole program finds its inputs, and where it leaves its answer."""

import posixpath
from pathlib import Path

from core.text.display import one_row
from problems.kinds.program import Command, Program
from problems.kinds.values import DatasetWithValues
from sandbox.program_jail.limits import MOST_SCRATCH_BYTES
from sandbox.program_jail.setup import HOME
from worker.grading.execution import Execution

INPUTS = "/data"
OUTPUT = f"{HOME}/output"
LONGEST_NAME = 80
LARGEST_MEASURED = MOST_SCRATCH_BYTES // 4
"""The scratch space grows with the input only up to this size."""


def dataset_of(execution: Execution) -> DatasetWithValues:
    assert isinstance(execution.dataset, DatasetWithValues)
    return execution.dataset


def input_paths(execution: Execution) -> dict[str, str]:
    """Gives the path in the jail of each input, by the input's name."""
    return {name: f"{INPUTS}/{name}/{each.name}" for name, each in execution.inputs.items()}


def input_files(execution: Execution) -> dict[str, Path]:
    """Gives where each input file and side file is stored, by its path in the jail."""
    side_files = execution.problem.side_files_of(execution.dataset)
    return {f"{HOME}/{name}": path for name, path in side_files.items()} | {
        f"{INPUTS}/{input_name}/{name}": path
        for input_name, each in execution.inputs.items()
        for name, path in each.paths_by_name().items()
    }


def command_for(program: Program, execution: Execution) -> Command:
    """Gives the program's arguments and the place of its answer, as paths in the jail."""
    command = program.command(dataset_of(execution), input_paths(execution), OUTPUT)
    if command.answer is None:
        return command
    return Command(command.args, posixpath.normpath(posixpath.join(HOME, command.answer)))


def shown_path(path: str) -> str:
    """Shortens a path in the jail to what the student knows it by."""
    if path.startswith(f"{INPUTS}/") and path.count("/") > 2:
        path = path.split("/", 3)[3]
    return one_row(path.removeprefix(f"{HOME}/")[-LONGEST_NAME:])
