"""Tells the failures that are a student's verdict from those after which a run is tried again."""

from pathlib import Path

from core.results.report import Verdict
from sandbox.errors import KilledError
from worker.grading.execution import Execution
from worker.grading.outcome import Outcome, Stop
from worker.grading.runner import Runner


class NeedsLargeLaneError(Exception):
    """The run has a large dataset next, or a slow script. It must hold up no sample."""


def run_with_retry_rules(execution: Execution, runner: Runner, folder: Path) -> Outcome:
    """Runs the job, and raises in place of a failure that `execution.retries` names."""
    rules = execution.retries
    has_less_time = False
    if rules.cpu_seconds and rules.cpu_seconds < execution.problem.manifest.limits.cpu_seconds:
        has_less_time = True
        execution = execution.with_cpu_seconds(rules.cpu_seconds)
    outcome = runner.run(execution, folder)
    if isinstance(outcome.result, Stop):
        if has_less_time and outcome.result.verdict is Verdict.TIME_LIMIT:
            raise NeedsLargeLaneError
        if rules.after_a_kill and outcome.result.killed_script:
            raise KilledError(f"Something killed {outcome.result.killed_script}.")
    return outcome
