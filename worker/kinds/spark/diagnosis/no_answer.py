"""Recognises a Spark program that ends well and leaves no answer where it is looked for."""

import posixpath
import re

from core.results.report import Finding
from problems.kinds.program import STDOUT
from worker.kinds.program.diagnosis import paths
from worker.kinds.program.diagnosis.wording import as_code
from worker.kinds.program.paths import shown_path
from worker.kinds.spark.diagnosis.case import SparkCase
from worker.kinds.spark.diagnosis.hints import hint
from worker.kinds.spark.diagnosis.printing import SHOW_CALL, TABLE_BORDER
from worker.kinds.spark.narrowing import manifest_of

_PRINTS = r"(?i)print|\bshow\b|stdout|\.out\b|\bdisplay\b"
_WRITES = (
    r"(?i)\bsave\w*|\bopen\s*\(|\bwrit(?:e|er)\w*\s*\(|\bto_\w+\s*\(|\bdump\s*\(|Stream\s*\("
    r"|\.write\w*\b[\s\S]{0,500}?\.(?:csv|json|parquet|text|orc|start)\s*\(|\bFiles\."
)
_WRITER = r"\.write(?:Stream)?\b"
_FIRST_FIELD = re.compile(rb"[\w.-]+")


def answer_elsewhere(case: SparkCase) -> Finding | None:
    outcome = case.outcome
    places = [
        posixpath.dirname(path) if posixpath.basename(path).startswith("part-") else path
        for path in outcome.written
    ]
    printed = b"" if TABLE_BORDER.search(outcome.stdout) else outcome.stdout
    left = paths.Leavings(outcome.answer_path, outcome.is_answer_missing, printed, places)
    return paths.answer_elsewhere(case, manifest_of(case.execution.problem).program, left)


def printed_in_a_task(case: SparkCase) -> Finding | None:
    """Finds the answer's rows among what the tasks of a `foreach` printed."""
    outputs = case.outputs
    if case.outcome.answer_path != STDOUT or outputs is None:
        return None
    if any(map(outputs.looks_like_an_answer, outputs.actual)):
        return None
    sites = [
        job.site for job in case.reply.jobs if job.site and job.site.call.startswith("foreach")
    ]
    in_tasks = case.reply.script_run.stderr
    fields = [found[0] for row in outputs.expected[:1000] if (found := _FIRST_FIELD.search(row))]
    if sites and any(field in in_tasks for field in fields if len(field) > 1):
        return hint("printed-in-a-task", case.place_of(sites[-1]))
    return None


def never_writes(case: SparkCase) -> Finding | None:
    """Says why nothing came out, if the program's text and its jobs agree on it."""
    outcome = case.outcome
    text = case.sources
    if outcome.answer_path == STDOUT:
        if outcome.output is None or outcome.stdout.strip():
            return None
        words = {"verb": "prints", "remedy": "Collect the rows, and print them."}
        can_answer = text.mentions(_PRINTS)
    else:
        if not outcome.is_answer_missing or outcome.written:
            return None
        path = as_code(shown_path(outcome.answer_path))
        words = {"verb": "writes", "remedy": f"Save the rows to {path}, from the arguments."}
        can_answer = text.mentions(_WRITES)
        if not can_answer and text.mentions(_WRITER):
            return hint("never-writes/unfinished", text.sole_place(_WRITER))
        if not can_answer and TABLE_BORDER.search(outcome.stdout):
            return hint("show-for-rows/written", text.sole_place(SHOW_CALL), path=path)
    if not can_answer:
        return hint("never-writes" if case.reply.job_count else "never-writes/lazy", **words)
    is_silent = not (case.reply.job_count or outcome.stdout or case.reply.script_run.stderr)
    return hint("never-writes/unreached", **words) if is_silent else None
