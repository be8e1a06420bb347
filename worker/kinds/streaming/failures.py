"""Says why a pipeline stopped: in which stage, with what verdict, and whose fault it is."""

from core.results.failure import Failure
from core.results.report import Verdict
from problems.problem import REFERENCE
from sandbox.jail.program import Ending, ScriptRun
from worker.grading.execution import Execution
from worker.grading.outcome import VERDICTS, Stop
from worker.kinds.streaming.built import built_of
from worker.kinds.streaming.pipeline import PipelineRun, StageRun
from worker.languages.python.crash_messages import sentences
from worker.languages.python.failures import describe_failure

_SUPPLIED = (
    "This script is the instructor's, and it failed on what your scripts gave it. "
    "Check that they print the form that the statement asks for."
)


def describe_stop(execution: Execution, run: PipelineRun) -> Stop:
    """Describes a pipeline whose last job went wrong."""
    manifest = execution.problem.manifest
    last = run.stages[-1]
    stage = f"{last.name}, round {last.round}" if last.round > 1 else last.name
    if run.overrun:
        return run.overrun.stop_in(stage)
    script_run = run.failed_script_run
    if script_run is None:
        verdict = Verdict.RUNTIME_ERROR
        failure = _unwritten_file(last, stage)
    else:
        verdict = VERDICTS[script_run.ending]
        failure = describe_failure(script_run, execution.files, last.job.limits, stage)
        failure = built_of(execution).reword(failure, script_run)
    script = script_run.script if script_run else failure.script
    killed_script = script if script_run and script_run.was_killed else None
    no_lines = (
        _explain_empty_input(script_run, last)
        if script_run and script_run.ending is Ending.CRASH
        else ""
    )
    reason = sentences(failure.message, no_lines)
    if script not in manifest.supplied:
        return Stop(verdict, failure.model_copy(update={"message": reason}), killed_script)

    # Its traceback, and even its exception's text, could show its source.
    bare = Failure(
        stage=stage, phase=failure.phase, script=script, message=sentences(_SUPPLIED, no_lines)
    )
    if _has_run_own_script(execution, run):
        return Stop(verdict, bare, killed_script)
    fault = f"{REFERENCE}/{script} failed on `{execution.dataset.name}`. {reason}"
    return Stop(verdict, bare, killed_script, problem_fault=fault)


def _has_run_own_script(execution: Execution, run: PipelineRun) -> bool:
    """Whether any script that is not the instructor's has had a hand in the data."""
    supplied = execution.problem.manifest.supplied
    if all(script_run.script in supplied for script_run in run.script_runs):
        return False
    return execution.files != execution.problem.reference


def _unwritten_file(last: StageRun, stage: str) -> Failure:
    """Describes a stage whose scripts ended well, but did not write its file."""
    writer = last.job.reducer or last.job.inputs[0].mapper
    message = (
        f"It did not write `{writer.writes}`, which later stages read. "
        "Write it in the working folder."
    )
    phase = last.result.script_runs[-1].phase
    return Failure(stage=stage, phase=phase, script=writer.script, message=message)


def _explain_empty_input(script_run: ScriptRun, stage: StageRun) -> str:
    """Says why a script got no lines, if it got none. A pipe in a shell hardly ever shows this."""
    if script_run.had_input or (script_run.crash and script_run.crash.rule):
        return ""
    if script_run.phase == "map":
        is_empty = any(
            each.name == script_run.source and not each.path.stat().st_size
            for each in stage.job.inputs
        )
        cause = (
            "one of the files that this stage reads is empty, and each file has its own mapper"
            if is_empty
            else "the input is cut into splits by size, and no line starts in this one"
        )
        return f"This mapper got no lines: {cause}. A mapper must also work on an empty input."
    feeder = "combine" if stage.job.combiner else "map"
    printed = {each.phase for each in stage.result.script_runs if each.lines_out}
    if feeder in printed:
        fact = (
            f"One of the {stage.job.reducers} reducers got no lines: Hadoop deals the keys out by "
            "their hash, and starts a reducer even if no key falls to it."
        )
    else:
        silent = "combiners" if "map" in printed else "mappers"
        fact = f"This reducer got no lines, because the {silent} printed none."
    return f"{fact} A reducer must also work on an empty input."
