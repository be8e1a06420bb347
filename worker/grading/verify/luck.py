"""Finds what would let a right answer fail by luck."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from core.results.report import DatasetReport, Verdict
from core.results.verification import Remark
from core.text.display import decoded, printable
from core.uploads.mend import runnable
from problems.manifest import Comparison
from problems.problem import REFERENCE
from sandbox.engine import Engine
from sandbox.job import ValueOrder
from sandbox.local.engine import LocalEngine
from worker.grading.compare.rows import RowReader
from worker.grading.judge import judge
from worker.grading.schedules import MANY_SPLITS, Unlucky, Variation, find_unlucky, is_small
from worker.grading.verify.advice import setting_advice
from worker.grading.verify.explain import explain_failure, remark_on, with_rules
from worker.grading.verify.gaps import is_float_error
from worker.kinds.streaming.pipeline import Schedule, Trial

_ROUNDS = re.compile(rb"\bround\b|\.\d+[fF%]")
# Split points other than those at which students' solutions are tried.
_OTHER_SPLITS = (
    Variation(Schedule(maps=1), "split-dependent", "there is one mapper"),
    Variation(Schedule(maps=3), "split-dependent", "the input is cut in three"),
)


def luck_faults(trial: Trial, expected: Path, engine: Engine) -> Iterator[Remark]:
    """`trial` is the reference solution's, and it has passed."""
    local = LocalEngine.beside(engine)
    if fault := _schedule_or_tie(trial, expected, local):
        yield fault
    elif unlucky := _at_other_splits(trial, expected, local):
        yield _depends_on(trial, expected, unlucky, local)
    yield from _stops_on_an_edge(trial, expected, local)


def _schedule_or_tie(trial: Trial, expected: Path, local: Engine) -> Remark | None:
    """Two runs try everything at once. Only if one fails is each cause tried alone."""
    varies = trial.problem.manifest.vary_schedules
    for direction, values, passes in (
        (1, ValueOrder.ASCENDING, 1),
        (-1, ValueOrder.DESCENDING, 2),
    ):
        schedule = Schedule(values, MANY_SPLITS, passes) if varies else Schedule()
        nudged = _nudged(trial, direction)
        if judge(replace(nudged, schedule=schedule), expected, local).passed:
            continue
        alone = judge(nudged, expected, local).report
        if alone.verdict is Verdict.WRONG_ANSWER and nudged is not trial:
            return _tie(trial, expected, alone, local)
        if varies and (unlucky := find_unlucky(trial, expected, local)):
            return _depends_on(trial, expected, unlucky, local)
    return None


def _at_other_splits(trial: Trial, expected: Path, local: Engine) -> Unlucky | None:
    if is_small(trial) and trial.problem.manifest.vary_schedules:
        for variation in _OTHER_SPLITS:
            judged = judge(replace(trial, schedule=variation.schedule), expected, local)
            if not judged.passed:
                return Unlucky(variation, judged)
    return None


def _nudged(trial: Trial, direction: int) -> Trial:
    """With every script wrapped, and every module that they import."""
    if not any(map(_ROUNDS.search, trial.scripts.values())):
        return trial
    runner = Path(__file__).with_name("nudged.py").read_text(encoding="utf-8")
    scripts = {}
    for name, source in trial.scripts.items():
        # The runner gets a namespace of its own, so that its names cannot clash with the script's.
        call = f"{runner}\nrun_nudged({runnable(source)!r}, path, {direction}, script)"
        scripts[name] = f"exec({call!r}, {{'path': __file__, 'script': globals()}})".encode()
    return replace(trial, scripts=scripts)


def _tie(trial: Trial, expected: Path, report: DatasetReport, local: Engine) -> Remark:
    name, rules, diff = trial.dataset.name, trial.problem.manifest.compare, report.diff
    if diff is None:
        message = f"{name}: a value sits on a rounding tie."
        return remark_on(message, report, "Let the checker allow it.")

    def is_mended_by(other: Comparison) -> bool:
        nudged = (_nudged(with_rules(trial, other), direction) for direction in (1, -1))
        return all(judge(each, expected, local).passed for each in nudged)

    first = diff.rows[0]
    key = printable(decoded(RowReader(rules).key((first.expected or first.actual or "").encode())))
    subject = f"the value for `{', '.join(key.splitlines())}`" if key else "a value"
    message = f"{name}: {subject} sits on a rounding tie, so a right answer could print either row."
    setting = setting_advice(rules, diff, is_rounding=True, is_mended_by=is_mended_by)
    advice = f"{setting} Otherwise change the data." if setting else "Change the data."
    return remark_on(message, report, advice)


def _depends_on(trial: Trial, expected: Path, unlucky: Unlucky, local: Engine) -> Remark:
    name, when, report = trial.dataset.name, unlucky.variation.when, unlucky.judged.report
    if report.failure:
        varied = replace(trial, schedule=unlucky.variation.schedule)
        message = f"{name}: {REFERENCE} fails when {when}."
        return explain_failure(message, varied, expected, report, local)

    def is_mended_by(rules: Comparison) -> bool:
        other = with_rules(trial, rules)
        return not (
            find_unlucky(other, expected, local) or _at_other_splits(other, expected, local)
        )

    message = f"{name}: {REFERENCE} gives another answer when {when}."
    mend = "mend it, say in the statement how ties are broken, or set `vary_schedules = false`."
    if report.diff is None:
        return remark_on(message, report, mend.capitalize())
    is_a_sum = is_float_error(report.diff)
    setting = setting_advice(trial.problem.manifest.compare, report.diff, is_a_sum, is_mended_by)
    if is_a_sum:
        remedy = f"{setting} Otherwise round it." if setting else "Round it."
        advice = f"A sum of floats depends on its order. {remedy}"
    elif setting:
        advice = f"{setting} Otherwise {mend}"
    else:
        advice = mend.capitalize()
    return remark_on(message, report, advice)


def _stops_on_an_edge(trial: Trial, expected: Path, local: Engine) -> Iterator[Remark]:
    """A right answer that prints fewer digits could then take one round more, or one fewer."""
    manifest, own = trial.problem.manifest, trial.dataset.threshold
    if not any(stage.repeat and (own or stage.repeat.threshold) for stage in manifest.stage):
        return
    for factor in (0.99, 1.01):
        moved = replace(trial, schedule=Schedule(threshold_factor=factor))
        if not judge(moved, expected, local).passed:
            yield Remark(
                message=(
                    f"{trial.dataset.name}: a round's largest change is within 1% of the "
                    "threshold, so right answers could stop in different rounds."
                ),
                advice=("Move the threshold, or allow for it in `compare.tolerance`.",),
            )
            return
