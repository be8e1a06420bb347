"""More model-written folders, made to try the finished guess on layouts that it had not met."""

from tests.support.dropped.folders import BESIDE, IN_OUT, NO_SAMPLE, ONE_STAGE, Folder
from tests.support.dropped.pieces import (
    JAVA,
    MAPPER,
    MOVIES,
    MRJOB,
    PDF,
    PNG,
    PYSPARK,
    RATINGS,
    README,
    REDUCER,
    SAMPLE,
    SAMPLE_ANSWER,
    SCRIPTS,
    SECRET,
    SECRET_ANSWER,
    UNFINISHED,
    WRONG_MAPPER,
    notebook,
    under,
)

ARGPARSE = """import argparse
from pyspark.sql import SparkSession
parser = argparse.ArgumentParser()
parser.add_argument("--input", required=True)
parser.add_argument("--output", required=True)
parser.add_argument("--partitions", type=int, default=4)
"""

# fmt: off
LATER_FOLDERS = {
    "an autograder's export": Folder(
        {"README.md": README, "autograder/run_autograder": "#!/bin/sh\npython3 run_tests.py\n",
         "autograder/run_tests.py": "import unittest\n", "autograder/setup.sh": "pip install x\n",
         "autograder/tests/input1.txt": SECRET, "autograder/tests/output1.txt": SECRET_ANSWER,
         "handout/example_input.txt": SAMPLE, "handout/example_output.txt": SAMPLE_ANSWER,
         "handout/mapper.py": UNFINISHED, **under("ref", SCRIPTS)},
        {"+example": "handout/example_input.txt >handout/example_output.txt",
         "autograder-1": "autograder/tests/input1.txt >autograder/tests/output1.txt"},
        {"reference": "ref/mapper.py ref/reducer.py"}),
    "prefixed scripts in src": Folder(
        {"Assignment 2.txt": "Count words\n\nCount them.\n", "src/wc_map.py": MAPPER,
         "src/wc_red.py": REDUCER, "testdata/small.txt": SAMPLE, "testdata/big.txt": SECRET,
         "testdata/small.expected": SAMPLE_ANSWER, "testdata/big.expected": SECRET_ANSWER},
        {"big-testdata": "testdata/big.txt >testdata/big.expected",
         "small-testdata": "testdata/small.txt >testdata/small.expected"},
        {"reference": "src/wc_map.py src/wc_red.py"},
        {"stage": [{"mapper": "wc_map.py", "reducer": "wc_red.py"}]}, asks=(NO_SAMPLE,)),
    "PySpark with options": Folder(
        {"README.md": README, "job.py": ARGPARSE, "requirements.txt": "pyspark\n",
         "in/sample.csv": RATINGS, "in/full.csv": RATINGS, "out/full/part-00000-c000.csv": "1\n"},
        {"+sample": "in/sample.csv", "full": "in/full.csv >out/full/part-00000-c000.csv"},
        {"reference": "job.py"},
        {"program": {"args": ["--input", "{input}", "--output", "{output}"]}}, "spark"),
    "Java in three files, beside a skeleton": Folder(
        {"instructions.md": README, "answer/Count.java": JAVA, "skeleton/Count.java": JAVA,
         "answer/TokenMapper.java": "import org.apache.hadoop.io.Text;\nclass TokenMapper {}\n",
         "answer/Pair.java": "class Pair {}\n", "examples/in1.txt": SAMPLE,
         "examples/out1.txt": SAMPLE_ANSWER, "grading/in1.txt": SECRET,
         "run.sh": "hadoop jar wc.jar Count $1 $2\n"},
        {"+example-1": "examples/in1.txt >examples/out1.txt", "grading-1": "grading/in1.txt"},
        {"reference": "answer/Count.java answer/Pair.java answer/TokenMapper.java"},
        IN_OUT, "java"),
    "mrjob, right and buggy": Folder(
        {"lab3.md": README, "mr_count.py": MRJOB, "mr_count_buggy.py": MRJOB + "\n",
         "mrjob.conf": "runners: {}\n", "sample-input.txt": SAMPLE, "test-input.txt": SECRET,
         "test-output.txt": SECRET_ANSWER},
        {"+sample": "sample-input.txt", "test": "test-input.txt >test-output.txt"},
        {"reference": "mr_count.py", "wrong_answer/buggy": "mr_count_buggy.py"}, {}, "mrjob"),
    "release and source": Folder(
        {"release/README.md": README + "\n![](fig1.png)\n", "release/fig1.png": PNG,
         "release/mapper.py": UNFINISHED, "release/reducer.py": UNFINISHED,
         "release/sample.txt": SAMPLE, **under("instructor", SCRIPTS),
         "instructor/input.txt": SECRET, "instructor/README.md": "# Marking\n", "slides.pdf": PDF},
        {"+release-sample": "release/sample.txt", "instructor": "instructor/input.txt"},
        {"reference": "instructor/mapper.py instructor/reducer.py"},
        others={"release/fig1.png": "picture"}),
    "a folder for each numbered case": Folder(
        {"README.md": README, "avg.py": PYSPARK.replace("sys.argv[2]", "sys.argv[3]")
                                        + "movies = sc.textFile(sys.argv[2])\n",
         **under("case01", {"movies.csv": MOVIES, "ratings.csv": RATINGS, "expected.tsv": "a\n"}),
         **under("case02", {"movies.csv": MOVIES, "ratings.csv": RATINGS, "expected.tsv": "b\n"})},
        {f"test-{n}": f"movies=case0{n}/movies.csv ratings=case0{n}/ratings.csv "
                      f">case0{n}/expected.tsv" for n in (1, 2)},
        {"reference": "avg.py"}, {"program": {"args": ["{ratings}", "{movies}", "{output}"]}},
        "spark", asks=(NO_SAMPLE,)),
    "names in Spanish": Folder(
        {"enunciado.md": README, **under("solucion", SCRIPTS), "entrada.txt": SECRET,
         "salida.txt": SECRET_ANSWER},
        {"main": "entrada.txt >salida.txt"},
        {"reference": "solucion/mapper.py solucion/reducer.py"}, asks=(NO_SAMPLE,)),
    "a notebook beside its export": Folder(
        {"README.md": README, "hw4_solution.ipynb": notebook(PYSPARK), "hw4_solution.py": PYSPARK,
         "hw4.ipynb": notebook("import pyspark\n# YOUR CODE HERE"), "data/sample.txt": SAMPLE,
         "data/shakespeare.txt": SECRET, ".ipynb_checkpoints/hw4-checkpoint.ipynb": "{}"},
        {"+sample": "data/sample.txt", "shakespeare": "data/shakespeare.txt"},
        {"reference": "hw4_solution.ipynb", "accepted/solution": "hw4_solution.py"}, IN_OUT,
        "spark", asks=("Which solution is the reference",)),
    "last year's files beside this year's": Folder(
        {"README.md": README, **SCRIPTS, "old/mapper.py": WRONG_MAPPER, "old/reducer.py": REDUCER,
         "old/input.txt": SAMPLE, "input.txt": SECRET, "output.txt": SECRET_ANSWER,
         "sample.in": SAMPLE, "hadoop.log": "INFO mapreduce.Job: map 100%\n"},
        {"+sample": "sample.in", "main": "input.txt >output.txt"}, BESIDE, ONE_STAGE),
}
# fmt: on
