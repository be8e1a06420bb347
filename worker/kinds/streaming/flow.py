"""Turns a traced run into the data-flow view's record of it."""

from core.jobs.limits import MB
from core.results.details import Flow, FlowScriptRun, FlowStage, Lines
from core.text.display import decoded, printable
from sandbox.jail.program import Ending, ScriptRun
from worker.grading.execution import Execution
from worker.kinds.streaming.pipeline import PipelineRun

MAX_LINES = 400
LINE_WIDTH = 200
# Shared among all the tasks, so that a job with many of them keeps fewer lines of each.
ALL_LINES = 8000
FIRST_ROUNDS = 2


def flow_of(execution: Execution, run: PipelineRun) -> Flow:
    """Records what each task read and printed. Of a loop, only the first rounds and the last."""
    rounds = {stage.name: stage.round for stage in run.stages}
    shown = [s for s in run.stages if s.round <= FIRST_ROUNDS or s.round == rounds[s.name]]
    task_count = sum(len(stage.result.tasks) for stage in shown)
    each = min(MAX_LINES, ALL_LINES // (2 * task_count))
    supplied = execution.problem.manifest.supplied
    stages = [
        FlowStage(
            name=stage.name,
            round=stage.round if rounds[stage.name] > 1 else None,
            tasks=tuple(_task(task, each, task.script in supplied) for task in stage.result.tasks),
        )
        for stage in shown
    ]
    return Flow(dataset=execution.dataset.name, stages=tuple(stages))


def _task(task: ScriptRun, lines: int, is_supplied: bool) -> FlowScriptRun:
    counters = {_text(b"%s: %s" % name): count for name, count in task.counters.items()}
    return FlowScriptRun(
        phase=task.phase,
        script=task.script,
        source=task.source,
        failed=task.ending is not Ending.OK,
        cpu_seconds=round(task.cpu_seconds, 3),
        memory_mb=round(task.peak_memory / MB, 1),
        read=_lines(task.read, task.lines_in, lines),
        printed=_lines(task.printed, task.lines_out, lines),
        counters={} if is_supplied else counters,
        status="" if is_supplied else _text(task.status),
        stderr="" if is_supplied or task.ending is not Ending.OK else _text(task.stderr, 2000),
    )


def _lines(head: bytes, count: int, most: int) -> Lines:
    return Lines(count=count, first=tuple(map(_text, head.splitlines()[:most])))


def _text(data: bytes, width: int = LINE_WIDTH) -> str:
    text = printable(decoded(data[:width]))[: 2 * width]
    return f"{text}…" if len(data) > width else text
