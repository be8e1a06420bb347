"""Guesses how a Spark program is run, in any of its languages."""

import re

from problems.guessing.arguments import program_guess
from problems.guessing.job import Clues, JobGuess, JobGuesser


class SparkGuesser(JobGuesser):
    """Sources that import Spark, or a notebook that uses the session which it is given."""

    sign = re.compile(r"\bpyspark\b|\borg\.apache\.spark\b|\bsc\.textFile\b|\bspark\.(read|sql)\b")
    start = re.compile(r"\b(void|def) +main *\(|\bextends +App\b|getOrCreate\(|\bSparkContext\(")

    def guess(self, clues: Clues) -> JobGuess:
        return program_guess(clues, runner="spark-submit")
