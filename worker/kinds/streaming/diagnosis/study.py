"""Reproduces a pipeline's failure on the local engine, and looks for its cause by experiment."""

import shutil
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from core.jobs.limits import MB
from core.results.report import Finding, Verdict
from core.text.display import decoded, printable
from sandbox.streaming.engine import Engine
from sandbox.streaming.job import ValueOrder
from sandbox.streaming.local.recorder import Recorder
from worker.grading.diagnosis.clock import BUDGET_SECONDS, Clock, OutOfTimeError
from worker.grading.diagnosis.failed_case import ENDS_THE_SEARCH, Explanation, FailedCase
from worker.grading.diagnosis.from_output import has_only_wrong_values
from worker.grading.execution import TRACED_BYTES, Execution
from worker.grading.judge import Judged, judge_in
from worker.kinds.streaming.built import plan_of
from worker.kinds.streaming.diagnosis.case import ReproducedCase
from worker.kinds.streaming.diagnosis.causes import SCRIPT_CAUSES, Causes
from worker.kinds.streaming.diagnosis.crashing_lines import lines_that_crash
from worker.kinds.streaming.diagnosis.experimenter import Experimenter, bounded_engine
from worker.kinds.streaming.pipeline import PipelineRun
from worker.kinds.streaming.pipeline_runner import PipelineRunner, pipeline_of
from worker.kinds.streaming.schedules import (
    Schedule,
    as_schedule,
    combined_variations,
    single_variations,
)

# Dozens of experiments on scripts that print more than this would hold up other students.
QUICK_BYTES = 4 * MB
QUICK_LINES = 600_000
LINE_WIDTH = 300


@dataclass(frozen=True)
class _Reproduced:
    case: ReproducedCase
    recorder: Recorder
    """It holds what the script that failed had read."""


def study_failure(
    failed: FailedCase, engine: Engine, causes: Causes = SCRIPT_CAUSES
) -> Explanation:
    """Explains a failure, or puts that off if a small example would tell as much."""
    if not _needs_only_an_example(failed):
        return _study_dataset(failed, engine, causes)

    def study_with_its_own_time(has_come_again: bool) -> Explanation:
        stages = plan_of(failed.execution).stages
        if has_come_again and not any(
            stage.combiner or stage.reducer_count > 1 for stage in stages
        ):
            return Explanation()  # no experiment on a large dataset applies
        return _study_dataset(replace(failed, clock=Clock.of(BUDGET_SECONDS)), engine, causes)

    return Explanation(put_off=study_with_its_own_time)


def _needs_only_an_example(failed: FailedCase) -> bool:
    """Whether running on the large dataset again could show nothing that an example does not."""
    execution, diff = failed.execution, failed.report.diff
    if execution.is_small or diff is None or failed.hint or failed.report.failure:
        return False
    if any(b"system" in source for source in execution.files.values()):
        return False  # only a run shows whether it calls `os.system`
    return has_only_wrong_values(diff, execution.problem.manifest.compare)


def _study_dataset(failed: FailedCase, engine: Engine, causes: Causes) -> Explanation:
    """Explains a failure as far as it can before time or scratch space runs out."""
    found = Explanation(failed.hint)
    failure = failed.report.failure
    if found.hint is None and failure and failed.report.verdict is not Verdict.WRONG_ANSWER:
        found.hint = causes.in_failure(failed.execution, failure)
    with suppress(*ENDS_THE_SEARCH):
        if failed.report.verdict is not Verdict.MEMORY_LIMIT:
            _experiment(failed, engine, causes, found)
        elif found.hint is None and failure:
            experimenter = Experimenter(
                failed.execution, failed.expected, engine, failed.clock, memo_folder=None
            )
            found.hint = causes.of_memory(experimenter, failure, failed.has_passed_on_less)
    return found


def study_example(
    failed: FailedCase, engine: Engine, causes: Causes = SCRIPT_CAUSES
) -> Finding | None:
    """Runs on a small example the experiments for which the whole dataset was too large."""
    reproduced = _reproduce(failed, engine)
    if reproduced is None:
        return failed.hint
    example = reproduced.case
    return causes.by_experiment(example) or _placed(failed.hint, example, failed.expected, causes)


def _experiment(failed: FailedCase, engine: Engine, causes: Causes, found: Explanation) -> None:
    """Fills in `found` step by step, so that it keeps what is known if time runs out."""
    reproduced = _reproduce(failed, engine)
    if reproduced is None:
        return
    case = reproduced.case
    # Before the experiments, which may use up the time.
    lines = _crashing_lines(failed, reproduced, engine)
    found.input_lines = tuple(printable(decoded(line[:LINE_WIDTH])) for line in lines)
    found.hint = found.hint or causes.by_experiment(case)
    if found.hint and found.hint.code == "loads-all-input":
        found.input_lines = ()  # any part of the file would do
    has_same_schedule = case.experimenter.schedule == as_schedule(failed.execution.schedule)
    if has_same_schedule and case.report.verdict is failed.report.verdict:
        found.hint = (
            found.hint
            or causes.by_symptom(case, failed.expected)
            or causes.in_crashing_lines(case, lines)
        )
        found.can_be_shrunk = True


def _reproduce(failed: FailedCase, engine: Engine) -> _Reproduced | None:
    """Runs under the execution's schedule or, if that passes, the first other one that fails."""
    for schedule in _schedules_to_try(failed.execution):
        scheduled = replace(failed.execution, schedule=schedule)
        judged, recorder = _run_traced(failed, scheduled, engine, TRACED_BYTES)
        if judged.passed:
            continue
        is_quick = scheduled.is_small and _prints_little(pipeline_of(judged))
        if is_quick and not _is_traced_whole(pipeline_of(judged)):
            judged, recorder = _run_traced(failed, scheduled, engine, 2 * QUICK_BYTES)
        memo_folder = failed.new_folder() if is_quick else None
        experimenter = Experimenter(scheduled, failed.expected, engine, failed.clock, memo_folder)
        return _Reproduced(ReproducedCase(experimenter, judged), recorder)
    return None


def _schedules_to_try(execution: Execution) -> list[Schedule]:
    plan = plan_of(execution)
    schedules = [as_schedule(execution.schedule)]
    for variation in (*single_variations(plan), *combined_variations(plan)):
        schedules.append(as_schedule(variation.schedule))
    schedules.append(Schedule(ValueOrder.AS_PRINTED))
    return list(dict.fromkeys(schedules))


def _run_traced(
    failed: FailedCase, execution: Execution, engine: Engine, traced_bytes: int
) -> tuple[Judged, Recorder]:
    """Runs with a trace and a recorder. Only the latest such run's files are kept."""
    failed.clock.check()
    folder = failed.folder / "run"
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "inputs").mkdir(parents=True)
    recorder = Recorder(folder / "inputs")
    local = bounded_engine(engine, execution)
    local.recorder = recorder
    traced = replace(execution, traced_bytes=traced_bytes)
    return judge_in(folder, traced, failed.expected, PipelineRunner(local)), recorder


def _crashing_lines(failed: FailedCase, reproduced: _Reproduced, engine: Engine) -> list[bytes]:
    """Finds the input lines of a student's crash, if it came again at the line that they saw."""
    shown = failed.report.failure
    again = reproduced.case.report.failure
    recorded = reproduced.recorder.earliest_failure()
    if not (shown and again and recorded) or not reproduced.case.source_of(recorded.program.script):
        return []
    if (again.script, again.line) != (shown.script, shown.line):
        return []
    with suppress(OutOfTimeError):
        return lines_that_crash(recorded, engine, failed.new_folder(), Clock.of(BUDGET_SECONDS / 3))
    return []


def _placed(
    hint: Finding | None, example: ReproducedCase, expected: Path, causes: Causes
) -> Finding | None:
    """Finds in a small example the script that a hint, or a crash, comes from.

    An example shows symptoms that the dataset does not, such as no output at all. So it may only
    say where the dataset's own symptom comes from, and never name a new one.
    """
    if hint is None and example.report.failure is None:
        return None
    found = causes.by_symptom(example, expected)
    wanted_code = hint.code if hint else "crash-caused-earlier"
    if found and found.file and found.code == wanted_code:
        return found
    return hint


def _prints_little(run: PipelineRun) -> bool:
    script_runs = run.script_runs
    return (
        sum(script_run.bytes_out for script_run in script_runs) <= QUICK_BYTES
        and sum(script_run.lines_in + script_run.lines_out for script_run in script_runs)
        <= QUICK_LINES
    )


def _is_traced_whole(run: PipelineRun) -> bool:
    return all(
        max(len(script_run.read), len(script_run.printed)) < TRACED_BYTES
        for script_run in run.script_runs
    )
