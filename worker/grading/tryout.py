"""Runs a student's code once, on input of their own.

Nothing here opens a hidden dataset or an expected output, or asks the reference solution, a
checker or a validator. So a tryout shows what the code does, and never what it should do.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from core.jobs.limits import MB
from core.results.details import MAX_LINES, Lines
from core.results.report import Verdict
from core.results.tryout import TryoutAnswer
from core.text.display import decoded, printable
from problems.dataset import Dataset
from problems.problem import Problem
from problems.stored import input_of
from sandbox.errors import TooMuchOutputError
from worker.grading.data_files import DataInput
from worker.grading.diagnosis.investigation import crash_hint
from worker.grading.execution import TRACED_BYTES, Execution
from worker.grading.flat_inputs import flattened, with_lines
from worker.grading.grade import check
from worker.grading.judge import stopped_report
from worker.grading.notebook_places import with_cell
from worker.grading.outcome import Outcome, Stop
from worker.grading.runner import Runner
from worker.languages.language import Files

OUTPUT_MB = 4
"""The most that one script may print."""
JOB_OUTPUT_BYTES = 32 * MB
SHOWN_WIDTH = 1000


def try_out(
    problem: Problem,
    files: Files,
    runner: Runner,
    dataset: Dataset,
    inputs: Mapping[str, DataInput],
    typed: Mapping[str, bytes],
) -> TryoutAnswer:
    """Checks and runs the files on a visible dataset, with `typed` in place of its `inputs`."""
    assert dataset.visible
    built = runner.build(problem, files)
    checked = check(problem, built, runner)
    if checked.verdict is Verdict.REJECTED:
        return TryoutAnswer(findings=checked.findings, stopped=Verdict.REJECTED)
    answer = TryoutAnswer(stopped=Verdict.OUTPUT_LIMIT)
    workspace = runner.sandbox.workspace
    with workspace.folder() as data, workspace.folder() as folder, suppress(TooMuchOutputError):
        execution = Execution(
            _with_short_limits(problem, runner), built, dataset, _with_typed(inputs, typed, data)
        )
        quick = runner.for_extra_runs(output_limit=JOB_OUTPUT_BYTES)
        outcome = quick.run(replace(execution, traced_bytes=TRACED_BYTES), folder)
        answer = _answer(execution, outcome, runner)
    return answer.model_copy(update={"findings": (*checked.findings, *answer.findings)})


def _with_short_limits(problem: Problem, runner: Runner) -> Problem:
    limits = problem.manifest.limits
    short = {
        "cpu_seconds": min(limits.cpu_seconds, runner.sample_cpu_seconds),
        "output_mb": min(limits.output_mb, OUTPUT_MB),
    }
    return problem.with_settings(limits=limits.model_copy(update=short))


def _with_typed(
    inputs: Mapping[str, DataInput], typed: Mapping[str, bytes], folder: Path
) -> dict[str, DataInput]:
    """Replaces each input that has typed lines. A folder then holds only the files with some."""
    names = set(map(input_of, typed))
    replaced = {name: each for name, each in inputs.items() if name in names}
    paths = {}
    for number, key in enumerate(flattened(replaced)):
        paths[key] = folder / str(number)
        paths[key].write_bytes(typed.get(key, b""))
    return {**inputs, **with_lines(replaced, paths)}


def _answer(execution: Execution, outcome: Outcome, runner: Runner) -> TryoutAnswer:
    result = outcome.result
    if not isinstance(result, Stop):
        return TryoutAnswer(output=_first_lines(result.path), flow=outcome.data_flow())
    # `problem_fault` is left out, since it may quote an instructor's script.
    hint = crash_hint(execution, stopped_report(execution.dataset, result), runner)
    return TryoutAnswer(
        findings=(with_cell(hint, execution.files),) if hint else (),
        stopped=result.verdict,
        failure=result.failure,
        flow=outcome.data_flow(),
    )


def _first_lines(output: Path) -> Lines:
    first = []
    count = 0
    with output.open("rb") as file:
        for count, line in enumerate(file, 1):
            if count <= MAX_LINES:
                row = line.removesuffix(b"\n")
                cut = "…" if len(row) > SHOWN_WIDTH else ""
                first.append(printable(decoded(row[:SHOWN_WIDTH])) + cut)
    return Lines(count=count, first=tuple(first))
