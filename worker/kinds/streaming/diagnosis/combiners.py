"""Finds a combiner that changes the answer, and says what it does to the lines."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from core.results.report import Finding
from core.text.display import counted
from sandbox.streaming.local.printed import Rewrite
from worker.grading.diagnosis.hints import quoted
from worker.kinds.streaming.diagnosis.case import ReproducedCase
from worker.kinds.streaming.diagnosis.hints import hint
from worker.kinds.streaming.diagnosis.line_forms import is_number
from worker.kinds.streaming.diagnosis.steps import PipelineStep

MOST_VALUES = 3
_RIGHT_WITHOUT = "The answer is right without this combiner, and wrong with it."
_RIGHT_WITH_ANOTHER = "With a right combiner in place of this one, the answer is right."


def faulty_combiner(case: ReproducedCase) -> Finding | None:
    """Runs the job without each combiner, and blames one if the answer then comes right."""
    experimenter = case.experimenter
    for step in case.steps:
        if step.phase != "combine" or step.round > 1:
            continue
        if step is case.failed_step and experimenter.schedule.combiner_passes == 1:
            return None  # the crash says more than a hint could
        without = replace(experimenter.schedule, without_combiner=step.stage)
        if all(map(experimenter.passes, experimenter.in_several_orders(without))):
            return _blame(case, step) or case.symptom_hint(
                "combiner-mismatch", _reducer_after(step)
            )
        if case.swaps.culprit == step.script and step.script != _reducer_after(step):
            return _describe(case, step, _RIGHT_WITH_ANOTHER)
    return None


def _reducer_after(combiner: PipelineStep) -> str | None:
    return combiner.job.reducer.script if combiner.job.reducer else None


def _blame(case: ReproducedCase, step: PipelineStep) -> Finding | None:
    """Blames a combiner without which the answer is right, unless a reducer may misread it."""
    swaps = case.swaps
    if not swaps.allows_blaming(step.script) or (
        case.experimenter.is_quick and swaps.clears(step.script)
    ):
        return None
    finding = _describe(case, step, _RIGHT_WITHOUT)
    is_about_values = finding.code in ("combiner-changes-answer", "combiner-repeats")
    if is_about_values and swaps.culprit is None and _has_an_ignored_value(case, step):
        return None
    return finding


def _describe(case: ReproducedCase, step: PipelineStep, proof: str) -> Finding:
    """Words the hint that best says what a faulty combiner does. `proof` is how it was found."""
    experimenter = case.experimenter
    if experimenter.schedule.combiner_passes > 1 and experimenter.passes(
        replace(experimenter.schedule, combiner_passes=1)
    ):
        return hint("combiner-repeats", step.script, case.crash_line_in(step.script))
    if not any(line.strip() for line in step.printed):
        count = counted(sum(script_run.lines_in for script_run in step.script_runs), "line")
        return case.symptom_hint(
            "no-output", step.script, True, count=count, phase="combine", where=""
        )
    reads_values = any(step.separator in line.rstrip() for line in step.read)
    if reads_values and not any(step.separator in line for line in step.printed):
        tab = step.separator_name
        example = quoted(step.printed[0])
        return hint("key-without-tab", step.script, tab=tab, example=example, effect=proof)
    if step.is_whole and (finding := _changed_keys(step, proof)):
        return finding
    return hint("combiner-changes-answer", step.script, proof=proof, example=_example(step))


def _changed_keys(step: PipelineStep, proof: str) -> Finding | None:
    """Finds a key that the combiner invents, puts out of order or loses."""
    keys = step.job.keys
    joiner = keys.reducer_input_separator.encode()

    def keys_of(lines: bytes, separator: bytes) -> list[bytes]:
        fields = (line.split(separator)[: keys.reducer_key_fields] for line in lines.splitlines())
        return [joiner.join(each) for each in fields]

    for script_run in step.script_runs:
        read = {key: place for place, key in enumerate(keys_of(script_run.read, joiner))}
        printed = keys_of(script_run.printed, step.separator)
        for key in printed:
            if key not in read:
                return hint("combiner-changes-keys", step.script, proof=proof, key=quoted(key))
        for key, other in pairwise(printed):
            if read[key] > read[other]:
                wording = "combiner-changes-keys/order"
                return hint(wording, step.script, proof=proof, key=quoted(key), other=quoted(other))
        if lost := sorted(read.keys() - set(printed), key=read.__getitem__):
            is_last = lost == [max(read, key=read.__getitem__)] and len(read) > 1
            where = " That is the last key of its input." if is_last else ""
            key_text = quoted(lost[0])
            return hint("combiner-loses-keys", step.script, proof=proof, key=key_text, where=where)
    return None


def _example(step: PipelineStep) -> str:
    """Quotes a line in and a line out, if the combiner changes the number of fields."""
    widths = {line.count(b"\t") for line in step.read}
    if not widths or step.separator != b"\t" or step.printed[0].count(b"\t") in widths:
        return ""
    return f" It reads lines such as {quoted(step.read[0])}, but prints {quoted(step.printed[0])}."


def _has_an_ignored_value(case: ReproducedCase, step: PipelineStep) -> bool:
    """Whether a number that it prints can be changed with no effect, as when lines are counted."""
    if case.report.fingerprint is None or not step.read or not step.printed:
        return False
    fields = step.printed[0].split(step.separator)[: step.read[0].count(b"\t") + 1]
    columns = range(step.job.keys.reducer_key_fields, len(fields))
    for column in [each for each in columns if is_number(fields[each])][:MOST_VALUES]:
        rewrite = Rewrite(step.script, step.phase, _changing(column, step.separator))
        judged = case.experimenter.run_rewritten(rewrite, case.experimenter.schedule)
        if judged and judged.report.fingerprint == case.report.fingerprint:
            return True
    return False


def _changing(column: int, separator: bytes) -> Callable[[bytes], bytes]:
    """Makes an edit that changes the number in one column of a line."""

    def change(line: bytes) -> bytes:
        fields = line.split(separator)
        if column < len(fields):
            fields[column] = b"9" + fields[column].strip().lstrip(b"+-")
        return separator.join(fields)

    return change
