"""Scores the diagnosis on the model-written, model-labelled solutions in tests/corpus.

`python -m benchmarks.corpus FOLDER` scores another folder of such files. Each `NAME.toml` is about
the problem in the folder `NAME` beside it or, if there is none, the bundled problem of that name.
"""

import re
import sys
import tomllib
from collections import Counter
from contextlib import closing
from enum import Enum
from itertools import chain
from pathlib import Path
from typing import Self

from pydantic import model_validator

from benchmarks.common import target
from core.base import Frozen
from core.results.report import Finding, Report, Verdict
from core.settings import Settings
from problems.kinds.streaming.manifest import StreamingManifest
from problems.loader import LIBRARY, load_folder
from problems.problem import MANIFEST, Problem
from sandbox.streaming.choosing import open_engine
from sandbox.streaming.engine import Engine
from worker.grading.datasets import DatasetMaker
from worker.grading.diagnosis.diagnose import diagnose
from worker.grading.grade import grade
from worker.kinds.streaming.narrowing import manifest_of
from worker.kinds.streaming.runner import StreamingRunner

CORPUS = Path(__file__).parents[1] / "tests/corpus"
FAULTS = CORPUS / "faults"
"""Solutions whose fault shows in another script than the one that holds it."""
# Words that tell a student which script to change, though the hint may name no file.
_POINTS_AT = re.compile(
    r"\b(?:your|make the|in the|this) (mapper|combiner|reducer)\b"
    r"|\b(?:a|each|the) (mapper|combiner|reducer) (?:sees|should|must|has to)\b",
    re.IGNORECASE,
)


class Case(Frozen):
    """One solution of the corpus, with its labels."""

    slug: str
    folder: Path
    """The problem's."""
    name: str
    expect: str | None = None
    """A code, "accepted", or "none" for a mistake that no code describes."""
    also: tuple[str, ...] = ()
    """Other codes that are true of it."""
    file: str | None = None
    faulty: tuple[str, ...] = ()
    """The scripts that hold the fault. Every other script is correct."""
    dataset: str = "sample"
    scripts: dict[str, str]
    """Those that differ from the reference solution's."""

    @model_validator(mode="after")
    def _is_labelled(self) -> Self:
        if self.expect is None and not self.faulty:
            raise ValueError(f"{self.slug}/{self.name} needs `expect` or `faulty`")
        return self


class Outcome(Enum):
    RIGHT = "right"
    SILENT = "silent"
    OTHER_TRUE_CODE = "another true code"
    WRONG = "wrong"


class Blame(Enum):
    CORRECT_SCRIPT = "hints that blame a correct script"
    FAULTY_SCRIPT = "hints that name the faulty one"
    NO_SCRIPT = "hints that name no script"
    NO_HINT = "failures with no hint"
    ACCEPTED = "faulty solutions accepted"


def load_corpus(folder: Path = CORPUS) -> list[Case]:
    cases = []
    for path in sorted(folder.glob("*.toml")):
        beside = path.with_suffix("")
        problem = beside if (beside / MANIFEST).is_file() else LIBRARY / path.stem
        for solution in tomllib.loads(path.read_text(encoding="utf-8"))["solution"]:
            cases.append(Case(slug=path.stem, folder=problem, **solution))
    return cases


def problem_of(case: Case) -> Problem:
    """Loads a case's problem. A bundled one keeps a large dataset only if the case asks for it."""
    problem = load_folder(case.folder)
    is_bundled = case.folder.parent == LIBRARY
    return problem.with_only(["sample", case.dataset, "hidden"]) if is_bundled else problem


def report_of(case: Case, engine: Engine) -> Report:
    problem = problem_of(case)
    scripts = problem.reference | {name: text.encode() for name, text in case.scripts.items()}
    runner = StreamingRunner(engine)
    data = DatasetMaker(problem, runner, Settings().dataset_cache)
    return diagnose(problem, scripts, grade(problem, scripts, runner, data), runner, data)


def outcome_of(case: Case, engine: Engine) -> tuple[Outcome, str]:
    report = report_of(case, engine)
    return outcome_in(report, case), summary_of(report)


def summary_of(report: Report) -> str:
    return f"{report.verdict} {[(hint.code, hint.file) for hint in report.hints]}"


def outcome_in(report: Report, case: Case) -> Outcome:
    """How the report's codes compare with what the case expects."""
    codes = {hint.code for hint in report.hints if case.file in (None, hint.file)}
    if (report.verdict is Verdict.ACCEPTED) != (case.expect == "accepted"):
        return Outcome.WRONG
    if len(codes) < len(report.hints) or codes - {case.expect, *case.also}:
        return Outcome.WRONG
    if case.expect in (*codes, "accepted", "none"):
        return Outcome.RIGHT
    return Outcome.OTHER_TRUE_CODE if codes else Outcome.SILENT


def blame_in(report: Report, case: Case) -> Blame:
    """Whom the report's hints point at, by their file or by their words."""
    if report.verdict is Verdict.ACCEPTED:
        return Blame.ACCEPTED
    manifest = manifest_of(problem_of(case))
    if any(_blames_a_correct_script(hint, manifest, case.faulty) for hint in report.hints):
        return Blame.CORRECT_SCRIPT
    if any(hint.file for hint in report.hints):
        return Blame.FAULTY_SCRIPT
    return Blame.NO_SCRIPT if report.hints else Blame.NO_HINT


def _blames_a_correct_script(
    hint: Finding, manifest: StreamingManifest, faulty: tuple[str, ...]
) -> bool:
    named = {role for role in manifest.roles if role == hint.file or role in hint.message}
    kinds = {"".join(groups).lower() for groups in _POINTS_AT.findall(hint.message)}
    faulty_kinds = set()
    for stage in manifest.stage:
        others = {stage.combiner: "combiner", stage.reducer: "reducer"}
        faulty_kinds |= {others.get(each, "mapper") for each in stage.scripts if each in faulty}
    return bool(named - set(faulty) or kinds - faulty_kinds)


def main(folders: list[Path]) -> bool:
    outcomes: Counter[tuple[str, Outcome]] = Counter()
    blames: Counter[Blame] = Counter()
    with closing(open_engine(Settings().engine, Settings().cache)) as engine:
        for case in chain.from_iterable(map(load_corpus, folders)):
            report = report_of(case, engine)
            title, said = f"{case.slug}/{case.name}", summary_of(report)
            if case.expect:
                outcome = outcome_in(report, case)
                kind = case.expect if case.expect in ("accepted", "none") else "coded"
                outcomes[kind, outcome] += 1
                if outcome is not Outcome.RIGHT:
                    print(f"{title}: {case.expect}, but {said}", flush=True)
            if case.faulty:
                blame = blame_in(report, case)
                blames[blame] += 1
                if blame is not Blame.FAULTY_SCRIPT:
                    print(f"{title}: the fault is in {', '.join(case.faulty)}; {said}", flush=True)
    return all([_print_outcomes(outcomes), _print_blames(blames)])


def _print_outcomes(counts: Counter[tuple[str, Outcome]]) -> bool:
    if not counts:
        return True
    for (kind, outcome), count in sorted(counts.items(), key=str):
        print(f"{kind:<10}{outcome.value:<20}{count:>4}")
    wrong = sum(count for (_, outcome), count in counts.items() if outcome is Outcome.WRONG)
    is_met = target("wrong codes or verdicts, none", wrong, wrong == 0)
    if coded := sum(count for (kind, _), count in counts.items() if kind == "coded"):
        share = counts["coded", Outcome.RIGHT] / coded
        is_met &= target("share with the right code, at least 0.9", share, share >= 0.9)
    return is_met


def _print_blames(counts: Counter[Blame]) -> bool:
    if not counts:
        return True
    for blame in Blame:
        print(f"{blame.value:<36}{counts[blame]:>4}")
    wrong = counts[Blame.CORRECT_SCRIPT]
    return target(f"{Blame.CORRECT_SCRIPT.value}, none", wrong, wrong == 0)


if __name__ == "__main__":
    sys.exit(not main([Path(each) for each in sys.argv[1:]] or [CORPUS, FAULTS]))
