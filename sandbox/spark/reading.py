"""Makes a reply of the records that came out of the jail. No record can make this fail."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

from sandbox.jail.program import Ending, ScriptRun
from sandbox.jvm.request import Record, whole_number
from sandbox.jvm.thrown import LONGEST_NAME, causes_of
from sandbox.program_jail.setup import HOME
from sandbox.spark.reply import (
    CallSite,
    Job,
    JvmCause,
    PythonError,
    PythonFrame,
    Reply,
    Stage,
    Write,
)

_MOST_FRAMES = 120
_MOST_PARAMETERS = 20
_MOST_ARGUMENTS = 8
_MOST_JOBS = 400
_MOST_STAGES = 2000
_MOST_WRITES = 100
_MOST_NOTES = 5000
_LONGEST_TEXT = 4000
_LONGEST_NOTE = 64_000
_SITE = re.compile(r"(?:(\S*) at )?(.+):(\d{1,9})", re.ASCII)
_COUNTS = (
    *("input_records", "input_bytes", "output_records", "output_bytes", "result_bytes"),
    *("shuffle_read_records", "shuffle_read_bytes", "shuffle_write_records", "shuffle_write_bytes"),
)
_NOTHING = Record(b"")
_JVM_OUT_OF_MEMORY_EXIT = 3
_JVM_OUT_OF_MEMORY_WORDS = b"Terminating due to java.lang.OutOfMemoryError"

ByKind = dict[str, list[Record]]


def read_reply(script_run: ScriptRun, records: list[Record], files: Collection[str]) -> Reply:
    """Reads a run's records. `files` are the names of those in the program's working folder."""
    by_kind: ByKind = defaultdict(list)
    for record in records:
        by_kind[record.kind].append(record)
    causes = _causes(by_kind)
    error, task_error = (
        _python_error(by_kind[kind][-1], files) if by_kind[kind] else None
        for kind in ("python-error", "task-error")
    )
    has_failed_in_task = any(cause.type.endswith(".PythonException") for cause in causes)
    jobs = _jobs(by_kind)
    reply = Reply(
        _with_exit_code(script_run, by_kind),
        error=error,
        task_error=task_error if has_failed_in_task else None,
        caught_task_error=None if has_failed_in_task else task_error,
        causes=causes,
        jobs=jobs,
        job_count=max([len(jobs), *(each.number("count") for each in by_kind["jobs"])]),
        writes=[_write(record) for record in by_kind["write"][-_MOST_WRITES:]],
        notes=list(_notes(by_kind["note"])),
        records=records,
    )
    if reply.script_run.ending is Ending.CRASH and _ran_out_of_memory(reply):
        return replace(reply, script_run=replace(reply.script_run, ending=Ending.MEMORY))
    return reply


def _with_exit_code(script_run: ScriptRun, by_kind: ByKind) -> ScriptRun:
    """Takes the program's exit code for the run's, since the jail outlives the program."""
    if script_run.ending is not Ending.OK:
        return script_run
    code = by_kind["exit"][0].number("code") if by_kind["exit"] else 0
    if code == 0 and by_kind["thrown"]:
        code = 1
    return replace(script_run, ending=Ending.CRASH, exit_code=code) if code else script_run


def _ran_out_of_memory(reply: Reply) -> bool:
    run = reply.script_run
    if run.exit_code == _JVM_OUT_OF_MEMORY_EXIT and _JVM_OUT_OF_MEMORY_WORDS in run.stderr:
        return True
    errors = [each for each in (reply.error, reply.task_error, *reply.causes) if each]
    return any(
        each.type.endswith("MemoryError") and "native thread" not in each.message for each in errors
    )


def _python_error(record: Record, files: Collection[str]) -> PythonError:
    frames = []
    for text in record.all("frame")[-_MOST_FRAMES:]:
        line, function, path, *_ = [*text[: 3 * LONGEST_NAME].split(" ", 2), "", ""]
        name = path.removeprefix(f"{HOME}/")
        is_own = name != path and name in files
        frames.append(PythonFrame(name if is_own else path, whole_number(line), function, is_own))
    return PythonError(
        type=record.text("type")[:LONGEST_NAME],
        message=record.text("message")[:_LONGEST_TEXT],
        frames=frames,
        condition=record.text("condition")[:LONGEST_NAME],
        parameters=_parameters(record),
        record=tuple(each[:_LONGEST_TEXT] for each in record.all("argument")[:_MOST_ARGUMENTS]),
        stage=record.number("stage") if record.get("stage") else None,
    )


def _causes(by_kind: ByKind) -> list[JvmCause]:
    conditions = {record.number("cause"): record for record in by_kind["condition"]}
    causes = []
    for index, cause in enumerate(causes_of(by_kind["cause"])):
        record = conditions.get(index, _NOTHING)
        causes.append(
            JvmCause(
                cause.type,
                cause.message[:_LONGEST_TEXT],
                cause.frames,
                condition=record.text("condition")[:LONGEST_NAME],
                parameters=_parameters(record),
                site=_site(record),
            )
        )
    return causes


def _parameters(record: Record) -> dict[str, str]:
    pairs = zip(record.all("key")[:_MOST_PARAMETERS], record.all("value"), strict=False)
    return {key[:LONGEST_NAME]: value[:_LONGEST_TEXT] for key, value in pairs}


def _site(record: Record) -> CallSite | None:
    """Reads one of Spark's call sites, such as "collect at Top.scala:9"."""
    found = _SITE.fullmatch(record.text("site")[: 2 * LONGEST_NAME])
    if found is None:
        return None
    return CallSite(found[1] or "", found[2].removeprefix(f"{HOME}/"), int(found[3]))


def _jobs(by_kind: ByKind) -> list[Job]:
    stage_ends = {_stage_key(record): record for record in by_kind["stage-end"]}
    stages = defaultdict(list)
    for start in by_kind["stage"][:_MOST_STAGES]:
        end = stage_ends.get(_stage_key(start), _NOTHING)
        stages[start.number("job")].append(
            Stage(
                start.number("number"),
                _site(start),
                max(start.number("tasks"), 0),
                _state(end),
                start.is_true("batched"),
                **{name: max(end.number(name), 0) for name in _COUNTS},
            )
        )
    ends = {record.number("number"): record for record in by_kind["job-end"]}
    starts = {record.number("number"): record for record in by_kind["job"][:_MOST_JOBS]}
    return [
        Job(number, _site(start), _state(ends.get(number, _NOTHING)), stages[number])
        for number, start in starts.items()
    ]


def _stage_key(record: Record) -> tuple[int, int]:
    return record.number("job"), record.number("number")


def _state(end: Record) -> str:
    if end is _NOTHING:
        return "running"
    return "succeeded" if end.is_true("succeeded") else "failed"


def _write(record: Record) -> Write:
    return Write(
        record.text("path")[:_LONGEST_TEXT],
        record.text("format")[:LONGEST_NAME].lower(),
        record.is_true("header"),
        record.text("separator")[:LONGEST_NAME],
    )


def _notes(records: list[Record]) -> Iterator[dict[str, Any]]:
    for record in records[:_MOST_NOTES]:
        try:
            note = json.loads(record.text("json")[:_LONGEST_NOTE])
        except (ValueError, RecursionError):
            continue
        if isinstance(note, dict):
            yield note
