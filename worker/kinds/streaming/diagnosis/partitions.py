"""Finds lines that belong together but go to different reducers."""

from dataclasses import replace

from core.results.report import Finding
from worker.grading.diagnosis.hints import quoted
from worker.grading.judge import Judged
from worker.kinds.streaming.diagnosis import source_lines
from worker.kinds.streaming.diagnosis.case import ReproducedCase
from worker.kinds.streaming.diagnosis.hints import hint
from worker.kinds.streaming.diagnosis.line_forms import delimiters_in
from worker.kinds.streaming.diagnosis.steps import PipelineStep


def parted_keys(case: ReproducedCase) -> Finding | None:
    """Runs each stage with one reducer, and words a hint if the rows then come right."""
    if _has_right_rows(case.judged):
        return None
    experimenter = case.experimenter
    for step in case.steps:
        if step.phase != "reduce" or step.round > 1 or step.job.reducers < 2:
            continue
        schedules = experimenter.in_several_orders(
            replace(experimenter.schedule, one_reducer=step.stage)
        )
        if all(_has_right_rows(experimenter.run(each)) for each in schedules):
            # The keys may be as meant, and the student's own settings wrong.
            if case.plan.stages[step.stage].is_students:
                return hint("reducer-count/own", stage=step.stage_name, count=step.job.reducers)
            return _blame_the_keys(case, step) or case.symptom_hint(
                "reducer-count", step.script, where=case.of_stage(step), count=step.job.reducers
            )
    return None


def _has_right_rows(judged: Judged | None) -> bool:
    """Whether the rows are right in any order, since the number of reducers changes it."""
    if judged is None:
        return False
    return judged.passed or bool(judged.report.diff and judged.report.diff.reordered)


def _blame_the_keys(case: ReproducedCase, reducer: PipelineStep) -> Finding | None:
    """If keys that share their first field went to several reducers, names what printed them."""
    joiner = reducer.job.keys.reducer_input_separator.encode()
    keys_by_reducer = [
        [line.partition(joiner)[0] for line in reducer.lines_of(script_run.read)]
        for script_run in reducer.script_runs
    ]
    mappers = [s for s in case.steps if s.job is reducer.job and s.phase == "map"]
    for mapper in mappers:
        lines = [line for line in mapper.printed if line.strip()]
        own_keys = list(dict.fromkeys(line.partition(mapper.separator)[0] for line in lines))
        for delimiter in delimiters_in(own_keys)[:1]:
            parted = _parted(keys_by_reducer, delimiter)
            if parted is None or not case.swaps.allows_blaming(mapper.script):
                continue
            field, one, other = map(quoted, parted)
            line = source_lines.sole_line(case.source_of(mapper.script), source_lines.PRINTS)
            if any(mapper.separator in each for each in lines):
                return hint("key-too-wide", mapper.script, line, field=field, one=one, other=other)
            return hint(
                "key-without-tab",
                mapper.script,
                line,
                tab=mapper.separator_name,
                example=quoted(lines[0]),
                effect=f"Lines about {field} then go to several reducers.",
            )
    return None


def _parted(
    keys_by_reducer: list[list[bytes]], delimiter: bytes
) -> tuple[bytes, bytes, bytes] | None:
    """Finds a first field, and two keys with it that different reducers read."""
    first_seen: dict[bytes, tuple[int, bytes]] = {}
    for reducer, keys in enumerate(keys_by_reducer):
        for key in keys:
            field = key.partition(delimiter)[0]
            earlier_reducer, earlier_key = first_seen.setdefault(field, (reducer, key))
            if earlier_reducer != reducer and earlier_key != key:
                return field, earlier_key, key
    return None
