"""Makes the inputs and expected outputs that a problem does not give as files."""

import functools
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from pathlib import Path

from core.jobs.limits import Limits
from core.storage.blobs import digest_of_file
from core.uploads.mend import runnable
from problems.consistency import reference_lacks
from problems.criteria import Criterion, criteria_of, given_criteria
from problems.dataset import Dataset, Generator
from problems.errors import ProblemError
from problems.problem import REFERENCE, Problem
from sandbox.files.placing import place_file
from sandbox.jail.program import Ending, Program
from sandbox.jail.running import run_program
from sandbox.runtimes.packages.package import Package
from worker.grading.criteria.values import outcome_for, values_of
from worker.grading.data_files import DataFile, DataInput, input_size
from worker.grading.execution import SMALL, Execution
from worker.grading.file_cache import FileCache, hash_of
from worker.grading.flat_inputs import flattened
from worker.grading.given_inputs import given_inputs
from worker.grading.outcome import Outcome, Stop
from worker.grading.runner import Runner
from worker.grading.time_limits import least_seconds, scaled_seconds
from worker.languages.python.failures import explain_ending
from worker.libraries.jars import library_pins
from worker.packages.provided import packages_of

GRADER_VERSION = version("mapgrade")
_NO_EFFECT_ON_OUTPUT = {
    "title",
    "seed",
    "stop_at_first_failure",
    "vary_schedules",
    "validator",
    "rules",
    "limits",
    "compare",
    "dataset",
}
GENERATOR_LIMITS = Limits(memory_mb=2048, cpu_seconds=600, output_mb=8192)


@dataclass(frozen=True)
class DatasetFiles:
    """All that a dataset is graded with: its inputs by name, and the expected output."""

    inputs: Mapping[str, DataInput]
    expected: Path
    criteria: Mapping[str, Path] = field(default_factory=dict)
    """The expected values of each criterion, by its name."""
    cpu_seconds: float | None = None
    """The time limit that was scaled from the reference's time, if one was."""


DataSource = Callable[[Dataset], DatasetFiles]
"""Gives a dataset's files, wherever they come from."""


class ReferenceFailedError(ProblemError):
    """The reference solution crashed, or met a limit, while it was making an expected output."""

    def __init__(self, execution: Execution, stop: Stop) -> None:
        self.execution = execution
        self.stop = stop
        self.summary = f"{REFERENCE}/{stop.failure.place} failed on `{execution.dataset.name}`."
        super().__init__(f"{self.summary} {stop.failure.message}")


def reference_execution(
    problem: Problem, dataset: Dataset, inputs: Mapping[str, DataInput], runner: Runner
) -> Execution:
    """Builds the reference solution for a dataset.

    Supplied scripts count as the reference's own, so that their failures are shown in full.
    """
    whole = replace(problem, manifest=problem.manifest.with_nothing_supplied())
    built = runner.build(whole, whole.reference)
    if faults := [each for each in built.findings if each.blocks]:
        raise ProblemError(*(f"{REFERENCE}/{each.place}: {each.message}" for each in faults))
    return Execution(whole, built, dataset, inputs).with_datasets_limit()


class DatasetMaker:
    """A `DataSource` that keeps each file it makes under the hash of all that went into it."""

    def __init__(
        self, problem: Problem, runner: Runner, cache: Path, scales_limits: bool = False
    ) -> None:
        """With `scales_limits`, it also times the reference on each small dataset."""
        self._scales_limits = scales_limits
        self.problem = problem
        self._runner = runner
        self._sandbox = runner.sandbox
        self._cache = FileCache(cache)

    def __call__(self, dataset: Dataset) -> DatasetFiles:
        inputs = self.inputs(dataset)
        files = self.problem.files
        given = given_criteria(dataset)
        with ExitStack() as stack:
            # The reference runs at most once, and only for a file that the cache lacks.
            key = functools.cache(lambda: self._key_of_output(dataset, inputs))
            solved = functools.cache(lambda: self._solve(dataset, inputs, stack))

            def made(criterion: Criterion | None) -> Path:
                own_key = [*key(), criterion.name] if criterion else key()
                return self._cache.get(own_key, lambda target: _keep(solved(), criterion, target))

            expected = made(None) if dataset.expected is None else files[dataset.expected]
            criteria = {
                each.name: files[given[each.name]] if each.name in given else made(each)
                for each in criteria_of(self.problem.manifest)
            }
            seconds = self._scaled_limit(dataset, inputs, key, solved)
        return DatasetFiles(inputs, expected, criteria, seconds)

    def _scaled_limit(
        self,
        dataset: Dataset,
        inputs: Mapping[str, DataInput],
        key: Callable[[], list[object]],
        solved: Callable[[], Outcome],
    ) -> float | None:
        """Scales the time limit of a small dataset that sets none, if there is a reference."""
        manifest = self.problem.manifest
        least, most = least_seconds(manifest, self._runner), manifest.limits.cpu_seconds
        if not self._scales_limits or dataset.cpu_seconds or least >= most:
            return None
        if reference_lacks(self.problem) or input_size(inputs, SMALL) > SMALL:
            return None

        def measure(target: Path) -> None:
            target.write_text(str(max(each.cpu_seconds for each in solved().script_runs)))

        try:
            measured = self._cache.get([*key(), ("seconds",)], measure)
        except ProblemError:  # verifying says what is wrong with the reference
            return None
        return scaled_seconds(float(measured.read_text()), least, most)

    def inputs(self, dataset: Dataset) -> dict[str, DataInput]:
        """Gives a dataset's inputs, generating those that are not files of the problem."""
        files = given_inputs(self.problem, dataset)
        if generator := dataset.generator:
            for name in generator.inputs:
                files[name] = DataFile(self._generated(dataset, generator, name), f"{name}.txt")
        return files

    def _generated(self, dataset: Dataset, generator: Generator, name: str) -> Path:
        """Gives one generated input, running the generator unless the cache has it."""
        manifest = self.problem.manifest
        # Hashed, so that a visible dataset tells nothing of a hidden one's seed.
        seed = int(hash_of([manifest.seed, dataset.name])[:15], 16)
        source = runnable(self.problem.files[generator.script].read_bytes())
        python = self._sandbox.python(manifest.python)
        packages = packages_of(self.problem, python)
        args = (str(seed), name, *generator.args)
        program = Program("generator.py", {"generator.py": source}, args, packages=packages)

        def generate(target: Path) -> None:
            script_run = run_program(
                program,
                python,
                GENERATOR_LIMITS,
                self._sandbox.workspace,
                target,
                is_student_code=False,
            )
            if script_run.ending is not Ending.OK:
                reason = explain_ending(script_run, GENERATOR_LIMITS)
                raise ProblemError(f"{generator.script} failed for `{dataset.name}`. {reason}")

        return self._cache.get([source, python.version, *args, *_pins_of(packages)], generate)

    def _key_of_output(self, dataset: Dataset, inputs: Mapping[str, DataInput]) -> list[object]:
        """Lists all that the reference solution's output depends on."""
        manifest = self.problem.manifest
        files = self.problem.files
        used = [name for name in sorted(files) if name.startswith(f"{REFERENCE}/")]
        used += manifest.side_files_of(dataset).values()
        python = self._sandbox.python(manifest.python)
        return [
            GRADER_VERSION,
            manifest.model_dump_json(exclude=_NO_EFFECT_ON_OUTPUT),
            dataset,
            used,
            python.version,
            *_pins_of(packages_of(self.problem, python)),
            *library_pins(self.problem),
            *(self._identity(files[name]) for name in used),
            *((file.name, self._identity(file.path)) for file in flattened(inputs).values()),
        ]

    def _solve(
        self, dataset: Dataset, inputs: Mapping[str, DataInput], stack: ExitStack
    ) -> Outcome:
        """Runs the reference solution to its end, in a folder that lasts as long as `stack`."""
        # Not on the graded runs' own engine, so that it is the same whichever engine asks first.
        runner = self._runner.for_extra_runs()
        execution = reference_execution(self.problem, dataset, inputs, runner)
        outcome = runner.run(execution, stack.enter_context(self._sandbox.workspace.folder()))
        if isinstance(outcome.result, Stop):
            raise ReferenceFailedError(execution, outcome.result)
        return outcome

    def _identity(self, path: Path) -> str:
        """Names a file by its content. One from the cache is already named by what made it."""
        return path.name if path.parent == self._cache.folder else digest_of_file(path)


def _keep(solved: Outcome, criterion: Criterion | None, target: Path) -> None:
    """Puts the reference's values for a criterion, or else its output, at `target`."""
    if criterion is None:
        assert solved.output
        place_file(solved.output, target)
        return
    outcome = outcome_for(criterion, solved)
    if outcome is None:
        raise ProblemError(
            f"{REFERENCE} has no stage named `{criterion.stage}`, which `{criterion.name}` grades."
        )
    values = values_of(criterion, outcome, target)
    if values != target:
        place_file(values, target)


def _pins_of(packages: Iterable[Package]) -> list[str]:
    return [each.pin for each in packages]
