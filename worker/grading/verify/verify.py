"""The steps of verifying a problem. Each is run, whatever the others find."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from core.results.verification import Remark
from core.text.display import listed
from problems.consistency import reference_lacks
from problems.criteria import criteria_of
from problems.dataset import Dataset
from problems.emptiness import EMPTY_STATEMENT, empty_input, is_blank
from problems.errors import ProblemError
from problems.pictures import picture_remarks
from problems.problem import REFERENCE, STATEMENT, Problem, Solution
from worker.grading.compare.inexact_faults import inexact_faults
from worker.grading.compare.rows import rows_of
from worker.grading.datasets import (
    DatasetFiles,
    DataSource,
    ReferenceFailedError,
    reference_execution,
)
from worker.grading.execution import Execution
from worker.grading.grade import check, grade
from worker.grading.judge import judge
from worker.grading.outcome import Outcome, Output
from worker.grading.runner import Runner
from worker.grading.validator import why_invalid
from worker.grading.verify.criteria import criteria_faults, empty_criteria_faults
from worker.grading.verify.explain import (
    explain_disagreement,
    explain_failure,
    explain_misfiled,
    explain_unsolved,
)
from worker.grading.verify.headroom import headroom_faults
from worker.grading.verify.luck import luck_faults
from worker.grading.verify.modules import allowed_modules, missing_module_faults
from worker.grading.verify.notes import setting_notes


@dataclass(frozen=True)
class VerificationStep:
    """One thing that is verified, under the title that an instructor sees."""

    title: str
    find: Callable[[], Iterable[Remark]]

    def examine(self) -> list[Remark]:
        """Runs the step, and gives its faults and its notes."""
        remarks: list[Remark] = []
        try:
            remarks.extend(self.find())
        except ReferenceFailedError as error:  # the dataset's own step has the details
            remarks.append(Remark(message=error.summary))
        except ProblemError as error:
            remarks += _faults(error.faults)
        return remarks

    def run(self) -> list[str]:
        """Runs the step, and gives its faults in words, for a caller that shows no diff."""
        faults = [remark for remark in self.examine() if remark.is_fault]
        return [" ".join([fault.message, *fault.advice]) for fault in faults]


def verification_steps(
    problem: Problem, runner: Runner, data: DataSource
) -> list[VerificationStep]:
    """Lists the steps that prove a problem sound. None has run yet."""
    manifest = problem.manifest
    if faults_by_title := manifest.publishing_faults():
        # Every other step would blame a solution for what these faults cause.
        return [
            VerificationStep(title, partial(_faults, faults))
            for title, faults in faults_by_title.items()
        ]
    steps = [
        VerificationStep(
            "The reference solution follows the rules", partial(_rules, problem, runner)
        )
    ]
    if allowed_modules(manifest):
        find = partial(missing_module_faults, problem, runner.sandbox)
        steps.append(VerificationStep("Scripts have every module that the rules allow", find))
    if not reference_lacks(problem):
        for dataset in manifest.dataset:
            title = f"The reference solution passes {dataset.name} reliably, well within the limits"
            steps.append(VerificationStep(title, partial(_dataset, problem, dataset, runner, data)))
        steps += _criteria_steps(problem, runner, data)
        if manifest.compare.inexact:
            steps.append(
                VerificationStep(
                    "The inexact fields hold numbers", partial(_inexact, problem, data)
                )
            )
    for solution in problem.solutions():
        if solution.folder != REFERENCE:
            title = f"{solution.folder.removeprefix('solutions/')} gets its verdict"
            steps.append(
                VerificationStep(title, partial(_solution, problem, solution, runner, data))
            )
    if any(setting_notes(manifest)):
        steps.append(VerificationStep("Notes on the settings", partial(setting_notes, manifest)))
    if notes := _statement_notes(problem):
        steps.append(VerificationStep("Notes on the statement", lambda: notes))
    return steps


def _statement_notes(problem: Problem) -> list[Remark]:
    if STATEMENT in problem.files and not problem.statement.strip():
        return [Remark(severity="note", message=EMPTY_STATEMENT)]
    return list(picture_remarks(problem))


def _criteria_steps(problem: Problem, runner: Runner, data: DataSource) -> list[VerificationStep]:
    if not criteria_of(problem.manifest):
        return []
    steps = [
        VerificationStep(
            f"The reference solution meets the criteria on {dataset.name} reliably",
            partial(criteria_faults, problem, dataset, runner, data),
        )
        for dataset in problem.manifest.dataset
    ]
    find = partial(empty_criteria_faults, problem, data)
    return [*steps, VerificationStep("Every criterion expects something", find)]


def _faults(messages: Iterable[str]) -> list[Remark]:
    return [Remark(message=message) for message in messages]


def _rules(problem: Problem, runner: Runner) -> list[Remark]:
    if lacking := reference_lacks(problem):
        message = f"{REFERENCE}/: add {listed(lacking)}. Without a solution nothing can be proved."
        return [Remark(message=message)]
    findings = check(problem, runner.build(problem, problem.reference), runner).findings
    return _faults(f"{REFERENCE}/{each.place}: {each.message}" for each in findings if each.blocks)


def _inexact(problem: Problem, data: DataSource) -> list[Remark]:
    expected = [data(dataset).expected for dataset in problem.manifest.dataset]
    return _faults(inexact_faults(problem.manifest.compare, expected))


def _dataset(
    problem: Problem, dataset: Dataset, runner: Runner, data: DataSource
) -> Iterator[Remark]:
    """Verifies one dataset: the input is valid, and the reference right, frugal and reliable."""
    try:
        files = data(dataset)
    except ReferenceFailedError as error:
        yield from _invalid_input(error.execution, runner)
        yield explain_unsolved(error, runner)
        return
    yield from _empty_inputs(dataset, files)
    execution = reference_execution(problem, dataset, files.inputs, runner)
    execution = replace(execution, expected_values=files.criteria)  # for a checker to read
    yield from _invalid_input(execution, runner)
    judged = judge(execution, files.expected, runner)
    if failure := judged.report.failure:
        message = f"{REFERENCE}/{failure.place} failed on `{dataset.name}`."
        yield explain_failure(message, execution, files.expected, judged.report, runner)
        return
    yield from _order_by_chance(execution, judged.outcome)
    tight = headroom_faults(judged.outcome, execution.problem.manifest.limits, dataset)
    yield from _faults(f"{dataset.name}: {each}" for each in tight)
    # Measured against its own output, a tie shows whichever way the expected file rounded it.
    with runner.sandbox.workspace.folder() as folder:
        own = files.expected if judged.passed else _own_output(execution, runner, folder)
        by_chance = []
        if judged.passed or judged.report.diff:
            by_chance = list(luck_faults(execution, own, runner))
    yield from by_chance
    if not judged.passed and (dataset.expected or not by_chance):
        yield explain_disagreement(execution, files.expected, judged.report, runner)
    elif _expects_nothing([dataset, *problem.manifest.dataset], data):
        message = "Every expected output is empty, so a script that does nothing passes."
        yield Remark(message=message, advice=("Add data.",))


def _empty_inputs(dataset: Dataset, files: DatasetFiles) -> Iterator[Remark]:
    """Notes each input without a row. Only here is that known of a generated one."""
    for name, data in files.inputs.items():
        if all(is_blank(file.path, file.name) for file in data.files):
            yield Remark(severity="note", message=empty_input(dataset, name))


def _order_by_chance(execution: Execution, outcome: Outcome) -> Iterator[Remark]:
    """Finds that an answer in one part file would be held to the order of the reference's parts."""
    manifest = execution.problem.manifest
    parts = outcome.result.parts if isinstance(outcome.result, Output) else ()
    is_compared = manifest.compare.checker is None
    if is_compared and manifest.row_order_in(len(parts)) != manifest.row_order_in(1):
        yield Remark(
            severity="note",
            message=(
                f"{execution.dataset.name}: the reference has several reducers, so a right answer "
                "with one reducer would fail for the order of its rows."
            ),
            advice=('Set `compare.order` to "any", or to "exact" if the order matters.',),
        )


def _expects_nothing(datasets: Iterable[Dataset], data: DataSource) -> bool:
    """Whether every expected output is empty. It makes no dataset after one that has rows."""
    return not any(any(rows_of(data(each).expected)) for each in datasets)


def _invalid_input(execution: Execution, runner: Runner) -> Iterator[Remark]:
    if reason := why_invalid(execution, runner.sandbox):
        message = f"{execution.dataset.name}: the validator refuses this input: {reason}."
        yield Remark(message=message, advice=("Correct one of them.",))


def _own_output(execution: Execution, runner: Runner, folder: Path) -> Path:
    output = runner.run(execution, folder).output
    if output is None:
        raise ProblemError(f"{execution.dataset.name}: {REFERENCE} fails only sometimes. Mend it.")
    return output


def _solution(
    problem: Problem, solution: Solution, runner: Runner, data: DataSource
) -> Iterator[Remark]:
    report = grade(problem, solution.scripts, runner, data)
    if report.verdict is not solution.verdict:
        yield explain_misfiled(problem, solution, report, runner, data)
