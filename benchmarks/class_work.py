"""Right, wrong and endless submissions to a bundled problem of each kind."""

import shutil
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import tomlkit

from core.results.report import Verdict
from problems.loader import LIBRARY, load_folder
from problems.problem import MANIFEST, Problem

Files = dict[str, bytes]


@dataclass(frozen=True)
class Exercise:
    """A bundled problem, and how its reference is made to loop for ever."""

    slug: str
    looping_file: str
    before_the_loop: bytes
    loop: bytes

    @cached_property
    def problem(self) -> Problem:
        return load_folder(LIBRARY / self.slug)

    def without_large_data(self, folder: Path) -> Problem:
        copy = folder / self.slug
        for path, file in self.problem.files.items():  # some may be another problem's
            (copy / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy / path)
        keys = tomlkit.parse((copy / MANIFEST).read_text()).unwrap()
        keys["dataset"] = [each for each in keys["dataset"] if each["name"] != "large"]
        (copy / MANIFEST).write_text(tomlkit.dumps(keys))
        return load_folder(copy)

    def files(self, verdict: Verdict, number: int, salt: str = "") -> Files:
        """Makes a submission that earns this verdict, and differs from that of any other number."""
        files = self.problem.reference
        if verdict is Verdict.TIME_LIMIT:
            start, anchor, rest = files[self.looping_file].partition(self.before_the_loop)
            assert anchor, f"The reference of {self.slug} has changed."
            files[self.looping_file] = start + anchor + self.loop + rest
        elif verdict is not Verdict.ACCEPTED:
            choices = [each for each in self.problem.solutions() if each.verdict is verdict]
            files = dict(choices[number % len(choices)].scripts)
        return {
            name: text + f"{'#' if name.endswith('.py') else '//'} {salt} {number}\n".encode()
            for name, text in files.items()
        }


EXERCISES = {
    "streaming": Exercise("strike-rate", "mapper.py", b"import sys\n", b"while True: pass\n"),
    "mrjob": Exercise(
        "mrjob-station-gaps", "silences.py", b"(self, _, line):\n", b"        while True: pass\n"
    ),
    "java": Exercise(
        "movielens-top-ten-java", "TopTen.java", b"throws Exception {", b"while (args != null) {}"
    ),
    "spark": Exercise(
        "spark-access-log", "traffic.py", b"def is_served(fields):\n", b"    while True: pass\n"
    ),
}
