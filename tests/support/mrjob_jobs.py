"""A small mrjob problem, and jobs for it that are written in a few lines."""

import textwrap

from problems.loader import load_folder
from tests.support.problems import write_files

MAPPER = """
    def mapper(self, _, line):
        key, number = line.split()
        yield key, int(number)
"""
REDUCER = """
    def reducer(self, key, values):
        yield key, sum(values)
"""
ROWS = "fig 1\npear 10\nfig 2\nfig 6\npear 30\nfig 3\nplum 7\nfig 8\n"
SUMS = '"fig"\t20\n"pear"\t40\n"plum"\t7\n'
SAMPLE = '[[dataset]]\nname = "sample"\nvisible = true\ninput = "in.txt"\nexpected = "out.txt"\n'
_START = "import sys\nfrom mrjob.job import MRJob\nfrom mrjob.step import *\nclass Job(MRJob):\n"


def job(*members, main="Job.run()"):
    """A submission whose class has these members. Its first stands on line 5."""
    body = "\n".join(textwrap.dedent(member).strip("\n") for member in members)
    source = f"{_START}{textwrap.indent(body, '    ')}\n{textwrap.dedent(main)}\n"
    return {"job.py": source.encode()}


def line_of(files, text):
    """The number of the first line of a job that has this text."""
    return files["job.py"].decode().partition(text)[0].count("\n") + 1


def sums_problem(folder, settings="", expected=SUMS, files=None, tables=SAMPLE, varies=False):
    """A problem whose answer is each key's sum, unless another is given."""
    head = f'kind = "mrjob"\ntitle = "Sums"\nvary_schedules = {str(varies).lower()}'
    defaults = {
        "problem.toml": f"{head}\n{settings}\n{tables}",
        "in.txt": ROWS,
        "out.txt": expected,
    }
    return load_folder(write_files(folder, defaults | (files or {})))
