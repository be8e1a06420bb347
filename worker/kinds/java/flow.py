"""Turns a traced run into the data-flow view's record of it."""

from collections.abc import Sequence

from core.results.details import (
    ALL_LINES,
    LINE_WIDTH,
    MAX_LINES,
    Flow,
    FlowProgram,
    FlowScriptRun,
    FlowStage,
    Lines,
)
from core.text.display import decoded, one_row, printable
from sandbox.java.trace import JobTrace
from sandbox.jvm.request import Record
from worker.grading.execution import Execution
from worker.kinds.java.failures import job_title
from worker.kinds.java.running import MainRun, built_of
from worker.kinds.program.paths import shown_path
from worker.languages.java.crash_stacks import Stacks

FIRST_JOBS = 7
MOST_TASKS = 40
MOST_COUNTERS = 40

_OTHER_CLASSES = (
    "input_format",
    "map_key",
    "map_value",
    "partitioner",
    "sort_comparator",
    "grouping_comparator",
    "output_key",
    "output_value",
    "output_format",
)


def flow_of(execution: Execution, run: MainRun) -> Flow | None:
    """Records what each task read and wrote. Of many jobs, only the first few and the last."""
    jobs = [*run.trace.jobs[:FIRST_JOBS], *run.trace.jobs[FIRST_JOBS:][-1:]]
    records = run.trace.of_kind("task")
    tasks = [[t for t in records if t.number("job") == job.number][:MOST_TASKS] for job in jobs]
    if not any(tasks):
        return None
    each = min(MAX_LINES, ALL_LINES // (2 * sum(map(len, tasks))))
    thrown = run.trace.thrown
    combiner_failed = thrown is not None and thrown.phase == "combine"
    built = built_of(execution)
    return Flow(
        dataset=execution.dataset.name,
        stages=tuple(
            _stage(job, own, each, combiner_failed and not job.succeeded)
            for job, own in zip(jobs, tasks, strict=True)
            if own
        ),
        program=FlowProgram(
            main=built.main_class,
            jobs=len(run.trace.jobs),
            cpu_seconds=round(run.script_run.cpu_seconds, 3),
            stdout=printable(decoded(run.stdout)),
            stderr=Stacks(built.files, built.source_of).shown_stderr(run.script_run.stderr),
        ),
    )


def _stage(job: JobTrace, tasks: Sequence[Record], lines: int, combiner_failed: bool) -> FlowStage:
    shown = [_task(job, task, lines) for task in tasks]
    if "combiner" in job.classes and job.reducers:
        maps = [each for each in shown if each.phase == "map"]
        reduces = [each for each in shown if each.phase != "map"]
        shown = [*maps, _combiner(job, combiner_failed), *reduces]
    counters = [(_text(name), count) for name, count in job.counters.items() if ": " in name]
    return FlowStage(
        name=job_title(job),
        round=None,
        tasks=tuple(shown),
        classes={
            role.replace("_", " "): _class_name(job.classes[role])
            for role in _OTHER_CLASSES
            if role in job.classes and "Delegating" not in job.classes[role]
        },
        counters=dict(counters[:MOST_COUNTERS]),
        output=shown_path(job.output) or None,
    )


def _task(job: JobTrace, task: Record, lines: int) -> FlowScriptRun:
    is_map = task.text("phase") == "map"
    if is_map:
        class_name = task.get("mapper") or job.classes.get("mapper", "Mapper")
    else:
        class_name = job.classes.get("reducer", "Reducer")
    return FlowScriptRun(
        phase="map" if is_map else "reduce",
        script=_class_name(class_name),
        source=_source(job, task.text("source")) if is_map else None,
        failed=not task.is_true("succeeded"),
        read=_lines(task, "read", lines),
        printed=_lines(task, "written", lines),
    )


def _combiner(job: JobTrace, has_failed: bool) -> FlowScriptRun:
    """Stands for all the combiner's runs, of which Hadoop keeps only the counts."""
    return FlowScriptRun(
        phase="combine",
        script=_class_name(job.classes["combiner"]),
        source=None,
        failed=has_failed,
        read=Lines(count=job.counters.get("COMBINE_INPUT_RECORDS", 0), first=()),
        printed=Lines(count=job.counters.get("COMBINE_OUTPUT_RECORDS", 0), first=()),
    )


def _source(job: JobTrace, file: str) -> str:
    """Names the job's input to which a file belongs, so that a folder's parts are one source."""
    holding = (each for each in job.inputs if file.startswith(f"{each}/"))
    return shown_path(next(holding, file)) or "its input"


def _class_name(binary_name: str) -> str:
    return one_row(binary_name.rpartition(".")[2].rpartition("$")[2][:LINE_WIDTH])


def _lines(task: Record, key: str, most: int) -> Lines:
    first = tuple(map(_text, task.all(key)[:most]))
    return Lines(count=max(task.number(f"{key}_count"), len(first)), first=first)


def _text(line: str) -> str:
    text = printable(line[:LINE_WIDTH]).replace("\n", "\\n")[: 2 * LINE_WIDTH]
    return f"{text}…" if len(line) > LINE_WIDTH else text
