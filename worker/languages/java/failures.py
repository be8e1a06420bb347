"""Says which limit a Java program met, or how its JVM ended, in the words that a student reads."""

import signal

from core.jobs.limits import LINE_MB, Limits
from core.results.failure import Failure
from sandbox.jail.program import Ending, ScriptRun
from sandbox.program_jail.limits import TreeLimits
from worker.languages.java.crash_stacks import Stacks
from worker.languages.language import Files

_SIGNALS = {128 + each.value: each.name for each in signal.Signals}


def describe_failure(script_run: ScriptRun, files: Files, limits: Limits, stage: str) -> Failure:
    """Describes a bad ending as it looks from outside the JVM."""
    return Failure(
        stage=stage,
        phase=script_run.phase,
        script=script_run.script,
        message=_explain_ending(script_run, limits),
        stderr=Stacks(files, {}).shown_stderr(script_run.stderr),
    )


def _explain_ending(script_run: ScriptRun, limits: Limits) -> str:
    too_much = f"more than {limits.output_mb:,} MB"
    messages = {
        Ending.MEMORY: (
            f"It needed more than {limits.memory_mb:,} MB of memory. Look for a collection that "
            "grows with the input, and go through a key's values without keeping them."
        ),
        Ending.CPU: (
            f"It used more than {limits.cpu_seconds:g} s of CPU time, over all its jobs and "
            "threads. Look for a loop that never ends, or work that is repeated for every record "
            "and belongs in `setup`."
        ),
        Ending.IDLE: (
            f"It did nothing for {limits.idle_seconds:g} s. Take out any `Thread.sleep`, and end "
            "every thread that `main` starts."
        ),
        Ending.WALL: f"It was still running after {limits.wall_seconds:g} s.",
        Ending.OUTPUT: (
            f"It wrote or printed {too_much} or {limits.output_lines:,} lines. Look for a "
            "`context.write` or a `println` in a loop that never ends."
        ),
        Ending.STDERR: f"It wrote {too_much} to `System.err`. Take out the debugging output.",
        Ending.LINE: f"Its answer has a line longer than {LINE_MB} MB.",
        Ending.DISK: (
            "Its files, with what its mappers wrote, filled the space that a program has. Look "
            "for a `context.write` in a loop that never ends, and delete what no later job reads."
        ),
        Ending.FILES: (
            "It made too many files or sockets. Write to a few files, not to one for each key."
        ),
        Ending.TASKS: (
            f"It had more than {TreeLimits.tasks} threads at once. Leave it to Hadoop to run tasks."
        ),
    }
    if script_run.ending in messages:
        return messages[script_run.ending]
    if script_run.exit_code in _SIGNALS:
        return f"The JVM was ended by the signal {_SIGNALS[script_run.exit_code]}."
    return f"The program ended with exit code {script_run.exit_code}."
