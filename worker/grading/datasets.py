"""Makes the inputs and expected outputs that a problem does not give as files."""

import gzip
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path, PurePosixPath

from core.jobs.limits import MB, Limits
from core.uploads.mend import runnable
from problems.manifest import Dataset, Generator
from problems.problem import REFERENCE, Problem, ProblemError
from sandbox.engine import Engine
from sandbox.job import Ending, Program
from sandbox.job_folder import place_file
from sandbox.local.engine import LocalEngine
from sandbox.single import run_program
from worker.grading.file_cache import FileCache, content_hash, hash_of
from worker.kinds.streaming.failures import describe_failure, explain_ending
from worker.kinds.streaming.pipeline import DataFile, PipelineRun, Trial, run_pipeline

GRADER_VERSION = version("mapgrade")
_SHAPES_OUTPUT = {"python", "stage", "helpers", "side_files"}
GENERATOR_LIMITS = Limits(memory_mb=2048, cpu_seconds=600, output_mb=8192)


@dataclass(frozen=True)
class DatasetFiles:
    inputs: Mapping[str, DataFile]
    expected: Path


DataSource = Callable[[Dataset], DatasetFiles]


class ReferenceFailedError(ProblemError):
    """The reference solution crashed, or met a limit, while it was making an expected output."""

    def __init__(self, trial: Trial, run: PipelineRun) -> None:
        self.trial = trial
        self.verdict, self.failure = describe_failure(trial, run)
        self.summary = f"{REFERENCE}/{self.failure.place} failed on `{trial.dataset.name}`."
        super().__init__(f"{self.summary} {self.failure.message}")


def reference_trial(problem: Problem, dataset: Dataset, inputs: Mapping[str, DataFile]) -> Trial:
    """Supplied scripts count as the reference's own, so that their failures are shown in full."""
    stages = tuple(stage.model_copy(update={"supplied": False}) for stage in problem.manifest.stage)
    whole = replace(problem, manifest=problem.manifest.model_copy(update={"stage": stages}))
    return Trial(whole, whole.reference, dataset, inputs)


class DatasetMaker:
    """A `DataSource` that keeps each file it makes under the hash of all that went into it."""

    def __init__(self, problem: Problem, engine: Engine, cache: Path) -> None:
        self.problem, self.engine, self._cache = problem, engine, FileCache(cache)

    def __call__(self, dataset: Dataset) -> DatasetFiles:
        inputs = self.inputs(dataset)
        if dataset.expected is not None:
            return DatasetFiles(inputs, self.problem.files[dataset.expected])
        manifest, files = self.problem.manifest, self.problem.files
        used = [name for name in sorted(files) if name.startswith(f"{REFERENCE}/")]
        used += manifest.side_files_of(dataset).values()
        key = [GRADER_VERSION, manifest.model_dump_json(include=_SHAPES_OUTPUT), dataset, used]
        key += [self.engine.python(manifest.python).version]
        key += [self._identity(files[name]) for name in used]
        key += [self._identity(file.path) for file in inputs.values()]
        expected = self._cache.get(key, lambda target: self._solve(dataset, inputs, target))
        return DatasetFiles(inputs, expected)

    def inputs(self, dataset: Dataset) -> dict[str, DataFile]:
        files = {
            name: DataFile(self.problem.files[path], PurePosixPath(path).name)
            for name, path in dataset.given_inputs.items()
        }
        for path in dataset.given_inputs.values():
            if path.endswith(".gz") and not _unpacks(self.problem.files[path]):
                raise ProblemError(
                    f"{dataset.name}: `{path}` is damaged or cut short. Pack it again."
                )
        if generator := dataset.generator:
            for name in generator.inputs:
                files[name] = DataFile(self._generated(dataset, generator, name), f"{name}.txt")
        return files

    def _generated(self, dataset: Dataset, generator: Generator, name: str) -> Path:
        manifest = self.problem.manifest
        # Hashed, so that a visible dataset tells nothing of a hidden one's seed.
        seed = int(hash_of([manifest.seed, dataset.name])[:15], 16)
        source = runnable(self.problem.files[generator.script].read_bytes())
        program = Program(
            "generator.py", {"generator.py": source}, (str(seed), name, *generator.args)
        )
        python = self.engine.python(manifest.python)

        def generate(target: Path) -> None:
            task = run_program(program, python, GENERATOR_LIMITS, self.engine.workspace, target)
            if task.ending is not Ending.OK:
                reason = explain_ending(task, GENERATOR_LIMITS)
                raise ProblemError(f"{generator.script} failed for `{dataset.name}`. {reason}")

        return self._cache.get([source, python.version, *program.args], generate)

    def _solve(self, dataset: Dataset, inputs: Mapping[str, DataFile], target: Path) -> None:
        trial = reference_trial(self.problem, dataset, inputs)
        with self.engine.workspace.folder() as folder:
            # Always on the local engine, so that it is the same whichever engine asks first.
            run = run_pipeline(trial, LocalEngine.beside(self.engine), folder)
            if run.output is None:
                raise ReferenceFailedError(trial, run)
            place_file(run.output, target)

    def _identity(self, path: Path) -> str:
        return path.name if path.parent == self._cache.folder else content_hash(path)


def _unpacks(path: Path) -> bool:
    try:
        with gzip.open(path) as file:
            while file.read(MB):
                pass
    except (gzip.BadGzipFile, EOFError, zlib.error):
        return False
    return True
