"""Says why a task failed: its verdict, and the words that a student reads."""

import re
from collections.abc import Mapping

from core.jobs import limits as fixed
from core.jobs.limits import MB, Limits
from core.results.report import Failure, Verdict
from core.text.display import decoded, printable
from core.uploads.import_paths import files_seen_by
from core.uploads.mend import plain_text
from problems.problem import REFERENCE, ProblemError
from sandbox.crash import DEEP_CALLS, STDERR_KEPT
from sandbox.jailed.layout import CODE_FOLDER, WORKING_FOLDER
from sandbox.job import Ending, ScriptRun
from worker.grading.crash_messages import explain_crash, explain_empty_input, sentences
from worker.kinds.streaming.pipeline import PipelineRun, Trial

VERDICTS = {
    Ending.CRASH: Verdict.RUNTIME_ERROR,
    Ending.MEMORY: Verdict.MEMORY_LIMIT,
    **dict.fromkeys((Ending.CPU, Ending.IDLE, Ending.WALL), Verdict.TIME_LIMIT),
    **dict.fromkeys(
        (Ending.OUTPUT, Ending.STDERR, Ending.LINE, Ending.COUNTERS, Ending.FILES),
        Verdict.OUTPUT_LIMIT,
    ),
}

_FOLDERS = re.compile(rf'File "({CODE_FOLDER}/|{WORKING_FOLDER}/|/[^"]*/(?=python3\.\d+/))')
_SUPPLIED = (
    "This script is the instructor's, and it failed on what your scripts gave it. "
    "Check that they print the form that the statement asks for."
)


def describe_failure(trial: Trial, run: PipelineRun) -> tuple[Verdict, Failure]:
    manifest, last, task = trial.problem.manifest, run.stages[-1], run.failed_task
    stage = f"{last.name}, round {last.round}" if last.round > 1 else last.name
    writer = last.job.reducer or last.job.inputs[0].mapper
    script, phase = (
        (task.script, task.phase) if task else (writer.script, last.result.tasks[-1].phase)
    )
    reason = explain_ending(task, manifest.limits) if task else _unwritten(writer.writes)
    no_lines = explain_empty_input(task, last) if task and task.ending is Ending.CRASH else ""
    reason = sentences(reason, no_lines)
    verdict = VERDICTS[task.ending] if task else Verdict.RUNTIME_ERROR
    if script in manifest.supplied:
        ran = (each.script for stage_run in run.stages for each in stage_run.result.tasks)
        if set(ran) <= set(manifest.supplied) or trial.scripts == trial.problem.reference:
            raise ProblemError(f"{REFERENCE}/{script} failed on `{trial.dataset.name}`. {reason}")
        # Its traceback, and even its exception's text, could show its source.
        message = sentences(_SUPPLIED, no_lines)
        return verdict, Failure(stage=stage, phase=phase, script=script, message=message)
    if task is None:
        return verdict, Failure(stage=stage, phase=phase, script=script, message=reason)
    return verdict, _own_failure(stage, task, trial.scripts, reason)


def _unwritten(name: str | None) -> str:
    return f"It did not write `{name}`, which later stages read. Write it in the working folder."


def _own_failure(stage: str, task: ScriptRun, scripts: Mapping[str, bytes], reason: str) -> Failure:
    stderr = decoded(task.stderr)
    if len(task.stderr) == STDERR_KEPT:
        stderr = "…" + stderr
    script, line, source = task.script, None, None
    if task.crash and (name := files_seen_by(task.script, scripts).get(task.crash.file)):
        lines = plain_text(scripts[name]).split(b"\n")
        if 0 < task.crash.line <= len(lines):
            script, line = name, task.crash.line
            source = printable(decoded(lines[line - 1].strip()[:200]))
    return Failure(
        stage=stage,
        phase=task.phase,
        script=script,
        line=line,
        source=source,
        message=printable(reason),
        stderr=printable(_FOLDERS.sub('File "', stderr))[-2 * STDERR_KEPT :],
    )


def explain_ending(task: ScriptRun, limits: Limits) -> str:
    if task.ending is Ending.CRASH:
        return explain_crash(task)
    if task.ending is Ending.MEMORY:
        return f"It needed more than {limits.memory_mb:,} MB of memory. {_memory_advice(task)}"
    too_much = f"more than {limits.output_mb:,} MB or {limits.output_lines:,} lines"
    return {
        Ending.CPU: (
            f"It used more than {limits.cpu_seconds:g} s of CPU time. "
            "Look for a loop that never ends, or work that is repeated for every line."
        ),
        Ending.IDLE: (
            f"It waited for {limits.idle_seconds:g} s while it had work to do. "
            "Take out any sleep, and read only from standard input."
        ),
        Ending.WALL: f"It was still running after {limits.wall_seconds:g} s.",
        Ending.OUTPUT: f"It printed {too_much}. Look for a `print` in a loop that never ends.",
        Ending.STDERR: f"It wrote {too_much} to stderr. Take out the debugging output.",
        Ending.LINE: (
            f"It printed a line longer than {fixed.LINE_MB} MB. End each record with a newline."
        ),
        Ending.COUNTERS: (
            f"The job used more than {fixed.COUNTERS} different counters, which Hadoop refuses. "
            "Do not put data in a counter's name."
        ),
        Ending.FILES: (
            f"It made more than {fixed.SCRATCH_FILES:,} files. Print the results instead."
        ),
    }[task.ending]


def _memory_advice(task: ScriptRun) -> str:
    if task.crash and task.crash.is_deep:
        return f"It was over {DEEP_CALLS} calls deep in recursion, and each call takes memory."
    if task.copied_bytes >= MB:
        return (
            f"A large side file that a script changes is copied, and {task.copied_bytes // MB:,} "
            "MB of such copies counted as memory. Leave the file as it is."
        )
    return "Handle the input a line at a time, and keep only what you need."
