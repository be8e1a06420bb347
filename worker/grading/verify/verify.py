"""The steps of verifying a problem. Each is run, whatever the others find."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from core.results.verification import Remark
from core.text.display import listed
from problems.consistency import reference_lacks
from problems.key_field_faults import key_field_faults
from problems.manifest import Dataset
from problems.problem import REFERENCE, Problem, ProblemError, Solution
from sandbox.engine import Engine
from worker.grading.compare.inexact_faults import inexact_faults
from worker.grading.compare.rows import rows_of
from worker.grading.datasets import DataSource, ReferenceFailedError, reference_trial
from worker.grading.grade import grade
from worker.grading.judge import judge
from worker.grading.validator import why_invalid
from worker.grading.verify.explain import (
    explain_disagreement,
    explain_failure,
    explain_misfiled,
    explain_unsolved,
)
from worker.grading.verify.headroom import headroom_faults
from worker.grading.verify.luck import luck_faults
from worker.grading.verify.notes import setting_notes
from worker.kinds.streaming.pipeline import Trial, run_pipeline
from worker.languages.python.checks.scripts import check_scripts


@dataclass(frozen=True)
class Step:
    title: str
    find: Callable[[], Iterable[Remark]]

    def examine(self) -> list[Remark]:
        """Its faults and its notes."""
        remarks: list[Remark] = []
        try:
            remarks.extend(self.find())
        except ReferenceFailedError as error:  # the dataset's own step has the details
            remarks.append(Remark(message=error.summary))
        except ProblemError as error:
            remarks += _faults(error.faults)
        return remarks

    def run(self) -> list[str]:
        """Its faults in words, for a caller that shows no diff."""
        faults = [remark for remark in self.examine() if remark.is_fault]
        return [" ".join([fault.message, *fault.advice]) for fault in faults]


def verification_steps(problem: Problem, engine: Engine, data: DataSource) -> list[Step]:
    manifest = problem.manifest
    if key_faults := list(key_field_faults(manifest)):
        # Every other step would blame a solution for the rows that this puts out of order.
        return [
            Step("Sorting and partitioning use fields of the key", partial(_faults, key_faults))
        ]
    steps = [Step("The reference solution follows the rules", partial(_rules, problem, engine))]
    if not reference_lacks(problem):
        steps += [
            Step(
                f"On {dataset.name} it is right, has headroom and needs no luck",
                partial(_dataset, problem, dataset, engine, data),
            )
            for dataset in manifest.dataset
        ]
        if manifest.compare.inexact:
            steps.append(Step("The inexact fields hold numbers", partial(_inexact, problem, data)))
    steps += [
        Step(
            f"{solution.folder.removeprefix('solutions/')} gets its verdict",
            partial(_solution, problem, solution, engine, data),
        )
        for solution in problem.solutions()
        if solution.folder != REFERENCE
    ]
    if any(setting_notes(manifest)):
        steps.append(Step("What students will meet", partial(setting_notes, manifest)))
    return steps


def _faults(messages: Iterable[str]) -> list[Remark]:
    return [Remark(message=message) for message in messages]


def _rules(problem: Problem, engine: Engine) -> list[Remark]:
    if lacking := reference_lacks(problem):
        message = f"{REFERENCE}/: add {listed(lacking)}. Without a solution nothing can be proved."
        return [Remark(message=message)]
    findings = check_scripts(problem.reference, problem.manifest, engine).findings
    return _faults(f"{REFERENCE}/{each.place}: {each.message}" for each in findings if each.blocks)


def _inexact(problem: Problem, data: DataSource) -> list[Remark]:
    expected = [data(dataset).expected for dataset in problem.manifest.dataset]
    return _faults(inexact_faults(problem.manifest.compare, expected))


def _dataset(
    problem: Problem, dataset: Dataset, engine: Engine, data: DataSource
) -> Iterator[Remark]:
    try:
        files = data(dataset)
    except ReferenceFailedError as error:
        yield from _invalid_input(error.trial, engine)
        yield explain_unsolved(error, engine)
        return
    trial = reference_trial(problem, dataset, files.inputs)
    yield from _invalid_input(trial, engine)
    judged = judge(trial, files.expected, engine)
    if failure := judged.report.failure:
        message = f"{REFERENCE}/{failure.place} failed on `{dataset.name}`."
        yield explain_failure(message, trial, files.expected, judged.report, engine)
        return
    tight = headroom_faults(judged.run, problem.manifest.limits)
    yield from _faults(f"{dataset.name}: {each}" for each in tight)
    # Measured against its own output, a tie shows whichever way the expected file rounded it.
    with engine.workspace.folder() as folder:
        own = files.expected if judged.passed else _own_output(trial, engine, folder)
        lucky = list(luck_faults(trial, own, engine)) if judged.passed or judged.report.diff else []
    yield from lucky
    if not judged.passed and (dataset.expected or not lucky):
        yield explain_disagreement(trial, files.expected, judged.report, engine)
    elif not any(
        any(rows_of(data(each).expected)) for each in (dataset, *problem.manifest.dataset)
    ):
        message = "Every expected output is empty, so a script that does nothing passes."
        yield Remark(message=message, advice=("Add data.",))


def _invalid_input(trial: Trial, engine: Engine) -> Iterator[Remark]:
    if reason := why_invalid(trial, engine):
        message = f"{trial.dataset.name}: the validator refuses this input: {reason}."
        yield Remark(message=message, advice=("Correct one of them.",))


def _own_output(trial: Trial, engine: Engine, folder: Path) -> Path:
    output = run_pipeline(trial, engine, folder).output
    if output is None:
        raise ProblemError(f"{trial.dataset.name}: {REFERENCE} fails only sometimes. Mend it.")
    return output


def _solution(
    problem: Problem, solution: Solution, engine: Engine, data: DataSource
) -> Iterator[Remark]:
    report = grade(problem, solution.scripts, engine, data)
    if report.verdict is not solution.verdict:
        yield explain_misfiled(problem, solution, report, engine, data)
