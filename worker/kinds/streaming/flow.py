"""Turns a traced run into the data-flow view's record of it."""

from core.jobs.limits import MB
from core.results.details import (
    ALL_LINES,
    LINE_WIDTH,
    MAX_LINES,
    Flow,
    FlowScriptRun,
    FlowStage,
    Lines,
)
from core.text.display import decoded, printable
from sandbox.jail.program import Ending, ScriptRun
from worker.grading.execution import Execution
from worker.kinds.streaming.pipeline import PipelineRun

FIRST_ROUNDS = 2


def flow_of(execution: Execution, run: PipelineRun) -> Flow:
    """Records what each script read and printed. Of a loop, only the first rounds and the last."""
    rounds = {stage.name: stage.round for stage in run.stages}
    shown = [s for s in run.stages if s.round <= FIRST_ROUNDS or s.round == rounds[s.name]]
    run_count = sum(len(stage.result.script_runs) for stage in shown)
    each = min(MAX_LINES, ALL_LINES // (2 * run_count))
    supplied = execution.problem.manifest.supplied
    stages = [
        FlowStage(
            name=stage.name,
            round=stage.round if rounds[stage.name] > 1 else None,
            tasks=tuple(
                _flow_script_run(script_run, each, script_run.script in supplied)
                for script_run in stage.result.script_runs
            ),
        )
        for stage in shown
    ]
    return Flow(dataset=execution.dataset.name, stages=tuple(stages))


def _flow_script_run(script_run: ScriptRun, lines: int, is_supplied: bool) -> FlowScriptRun:
    counters = {_text(b"%s: %s" % name): count for name, count in script_run.counters.items()}
    return FlowScriptRun(
        phase=script_run.phase,
        script=script_run.script,
        source=script_run.source,
        failed=script_run.ending is not Ending.OK,
        cpu_seconds=round(script_run.cpu_seconds, 3),
        memory_mb=round(script_run.peak_memory / MB, 1),
        read=_lines(script_run.read, script_run.lines_in, lines),
        printed=_lines(script_run.printed, script_run.lines_out, lines),
        counters={} if is_supplied else counters,
        status="" if is_supplied else _text(script_run.status),
        stderr=""
        if is_supplied or script_run.ending is not Ending.OK
        else _text(script_run.stderr, 2000),
    )


def _lines(head: bytes, count: int, most: int) -> Lines:
    return Lines(count=count, first=tuple(map(_text, head.splitlines()[:most])))


def _text(data: bytes, width: int = LINE_WIDTH) -> str:
    text = printable(decoded(data[:width]))[: 2 * width]
    return f"{text}…" if len(data) > width else text
