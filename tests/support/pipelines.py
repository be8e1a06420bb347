"""Problems whose pipelines students shape, and scripts for them."""

import textwrap

from problems.loader import parse_manifest
from tests.support.problems import COPY, SAMPLE, copy_problem, script

CHAIN = '[[stage]]\nmapper = "map#.py"\nreducer = "reduce#.py"\nchain = {}\n'
OWN = '[own_pipeline]\n[[stage]]\nmapper = "mapper.py"\nreducer = "reducer.py"\n'

TEXT = "fig pear fig\nplum fig\npear kiwi\nfig plum\n"
COUNTS = "fig\t4\nkiwi\t1\npear\t2\nplum\t2\n"
SPLIT = """
    import sys
    for line in sys.stdin:
        for word in line.split():
            print(word, 1, sep="\\t")
"""
ADD = """
    import itertools, sys
    for word, rows in itertools.groupby(map(str.split, sys.stdin), lambda row: row[0]):
        print(word, sum(int(count) for _, count in rows), sep="\\t")
"""


def manifest_with(tables, datasets=SAMPLE):
    return parse_manifest(f'title = "T"\n{textwrap.dedent(tables)}\n{datasets}'.encode())


def counting_problem(folder, tables, files=None, datasets=SAMPLE):
    """A problem whose answer is how often each word occurs."""
    files = {"out.txt": COUNTS} | (files or {})
    return copy_problem(folder, "", TEXT, files, f"{textwrap.dedent(tables)}\n{datasets}")


def scripts_of(pipeline=None, **code):
    """Makes a submission from each script's code by its stem, and the text of a `pipeline.toml`."""
    files = {f"{stem}.py": script(text) for stem, text in code.items()}
    return files | ({"pipeline.toml": textwrap.dedent(pipeline).encode()} if pipeline else {})


def counting_chain(numbers, counts_in):
    """Makes a chain's scripts, of which one job counts the words and the others copy."""
    code = {}
    for number in numbers:
        jobs = (SPLIT, ADD) if number == counts_in else (COPY, COPY)
        code[f"map{number}"], code[f"reduce{number}"] = jobs
    return scripts_of(**code)
