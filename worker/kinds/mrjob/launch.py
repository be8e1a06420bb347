"""The command line with which a job's script is started for one dataset."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

from problems.kinds.mrjob.manifest import MrjobManifest
from problems.kinds.values import DatasetWithValues
from worker.grading.execution import Execution

_OUTPUT = "/tmp/output"


@dataclass(frozen=True)
class Launch:
    """A script's arguments, and the inputs that those name."""

    args: tuple[str, ...]
    paths: Mapping[str, str]
    """What the arguments call each input."""
    unnamed: tuple[str, ...]
    """The inputs that follow the problem's arguments. Only mappers are given their lines."""
    files: Mapping[str, bytes | Path]
    """The other inputs, which are in every working folder, since they may be file arguments."""

    def inputs_among(self, paths: Collection[str]) -> list[str]:
        """Names the inputs that a job reads. If it has paths of its own, it gets the usual ones."""
        names = [name for name, path in self.paths.items() if path in paths]
        if names and not self.has_other(paths):
            return names
        return list(dict.fromkeys([*self.unnamed, *names]) or self.paths)

    def has_other(self, paths: Collection[str]) -> bool:
        """Whether any of these paths is not an input's."""
        return not set(paths) <= {*self.paths.values(), "-"}


def manifest_of(execution: Execution) -> MrjobManifest:
    assert isinstance(execution.problem.manifest, MrjobManifest)
    return execution.problem.manifest


def launch_of(execution: Execution) -> Launch:
    """Fills in the problem's arguments. An input that the execution lacks is an empty file."""
    program = manifest_of(execution).program
    dataset = execution.dataset
    assert isinstance(dataset, DatasetWithValues)
    unnamed = program.unnamed(dataset.input_names)
    paths = {name: f"/input/{name}" for name in dataset.input_names}
    files: dict[str, bytes | Path] = {}
    uses = Counter(each.name for each in execution.inputs.values())
    # A package of the job's may have an input's name, and both lie in the working folder.
    uses.update({path.partition("/")[0] for path in execution.files})
    for name in dataset.input_names:
        if name in unnamed:
            continue
        if given := execution.inputs.get(name):
            folder = f"{name}-files/" if uses[given.name] > 1 else ""
            paths[name] = folder + given.name
            files |= {folder + file: path for file, path in given.paths_by_name().items()}
        else:
            paths[name] = f"{name}.txt"
            files[paths[name]] = b""
    args = (*program.command(dataset, paths, _OUTPUT).args, *(paths[name] for name in unnamed))
    return Launch(args, paths, tuple(unnamed), files)
