"""Guesses how a Java MapReduce program is run."""

import re

from problems.guessing.arguments import program_guess
from problems.guessing.job import Clues, JobGuess, JobGuesser


class JavaGuesser(JobGuesser):
    """Sources that import Hadoop."""

    sign = re.compile(r"\borg\.apache\.hadoop\.")
    start = re.compile(r"\bvoid +main *\(")

    def guess(self, clues: Clues) -> JobGuess:
        return program_guess(clues, runner="jar")
