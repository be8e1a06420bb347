"""Repairs the lines that one script passes on, and sees whether the answer comes right.

If it does, the later scripts were right all along. This needs no reference solution.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from operator import methodcaller

from core.results.report import Finding
from sandbox.streaming.local.printed import Rewrite
from worker.grading.diagnosis.hints import quoted
from worker.kinds.streaming.diagnosis import source_lines
from worker.kinds.streaming.diagnosis.case import ReproducedCase
from worker.kinds.streaming.diagnosis.experimenter import has_passed
from worker.kinds.streaming.diagnosis.hints import hint
from worker.kinds.streaming.diagnosis.line_forms import Form, delimiter_of, delimiters_in, form_of
from worker.kinds.streaming.diagnosis.steps import PipelineStep

MOST_DELIMITERS = 2
MOST_FIELDS = 4
MOST_FORMS = 4


@dataclass(frozen=True)
class Repair:
    """A change to each line that a script prints, and the hint to give if it mends the answer."""

    change: Callable[[bytes], bytes | None]
    finding: Finding
    is_plain_mistake: bool = True
    """False if such lines may be meant, so that the mistake could be in how they are read."""
    fits_any_order: bool = True
    """False if it is made for the very lines that the failing run printed."""


def repair_lines(case: ReproducedCase) -> Finding | None:
    """Tries each repair on each script but the last, and gives the first that works."""
    experimenter = case.experimenter
    for step in case.steps[:-1]:
        if step.round > 1 or step.phase == "combine" or not case.source_of(step.script):
            continue
        for repair in _repairs(step, case.source_of(step.script)):
            rewrite = Rewrite(step.script, step.phase, repair.change)
            schedules = (
                experimenter.in_several_orders(experimenter.schedule)
                if repair.fits_any_order
                else [experimenter.schedule]
            )
            if not all(has_passed(experimenter.run_rewritten(rewrite, each)) for each in schedules):
                continue
            if repair.is_plain_mistake and case.swaps.allows_blaming(step.script):
                return repair.finding
            if case.swaps.culprit == step.script:
                return repair.finding
    return None


def _repairs(step: PipelineStep, script: bytes) -> Iterator[Repair]:
    yield from _leave_out_stray_lines(step, script)
    yield from _strip_spaces(step)
    yield from _drop_repeated_last_line(step)
    if step.phase == "map" and step.job.reducers:
        yield from _add_separator(step, script)
        yield from _merge_cases(step)


def _add_separator(step: PipelineStep, script: bytes) -> Iterator[Repair]:
    """Proposes a tab in place of another delimiter, in lines that have none."""
    separator = step.separator
    lacking = [line for line in step.printed if line.strip() and separator not in line]
    for delimiter in delimiters_in(lacking)[:MOST_DELIMITERS]:
        finding = hint(
            "key-without-tab",
            step.script,
            source_lines.sole_line(script, source_lines.PRINTS),
            tab=step.separator_name,
            example=quoted(lacking[0]),
            effect="The answer is right once it is there.",
        )
        # The delimiter may also stand inside the key or the value, as a space does in a name.
        most = min(MOST_FIELDS, max(line.count(delimiter) for line in lacking))
        cuts = [methodcaller("split", delimiter, 1)]
        if most > 1:
            cuts += [methodcaller("rsplit", delimiter, count) for count in range(1, most + 1)]
        for cut in cuts:
            yield Repair(_rejoining(cut, separator), finding)


def _rejoining(cut: Callable[[bytes], list[bytes]], separator: bytes) -> Callable[[bytes], bytes]:
    """Makes an edit that cuts a line with no separator, and joins its fields with one."""

    def change(line: bytes) -> bytes:
        if separator in line:
            return line
        return separator.join(field.strip() for field in cut(line) if field)

    return change


def _strip_spaces(step: PipelineStep) -> Iterator[Repair]:
    """Proposes to take away the spaces around fields."""

    def stripped(line: bytes) -> bytes:
        return step.separator.join(field.strip(b" ") for field in line.split(step.separator))

    if example := next((line for line in step.printed if stripped(line) != line), None):
        yield Repair(stripped, hint("stray-spaces", step.script, example=quoted(example)))


def _merge_cases(step: PipelineStep) -> Iterator[Repair]:
    """Proposes keys in lower case, if two differ in nothing else."""

    def lowered(line: bytes) -> bytes:
        key, separator, value = line.partition(step.separator)
        text = key.decode(errors="surrogateescape").lower()
        return text.encode(errors="surrogateescape") + separator + value

    spellings: dict[bytes, bytes] = {}
    for line in step.printed:
        key = line.partition(step.separator)[0]
        if (other := spellings.setdefault(lowered(key), key)) != key:
            finding = hint("key-case", step.script, one=quoted(other), other=quoted(key))
            yield Repair(lowered, finding)
            return


def _drop_repeated_last_line(step: PipelineStep) -> Iterator[Repair]:
    """Proposes to leave out a last line that is printed twice."""
    outputs = [step.lines_of(script_run.printed) for script_run in step.script_runs]
    doubled = Counter(lines[-1] for lines in outputs if len(lines) > 1 and lines[-1] == lines[-2])
    if not doubled:
        return
    seen: Counter[bytes] = Counter()

    def without_repeats(line: bytes) -> bytes | None:
        if line not in doubled:
            return line
        seen[line] += 1
        return None if seen[line] <= doubled[line] else line

    finding = hint("duplicate-keys/passed-on", step.script, example=quoted(min(doubled)))
    others_repeat = any(len(set(lines)) + 1 < len(lines) for lines in outputs)
    yield Repair(without_repeats, finding, is_plain_mistake=not others_repeat, fits_any_order=False)


def _leave_out_stray_lines(step: PipelineStep, script: bytes) -> Iterator[Repair]:
    """Proposes to leave out each group of like lines: headings, blanks, debugging output."""
    delimiter = delimiter_of(step.printed, step.separator)
    own_words = {
        word
        for word in re.findall(rb"""["'][\W_]{0,20}?([A-Za-z]{2,40})""", script)
        if not step.has_read(word)
    }

    def group_of(line: bytes) -> tuple[Form, bool]:
        first_word = re.match(rb"[\W_]{0,20}([A-Za-z]+)", line)
        return form_of(line, delimiter), bool(first_word and first_word[1] in own_words)

    def without(group: tuple[Form, bool]) -> Callable[[bytes], bytes | None]:
        return lambda line: None if group_of(line) == group else line

    groups: dict[tuple[Form, bool], list[bytes]] = {}
    for line in step.printed:
        groups.setdefault(group_of(line), []).append(line)
    if len(groups) < 2:
        return
    for group in sorted(groups, key=lambda group: len(groups[group]))[:MOST_FORMS]:
        form, is_own_text = group
        lines = groups[group]
        lacks_value = step.phase == "map" and not form.numeric_values
        example = f"lines such as {quoted(lines[0])}" if lines[0].strip() else "blank lines"
        yield Repair(
            without(group),
            hint("extra-output/passed-on", step.script, example=example),
            is_own_text or _is_heading(lines, delimiter) or lacks_value or not form.has_key,
        )


def _is_heading(lines: list[bytes], delimiter: bytes) -> bool:
    """Whether they are all one line, which holds words and no number."""
    fields = lines[0].split(delimiter)
    return len(set(lines)) == 1 and all(re.fullmatch(rb"\D+", field) for field in fields)
