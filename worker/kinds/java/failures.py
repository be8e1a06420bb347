"""Says why a program gave no answer: in which job and phase, and at which of its own lines."""

from core.results.failure import Failure
from core.results.report import Verdict
from core.text.display import one_row, printable
from sandbox.jail.program import Ending
from sandbox.java.trace import JobTrace, Trace
from sandbox.jvm.thrown import Frame
from worker.grading.execution import Execution
from worker.grading.outcome import VERDICTS, Stop
from worker.kinds.java.running import MainRun, built_of
from worker.kinds.program.missing_answer import explain_missing_answer
from worker.kinds.program.paths import LONGEST_NAME
from worker.languages.java.crash_messages import explain_exception
from worker.languages.java.crash_stacks import Stacks
from worker.languages.java.failures import describe_failure

_LONGEST_LINE = 300


def describe_stop(execution: Execution, run: MainRun) -> Stop:
    """Describes a run that has no output."""
    built = built_of(execution)
    script_run, trace, thrown = run.script_run, run.trace, run.trace.thrown
    stacks = Stacks(built.files, built.source_of)
    failed_job = next((job for job in trace.jobs if not job.succeeded), None)
    stage = job_title(failed_job) if failed_job else ""
    failure = describe_failure(script_run, built.files, execution.problem.manifest.limits, stage)
    causes = thrown.causes if thrown else []
    is_at_a_limit = script_run.ending not in (Ending.OK, Ending.CRASH)
    details: dict[str, object] = {
        "stderr": stacks.shown_stderr(script_run.stderr, causes),
        **stacks.own_place([*(each.frames for each in reversed(causes)), _exit_frames(run)]),
    }
    if thrown:
        details["phase"] = thrown.phase
        if thrown.input_line is not None and not is_at_a_limit:
            details["input_lines"] = (printable(thrown.input_line[:_LONGEST_LINE]),)
    if not is_at_a_limit:
        details["message"] = printable(_explain(run, failure))
    failure = failure.model_copy(update=details)
    if failed_job and not failure.is_in_a_stage:
        message = f"{failure.message} This happened in {stage}."
        failure = failure.model_copy(update={"message": message})
    verdict = VERDICTS[script_run.ending] if is_at_a_limit else Verdict.RUNTIME_ERROR
    return Stop(verdict, failure, script_run.script if script_run.was_killed else None)


def job_title(job: JobTrace) -> str:
    """Names a job as pages do: "job 2 (top ten)"."""
    name = one_row(job.name[:LONGEST_NAME]).strip()
    return f"job {job.number} ({name})" if name else f"job {job.number}"


def _exit_frames(run: MainRun) -> list[Frame]:
    """Gives the place of a `System.exit`, if it is what failed the run."""
    return [] if run.has_ended_well else run.trace.exit_frames


def _explain(run: MainRun, plain: Failure) -> str:
    trace = run.trace
    if trace.thrown and trace.thrown.causes:
        return explain_exception(trace.thrown.causes)
    if trace.thrown and trace.exit_code is not None:
        return (
            f"It called `System.exit({trace.exit_code})` while a job was running, which fails the "
            "job. To skip a record, `return` from the method."
        )
    if run.script_run.ending is Ending.CRASH:
        return plain.message
    if not all(job.succeeded for job in trace.jobs) or trace.thrown:
        return "A job did not run to its end."
    if not run.has_ended_well:
        return _explain_exit(trace, run.stdout)
    return explain_missing_answer(run.answer_path or "", trace.written, bool(trace.jobs))


def _explain_exit(trace: Trace, stdout: bytes) -> str:
    fact = f"`main` ended with exit code {trace.exit_code}"
    if trace.jobs:
        return f"{fact}, although every job that it ran succeeded. End with 0 when all went well."
    lines = stdout.decode(errors="replace").strip().splitlines()
    printed = f" It printed: {lines[0][:_LONGEST_LINE]}" if lines else ""
    return f"{fact} before it ran a job. Check how it reads the problem's arguments.{printed}"
