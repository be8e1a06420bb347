"""Says why a Spark program gave no answer: at which of its own lines, and on which record."""

import signal
from collections.abc import Iterator, Sequence

from core.results.details import FlowSite
from core.results.failure import Failure
from core.results.report import Verdict
from core.text.display import printable
from sandbox.jail.program import Ending
from sandbox.spark.reply import CallSite, PythonError, Reply
from worker.grading.execution import Execution
from worker.grading.outcome import VERDICTS, Stop
from worker.kinds.program.missing_answer import explain_missing_answer
from worker.kinds.spark.built import SparkBuilt, built_of
from worker.kinds.spark.errors import bad_record, explain_spark_error
from worker.kinds.spark.jvm.building import JvmBuilt
from worker.kinds.spark.jvm.failures import crash_details
from worker.kinds.spark.limit_messages import explain_limit
from worker.kinds.spark.places import Places, failure_fields
from worker.kinds.spark.python_crashes import explain_python_error, given_arguments
from worker.kinds.spark.running import ProgramRun
from worker.kinds.spark.stderr import shown_stderr
from worker.kinds.spark.wording import clipped
from worker.languages.java.crash_messages import explain_exception
from worker.languages.python.crash_messages import sentences

Fields = dict[str, object]
"""Some of the fields of a `Failure`."""

_LONGEST_RECORD = 400
_SIGNALS = {128 + each.value: each.name for each in signal.Signals}
_WORKER_DIED = (
    "The Python process of a task ended with no exception. Look for a call of `os._exit`, or for "
    "recursion that goes too deep."
)


def describe_stop(execution: Execution, run: ProgramRun) -> Stop:
    """Describes a run that has no output."""
    built = built_of(execution)
    script_run = run.reply.script_run
    verdict = VERDICTS.get(script_run.ending, Verdict.RUNTIME_ERROR)
    if script_run.ending is Ending.OK:
        fields = _no_answer(built, run)
    elif script_run.ending is Ending.CRASH:
        fields = _crash(built, run)
    else:
        fields = _at_a_limit(execution, run.reply)
    failure = Failure(
        stage="",
        phase=script_run.phase,
        script=script_run.script,
        message="",
        stderr=shown_stderr(built, run.reply),
        is_worth_study=script_run.ending is Ending.CPU,
    ).model_copy(update=fields | {"message": printable(str(fields["message"]))})
    return Stop(verdict, failure, script_run.script if run.reply.was_killed else None)


def _no_answer(built: SparkBuilt, run: ProgramRun) -> Fields:
    if run.unfit:
        return {"message": run.unfit}
    reply = run.reply
    message = explain_missing_answer(run.answer_path or "", run.written, reply.job_count > 0)
    if reply.caught_task_error and reply.jobs and reply.jobs[-1].state == "failed":
        fields = _in_python_task(Places(built), run, reply.caught_task_error)
        caught = f"{message} Its last job failed, and it caught the exception. {fields['message']}"
        return fields | {"message": caught}
    return {"message": message}


def _at_a_limit(execution: Execution, reply: Reply) -> Fields:
    """Words the limit, at the line that raised for want of memory, or else the job under way."""
    places = Places(built_of(execution))
    message = explain_limit(reply.script_run.ending, execution.problem.manifest.limits)
    if own := places.own_calls(reply.task_error) or places.own_calls(reply.error):
        return {"message": message, **failure_fields(own[-1])}
    if site := places.first_of(_unfinished_sites(reply)):
        return {"message": f"{message} It was in this line's job then.", **failure_fields(site)}
    return {"message": message}


def _crash(built: SparkBuilt, run: ProgramRun) -> Fields:
    reply = run.reply
    places = Places(built)
    if reply.task_error:
        return _in_python_task(places, run, reply.task_error)
    fields = crash_details(built, reply) if isinstance(built, JvmBuilt) else _in_driver(places, run)
    # Spark knows where an expression was written, which may be far from the action that ran it.
    fields |= failure_fields(places.first_of(each.site for each in reversed(reply.causes)))
    if record := bad_record(reply.causes):
        fields["input_lines"] = _shown_record([record])
    message = explain_spark_error(reply.causes) or fields.get("message") or _explain_exit(run)
    return fields | {"message": message}


def _in_driver(places: Places, run: ProgramRun) -> Fields:
    """Describes the exception that left a PySpark program's driver, if one did."""
    reply = run.reply
    own = places.own_calls(reply.error)
    fields = failure_fields(own[-1] if own else None)
    if any("Python worker exited unexpectedly" in each.message for each in reply.causes):
        fields["message"] = _WORKER_DIED
    elif reply.causes:
        fields["message"] = explain_exception(reply.causes)
    elif reply.error:
        fields["message"] = explain_python_error(
            reply.error, own[-1].source if own else "", run.args
        )
    return fields


def _in_python_task(places: Places, run: ProgramRun, error: PythonError) -> Fields:
    """Places a task's exception in the program's function or, if it is Spark's, at its stage."""
    own = places.own_calls(error)
    started = places.own_calls(run.reply.error)
    site = own[-1] if own else places.first_of(_unfinished_sites(run.reply))
    site = site or (started[-1] if started else None)
    message = explain_python_error(error, site.source if site else "", run.args)
    return {
        **failure_fields(site),
        "phase": "task",
        "message": sentences(message, _started_by(started[-1], site) if started else ""),
        "input_lines": _shown_record(error.record),
    }


def _shown_record(values: Sequence[str]) -> tuple[str, ...]:
    """Shows what a function was handed as one record, even if that was several arguments."""
    shown = [
        f"{each[:_LONGEST_RECORD]}…" if len(each) > _LONGEST_RECORD else each for each in values
    ]
    return (printable(", ".join(shown)),) if shown else ()


def _started_by(action: FlowSite, site: FlowSite | None) -> str:
    if site is None or action.place == site.place:
        return ""
    place = action.place.removeprefix(f"{site.file}, ")
    return f"Spark ran this only when {place} asked for its result."


def _unfinished_sites(reply: Reply) -> Iterator[CallSite | None]:
    """Yields where the last job that did not succeed had got to, and then what started it."""
    for job in reply.jobs[-1:]:
        if job.state != "succeeded":
            stages = [each for each in job.stages if each.state != "succeeded"]
            yield from (each.site for each in sorted(stages, key=lambda s: s.state != "failed"))
            yield job.site


def _explain_exit(run: ProgramRun) -> str:
    code = run.reply.script_run.exit_code
    if code in _SIGNALS:
        return f"It was ended by the signal {_SIGNALS[code]}."
    fact = f"It ended with exit code {code}"
    if run.reply.job_count:
        return f"{fact}. End with 0 when all went well."
    lines = run.stdout.decode(errors="replace").strip().splitlines()
    printed = f"It printed: {clipped(lines[0])}" if lines else ""
    return sentences(f"{fact} before it ran a job.", given_arguments(run.args), printed)
