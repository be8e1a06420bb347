"""Says why a Python script ended badly, and at which line, in the words that a student reads."""

import re

from core.jobs import limits as fixed
from core.jobs.limits import MB, Limits
from core.results.failure import Failure
from core.text.display import decoded, printable
from core.uploads.import_paths import files_seen_by
from core.uploads.mend import plain_text
from sandbox.jail.crash import DEEP_CALLS, STDERR_KEPT
from sandbox.jail.inside.layout import CODE_FOLDER, WORKING_FOLDER
from sandbox.jail.program import Ending, ScriptRun
from worker.languages.language import Files
from worker.languages.python.crash_messages import explain_crash

_FOLDERS = re.compile(rf'File "({CODE_FOLDER}/|{WORKING_FOLDER}/|/[^"]*/(?=python3\.\d+/))')


def describe_failure(script_run: ScriptRun, files: Files, limits: Limits, stage: str) -> Failure:
    """Describes a bad ending. A crash is placed in the script or module that raised it."""
    failure = Failure(
        stage=stage,
        phase=script_run.phase,
        script=script_run.script,
        message=printable(explain_ending(script_run, limits)),
        stderr=_shown_stderr(script_run),
    )
    crash = script_run.crash
    name = files_seen_by(script_run.script, files).get(crash.file) if crash else None
    if crash is None or name is None:
        return failure
    lines = plain_text(files[name]).split(b"\n")
    if not 0 < crash.line <= len(lines):
        return failure
    source = printable(decoded(lines[crash.line - 1].strip()[:200]))
    return failure.model_copy(update={"script": name, "line": crash.line, "source": source})


def _shown_stderr(script_run: ScriptRun) -> str:
    """Gives the end of what a script wrote to stderr, without the folders of its jail."""
    stderr = decoded(script_run.stderr)
    if len(script_run.stderr) == STDERR_KEPT:
        stderr = "…" + stderr
    return printable(_FOLDERS.sub('File "', stderr))[-2 * STDERR_KEPT :]


def explain_ending(script_run: ScriptRun, limits: Limits) -> str:
    """Says what ended a script, and what to look for."""
    if script_run.ending is Ending.CRASH:
        return explain_crash(script_run)
    if script_run.ending is Ending.MEMORY:
        return (
            f"It needed more than {limits.memory_mb:,} MB of memory. {_memory_advice(script_run)}"
        )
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
    }[script_run.ending]


def _memory_advice(script_run: ScriptRun) -> str:
    if script_run.crash and script_run.crash.is_deep:
        return f"It was over {DEEP_CALLS} calls deep in recursion, and each call takes memory."
    if script_run.copied_bytes >= MB:
        copied_mb = script_run.copied_bytes // MB
        return (
            f"A large side file that a script changes is copied, and {copied_mb:,} "
            "MB of such copies counted as memory. Leave the file as it is."
        )
    return "Handle the input a line at a time, and keep only what you need."
