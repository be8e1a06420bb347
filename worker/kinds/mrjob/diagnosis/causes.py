"""The order in which the causes of a job's failure are looked for. The first found stands."""

from dataclasses import replace
from pathlib import Path

from core.results.report import Finding
from worker.grading.diagnosis.failed_case import FailedCase
from worker.grading.diagnosis.from_output import cause_in_output
from worker.kinds.mrjob.diagnosis.crashes import crash_hint
from worker.kinds.mrjob.diagnosis.hints import for_a_job
from worker.kinds.mrjob.diagnosis.methods import misused_pairs, shared_state
from worker.kinds.mrjob.diagnosis.schedules import depends_on_schedule, faulty_combiner, parted_keys
from worker.kinds.mrjob.diagnosis.watching import watch
from worker.kinds.streaming.diagnosis.case import ReproducedCase
from worker.kinds.streaming.diagnosis.causes import Causes
from worker.languages.python.language import PYTHON


def causes_for(failed: FailedCase) -> Causes:
    """Gives the searches for a study of this failure."""

    def by_symptom(case: ReproducedCase, expected: Path) -> Finding | None:
        found = cause_in_output(replace(failed, expected=expected), case.judged, PYTHON.lexer)
        return found and for_a_job(found)

    return Causes(_by_experiment, by_symptom, in_failure=crash_hint)


def _by_experiment(case: ReproducedCase) -> Finding | None:
    if not case.experimenter.is_quick:  # these are tried again on a small example
        return None
    phases = watch(case)
    return (
        misused_pairs(case, phases)
        or shared_state(phases)
        or faulty_combiner(case, phases)
        or parted_keys(case, phases)
        or depends_on_schedule(case)
    )
