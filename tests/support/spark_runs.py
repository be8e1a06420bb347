"""Runs many small PySpark programs in one JVM, since starting one costs more than any of them."""

import json
import textwrap
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import mkdtemp

from problems.loader import load_folder
from sandbox.streaming.engine import Engine
from tests.support.problems import write_files
from worker.grading.execution import TRACED_BYTES, Execution
from worker.grading.given_inputs import given_inputs
from worker.kinds.table import runner_for

SALES = "city,item,amount\nOsterby,pear,3\nLindholm,fig,10\nOsterby,plum,n/a\nVarne,fig,7\n"
OPENING = """\
import sys
from pyspark.sql import SparkSession, functions as F
spark = SparkSession.builder.getOrCreate(); sc = spark.sparkContext; source, out = sys.argv[1:]
def sales(): return spark.read.csv(source, "city string, item string, amount string", header=True)
"""
FIRST_LINE = OPENING.count("\n") + 1
"""The number of the first line after the opening."""


def pyspark(body):
    """The files of a program that has `spark`, `sc`, `F`, `source`, `out` and `sales()`."""
    return {"job.py": (OPENING + textwrap.dedent(body).lstrip("\n")).encode()}


def notebook(*cells):
    """The files of a notebook with a heading, and then these cells of code."""
    code = [{"cell_type": "code", "source": textwrap.dedent(cell)} for cell in cells]
    heading = {"cell_type": "markdown", "source": "# Sales"}
    return {"job.ipynb": json.dumps({"nbformat": 4, "cells": [heading, *code]}).encode()}


def sales_problem(folder, keys=""):
    """A Spark problem whose one dataset is `SALES`."""
    dataset = '[[dataset]]\nname = "sample"\nvisible = true\ninput = "sales.csv"\n'
    manifest = f'title = "Sales"\nkind = "spark"\n{keys}\n{dataset}expected = "sales.csv"\n'
    return load_folder(write_files(folder, {"problem.toml": manifest, "sales.csv": SALES}))


@dataclass
class SharedSpark:
    """Runs programs as if they were one submission, which no real ones ever are."""

    engine: Engine
    folder: Path
    owner: object = field(default_factory=object)

    def run(self, files, keys=""):
        """Gives the outcome of a traced run, on the problem with these further keys."""
        problem = sales_problem(Path(mkdtemp(dir=self.folder)), keys)
        runner = runner_for(problem.manifest, self.engine)
        built = runner.build(problem, files)
        assert not built.findings
        if "job.scala" not in files:  # which is run where it was compiled
            built = replace(built, owner=self.owner)
        dataset = problem.manifest.dataset[0]
        inputs = given_inputs(problem, dataset)
        execution = Execution(problem, built, dataset, inputs, traced_bytes=TRACED_BYTES)
        return runner.run(execution, Path(mkdtemp(dir=self.folder)))

    def close(self):
        runner_for(sales_problem(self.folder).manifest, self.engine).end_used(self.engine)
