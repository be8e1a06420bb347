"""A corpus of model-written, model-labelled programs, and the scoring of their hints."""

import tomllib
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from core.results.report import Verdict
from core.settings import Settings
from core.uploads.notebooks import python_source
from problems.loader import load_folder
from sandbox.streaming.choosing import open_engine
from tests.support.problems import diagnosed

CORPORA = Path(__file__).parents[1] / "corpus"


@dataclass(frozen=True)
class LabelledProgram:
    folder: Path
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
        return diagnosed(load_folder(self.folder / self.problem), self.submission, engine)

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
        source = python_source(hint.file, self.submission[hint.file]).decode()
        blamed = source.splitlines()[hint.line - 1] if hint.line else source
        return any(text in blamed for text in self.faulty_lines)


@dataclass(frozen=True)
class Corpus:
    """A folder with a TOML file for each set of programs, and the problems that they answer."""

    folder: Path

    @property
    def set_names(self):
        return [path.stem for path in sorted(self.folder.glob("*.toml"))]

    def load_set(self, name):
        programs = tomllib.loads((self.folder / f"{name}.toml").read_text())["program"]
        return [LabelledProgram(self.folder, **each) for each in programs]

    def all_programs(self):
        """Gives every set's programs, by name."""
        return {each.name: each for name in self.set_names for each in self.load_set(name)}

    def changed(self, name, *replacements):
        """Gives a program's files with pieces of its text replaced."""
        files = self.all_programs()[name].files
        for old, new in replacements:
            assert any(old in text for text in files.values())
            files = {path: text.replace(old, new) for path, text in files.items()}
        return {path: text.encode() for path, text in files.items()}

    def print_scores(self, set_names):
        """Prints each program's hint, and each set's score."""
        with closing(open_engine("local", Settings().cache)) as engine:
            for set_name in set_names or self.set_names:
                scores = Counter()
                for program in self.load_set(set_name):
                    report = program.report(engine)
                    scores[program.score(report)] += 1
                    print(f"{program.score(report):<7}{program.name}: {report.verdict}", flush=True)
                    for hint in report.hints:
                        print(f"       {hint.code} [{hint.place}] {hint.message}")
                print(f"{set_name}: {dict(scores)}")
