"""The model-written, model-labelled Java programs of tests/corpus/java/faulty, and their scoring.

`python -m tests.support.faulty_java [SET ...]` prints each program's hint, and each set's score.
"""

import sys
import tomllib
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from core.results.report import Verdict
from core.settings import Settings
from problems.loader import load_folder
from sandbox.streaming.choosing import open_engine
from tests.support.problems import diagnosed

FOLDER = Path(__file__).parents[1] / "corpus/java/faulty"


@dataclass(frozen=True)
class LabelledProgram:
    name: str
    problem: str
    expect: str
    """A hint's code, "accepted", or "none" where no hint is right."""
    files: dict
    faulty_lines: tuple = ()
    """A hint that names a line must name one that holds one of these."""

    @property
    def submission(self):
        return {path: text.encode() for path, text in self.files.items()}

    def report(self, engine):
        return diagnosed(load_folder(FOLDER / self.problem), self.submission, engine)

    def score(self, report):
        """Says whether the report is "right", "silent" where a hint was due, or "wrong"."""
        if (report.verdict is Verdict.ACCEPTED) != (self.expect == "accepted"):
            return "wrong"
        if report.verdict is Verdict.REJECTED:
            return "wrong"
        if not report.hints:
            return "right" if self.expect in ("accepted", "none") else "silent"
        is_right = all(hint.code == self.expect and self._is_fair(hint) for hint in report.hints)
        return "right" if is_right else "wrong"

    def _is_fair(self, hint):
        if hint.file is None:
            return True
        lines = self.files[hint.file].splitlines()
        blamed = lines[hint.line - 1] if hint.line else self.files[hint.file]
        return any(text in blamed for text in self.faulty_lines)


def load_set(name):
    programs = tomllib.loads((FOLDER / f"{name}.toml").read_text())["program"]
    return [LabelledProgram(**each) for each in programs]


def all_programs():
    """Gives every set's programs, by name."""
    paths = sorted(FOLDER.glob("*.toml"))
    return {each.name: each for path in paths for each in load_set(path.stem)}


def main(set_names):
    with closing(open_engine("local", Settings().cache)) as engine:
        for set_name in set_names:
            scores = Counter()
            for program in load_set(set_name):
                report = program.report(engine)
                scores[program.score(report)] += 1
                print(f"{program.score(report):<7}{program.name}: {report.verdict}", flush=True)
                for hint in report.hints:
                    print(f"       {hint.code} [{hint.place}] {hint.message}")
            print(f"{set_name}: {dict(scores)}")


if __name__ == "__main__":
    main(sys.argv[1:] or [path.stem for path in sorted(FOLDER.glob("*.toml"))])
