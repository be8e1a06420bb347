"""Starts a script in a jail to learn which job it launches."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from core.results.failure import Failure
from core.results.report import Finding, Verdict
from problems.kinds.streaming.plan import Plan
from sandbox.jail.program import Ending, ScriptRun
from sandbox.jail.running import run_program
from sandbox.kills import again_if_killed
from sandbox.sandbox import Sandbox
from worker.grading.execution import Execution
from worker.grading.outcome import VERDICTS, Outcome, Stop
from worker.kinds.mrjob.built import BuiltJob, BuiltScript
from worker.kinds.mrjob.description import Description, Job, read_description
from worker.kinds.mrjob.launch import Launch
from worker.kinds.mrjob.library import mrjob_package
from worker.kinds.mrjob.planning import StepStage, plan_steps, surprises_in
from worker.kinds.mrjob.refusals import RefusedJobError, code, job_in, warnings_about
from worker.kinds.streaming.programs import Programs
from worker.languages.python.failures import describe_failure

_MOST_PRINTED_MB = 1
_MOST_WARNINGS = 10
_PHASE = "driver"


@dataclass(frozen=True)
class NoJob:
    """Why a script gave no job that can be run: it failed, or its job was refused."""

    outcome: Outcome
    refusal: Finding | None = None


def read_job(execution: Execution, launch: Launch, sandbox: Sandbox) -> BuiltJob | NoJob:
    """Starts the script as for this dataset, and plans the steps of the job that it launches."""
    script = execution.built.scripts[0]
    manifest = execution.problem.manifest
    python = sandbox.python(manifest.python)
    limits = manifest.limits.model_copy(update={"output_mb": _MOST_PRINTED_MB})
    stage = StepStage.model_construct(name="1", mapper=script)
    started = BuiltScript(
        execution.files, [script], plan=Plan((stage,)), launch=launch, package=mrjob_package(python)
    )
    with sandbox.workspace.folder() as folder:
        programs = Programs(replace(execution, built=started), folder, python)
        program = programs.make(stage, "map", script)
        printed = folder / "printed"
        run = again_if_killed(
            lambda: run_program(
                program, python, limits, sandbox.workspace, printed, is_student_code=True
            ),
            lambda tried: tried.was_killed,
        )
        description = read_description(printed.read_bytes())
    # Once it has launched its job, a script may well fail for want of that job's output.
    if run.ending is not Ending.OK and not (description and description.job):
        failure = started.reword(describe_failure(run, execution.files, limits, ""), run)
        return NoJob(_stopped(run, VERDICTS[run.ending], failure))
    try:
        return _planned(started, description)
    except RefusedJobError as error:
        failure = Failure(stage="", phase=_PHASE, script=script, message=str(error))
        refusal = Finding(code=error.code, file=script, message=str(error))
        return NoJob(_stopped(run, Verdict.RUNTIME_ERROR, failure), refusal)


def _planned(started: BuiltScript, description: Description | None) -> BuiltJob:
    job = job_in(description)
    assert description is not None
    launch = started.launch
    script = started.scripts[0]
    plan = plan_steps(job, script, launch.inputs_among(job.inputs))
    messages = [*warnings_about(description, launch.has_other(job.inputs)), *surprises_in(job)]
    warnings = tuple(
        Finding(code="job-setting", severity="warning", file=script, message=message)
        for message in messages[:_MOST_WARNINGS]
    )
    warnings += tuple(_unused_methods(job, script, started.files[script]))
    return BuiltJob(
        started.files,
        [script],
        warnings,
        plan=plan,
        launch=launch,
        package=started.package,
        job=job,
    )


def _unused_methods(job: Job, script: str, source: bytes) -> Iterator[Finding]:
    line_count = len(source.splitlines())
    for name, line in job.unused_methods[:_MOST_WARNINGS]:
        message = (
            f"No step runs this {code(name)}. If one should, it must stand directly in the job's "
            "class, once. Name it in `steps()` or, if there is none, call it `mapper`, `combiner` "
            "or `reducer`, which may end in `_init` or `_final`."
        )
        if 0 < line <= line_count:
            yield Finding(
                code="unused-method", severity="warning", file=script, line=line, message=message
            )


def _stopped(run: ScriptRun, verdict: Verdict, failure: Failure) -> Outcome:
    killed_script = run.script if run.was_killed else None
    return Outcome(
        Stop(verdict, failure.model_copy(update={"phase": _PHASE}), killed_script), [run]
    )
