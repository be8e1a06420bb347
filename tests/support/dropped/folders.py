"""Model-written folders, laid out as instructors might, each with what it should be taken for."""

import gzip
from dataclasses import dataclass, field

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
    SCALA,
    SCRIPTS,
    SECRET,
    SECRET_ANSWER,
    UNFINISHED,
    WRONG_MAPPER,
    notebook,
    under,
)

ONE_STAGE = {"stage": [{"mapper": "mapper.py", "reducer": "reducer.py"}]}
IN_OUT = {"program": {"args": ["{input}", "{output}"]}}


@dataclass(frozen=True)
class Folder:
    files: dict
    datasets: dict
    """By name, with a + before a visible one: its inputs, `NAME=` where named, and `>EXPECTED`."""
    solutions: dict
    """By `VERDICT/NAME`, or "reference": the dropped files that it has."""
    keys: dict = field(default_factory=lambda: ONE_STAGE)
    """Some keys of its `problem.toml`."""
    kind: str = "streaming"
    title: str = "Count words"
    asks: tuple = ()
    """How each question starts."""
    others: dict = field(default_factory=dict)
    """The use of some other files."""


BESIDE = {"reference": "mapper.py reducer.py"}
IN_SOLUTION = {"reference": "solution/mapper.py solution/reducer.py"}
TWO = {"sample.txt": SAMPLE, "hidden.txt": SECRET}
TWO_DATASETS = {"+sample": "sample.txt", "hidden": "hidden.txt"}
BASIC = {"README.md": README, **TWO}
NO_SAMPLE = "May students see one of the datasets"
JOIN = 'import sys\nfor row in sys.stdin:\n    print("movies" if row[2] > "9" else "ratings")\n'

# fmt: off
FOLDERS = {
    "flat": Folder(
        {"README.md": README, **SCRIPTS, "sample_input.txt": SAMPLE, "input.txt": SECRET,
         "sample_output.txt": SAMPLE_ANSWER, "expected_output.txt": SECRET_ANSWER},
        {"+sample": "sample_input.txt >sample_output.txt",
         "main": "input.txt >expected_output.txt"},
        BESIDE),
    "numbered tests": Folder(
        {"statement.md": README, "README.md": "# Notes\n", **under("solution", SCRIPTS),
         "tests/1.in": SAMPLE, "tests/1.out": SAMPLE_ANSWER, "tests/10.in": SECRET,
         "tests/10.out": SECRET_ANSWER, "tests/2.in": SECRET},
        {"test-1": "tests/1.in >tests/1.out", "test-2": "tests/2.in",
         "test-10": "tests/10.in >tests/10.out"},
        IN_SOLUTION, asks=(NO_SAMPLE,), others={"statement.md": "statement"}),
    "as on Hadoop": Folder(
        {"README.md": README, **SCRIPTS, "input/file01": SAMPLE, "input/file02": SECRET,
         "output/part-00000": "fox\t1\nhen\t1\nquokka\t1", "output/_SUCCESS": "",
         "output/part-00001": "red\t2\nyak\t1\nzebu\t2\n", "output/.part-00000.crc": b"\0"},
        {"main": "input/file01 input/file02 >output/part-00000 >output/part-00001"},
        BESIDE, ONE_STAGE | {"compare": {"order": "any"}}, asks=("Are the 2 files", NO_SAMPLE)),
    "starter beside solution, with clutter": Folder(
        {**BASIC, **under("solution", SCRIPTS), "starter/mapper.py": UNFINISHED,
         "starter/reducer.py": UNFINISHED, ".git/config": "x", "__MACOSX/._README.md": b"\0",
         "solution/__pycache__/mapper.cpython-311.pyc": b"\0", "mapper.py~": MAPPER,
         "solution/README.md": "# How it is solved\n", "rubric.txt": "Style: 5\n"},
        TWO_DATASETS, IN_SOLUTION,
        others={"starter/mapper.py": "left_out", "solution/README.md": "left_out"}),
    "capitals, from Windows": Folder(
        {"ReadMe.TXT": "Count words\r\n===========\r\n\r\nCaf\xe9s too.\r\n".encode("cp1252"),
         "Solution/Mapper.PY": "\ufeff" + MAPPER.replace("\n", "\r\n"),
         "Solution/Reducer.PY": REDUCER, "Input/Sample.TXT": SAMPLE, "Input/Large.TXT": SECRET,
         "Output/Sample.TXT": SAMPLE_ANSWER, "Output/Large.TXT": SECRET_ANSWER, "Thumbs.db": b"\0"},
        {"+sample": "Input/Sample.TXT >Output/Sample.TXT",
         "large": "Input/Large.TXT >Output/Large.TXT"},
        {"reference": "Solution/Mapper.PY Solution/Reducer.PY"},
        {"stage": [{"mapper": "Mapper.py", "reducer": "Reducer.py"}]}),
    "a contest's layout": Folder(
        {"problem.md": README, "data/sample/a.in": SAMPLE, "data/sample/a.ans": SAMPLE_ANSWER,
         "data/secret/b.in": SECRET, "data/secret/b.ans": SECRET_ANSWER,
         **under("submissions/accepted/asha", SCRIPTS),
         "submissions/wrong_answer/case/mapper.py": WRONG_MAPPER},
        {"+a-sample": "data/sample/a.in >data/sample/a.ans",
         "b-secret": "data/secret/b.in >data/secret/b.ans"},
        {"reference": "submissions/accepted/asha/mapper.py submissions/accepted/asha/reducer.py",
         "wrong_answer/case": "submissions/wrong_answer/case/mapper.py"}),
    "a PDF handout": Folder(
        {"hw1.pdf": PDF, "hw1_solutions.pdf": PDF, **SCRIPTS, **TWO},
        TWO_DATASETS, BESIDE, title="Word count", asks=("May students have `hw1.pdf`",),
        others={"hw1.pdf": "left_out", "hw1_solutions.pdf": "left_out"}),
    "two jobs and a combiner": Folder(
        {**BASIC, "map2.py": MAPPER, "reduce2.py": REDUCER, "map1.py": MAPPER,
         "combine1.py": REDUCER, "reduce1.py": REDUCER},
        TWO_DATASETS, {"reference": "combine1.py map1.py map2.py reduce1.py reduce2.py"},
        {"stage": [{"mapper": "map1.py", "combiner": "combine1.py", "reducer": "reduce1.py"},
                   {"mapper": "map2.py", "reducer": "reduce2.py"}]}),
    "a folder for each job": Folder(
        {**BASIC, **under("solution/job1", SCRIPTS), **under("solution/job2", SCRIPTS)},
        TWO_DATASETS,
        {"reference": "solution/job1/mapper.py solution/job1/reducer.py solution/job2/mapper.py "
                      "solution/job2/reducer.py"},
        {"stage": [{"mapper": "mapper1.py", "reducer": "reducer1.py"},
                   {"mapper": "mapper2.py", "reducer": "reducer2.py"}]}),
    "Hadoop's command in run.sh": Folder(
        {**BASIC, "split.py": MAPPER, "total.py": REDUCER, "stopwords.txt": "the\n",
         "run.sh": 'N=2\nhadoop jar $HOME/streaming.jar \\\n -D mapreduce.job.reduces=$N \\\n'
                   ' -files split.py,total.py,stopwords.txt -mapper "python3 split.py 3" \\\n'
                   " -combiner total.py -reducer ./total.py -input $1 -output out\n"},
        TWO_DATASETS, {"reference": "split.py total.py"},
        {"side_files": ["side/stopwords.txt"],
         "stage": [{"reducers": 2, "mapper": "split.py", "args": {"split.py": ["3"]},
                    "combiner": "total.py", "reducer": "total.py"}]}),
    "a pipe in the README": Folder(
        {"README.md": README + "\nTry `cat sample.txt | python3 a.py | sort | python3 b.py > o`.\n",
         **TWO, "a.py": MAPPER, "b.py": REDUCER},
        TWO_DATASETS, {"reference": "a.py b.py"},
        {"stage": [{"mapper": "a.py", "reducer": "b.py"}]}),
    "mistakes beside the solution": Folder(
        {**BASIC, **SCRIPTS, "mapper_wrong_case.py": WRONG_MAPPER, "gen.py": "print(1)\n",
         "slow/reduce.py": REDUCER + "while True: pass\n", "check.py": "import sys\nsys.stdin\n"},
        TWO_DATASETS,
        BESIDE | {"wrong_answer/wrong-case": "mapper_wrong_case.py",
                  "time_limit/slow": "slow/reduce.py"},
        others={"gen.py": "left_out", "check.py": "left_out"}),
    "solved copies beside stubs": Folder(
        {**BASIC, "mapper.py": UNFINISHED, "reducer.py": UNFINISHED, "util.py": "X = 1\n",
         "mapper_solution.py": MAPPER, "reducer_solution.py": REDUCER},
        TWO_DATASETS, {"reference": "mapper_solution.py reducer_solution.py util.py"}),
    "a join": Folder(
        {"README.md": README, "movies_mapper.py": JOIN, "ratings_mapper.py": JOIN,
         "join_reducer.py": REDUCER, "data/example/movies.csv": MOVIES,
         "data/example/ratings.csv": RATINGS, "data/full/movies.csv": MOVIES,
         "data/full/ratings.csv": RATINGS, "expected/full.txt": "x\n"},
        {"+example": "movies=data/example/movies.csv ratings=data/example/ratings.csv",
         "full": "movies=data/full/movies.csv ratings=data/full/ratings.csv >expected/full.txt"},
        {"reference": "join_reducer.py movies_mapper.py ratings_mapper.py"},
        {"rules": {"shebang": "warn"},
         "stage": [{"mapper": {"movies": "movies_mapper.py", "ratings": "ratings_mapper.py"},
                    "reducer": "join_reducer.py"}]}),
    "one table for all datasets": Folder(
        {"README.md": README, "mapper.py": JOIN, "reducer.py": REDUCER, "data/movies.csv": MOVIES,
         "data/ratings_sample.csv": RATINGS, "data/ratings_large.csv": RATINGS},
        {"large": "ratings=data/ratings_large.csv", "sample": "ratings=data/ratings_sample.csv",
         "": "movies=data/movies.csv"},
        BESIDE, asks=("May students have `data/movies.csv`",)),
    "pictures, rules and packages": Folder(
        {"docs/assignment.md": README + '\n<img src="../img/Flow Chart.png" alt="flow">\n\n'
                               "![](../solution/plan.png)\n\nYou may only import `sys`, "
                               "`itertools` and `numpy`. Rows may come in any order.\n",
         "img/flow chart.png": PNG, "img/unused.png": PNG, "solution/plan.png": PNG, **TWO,
         "solution/mapper.py": MAPPER + "import numpy\n", "solution/reducer.py": REDUCER},
        TWO_DATASETS, IN_SOLUTION,
        {"packages": ["numpy"], "compare": {"order": "any"},
         "rules": {"shebang": "python3", "imports": ["sys", "itertools", "numpy"]}},
        others={"img/flow chart.png": "picture", "img/unused.png": "left_out",
                "solution/plan.png": "left_out"}),
    "named cases": Folder(
        {"README.md": README, **SCRIPTS, "tests/public/basic/input.txt": SAMPLE,
         "tests/public/basic/output.txt": SAMPLE_ANSWER, "tests/private/rare/input.txt": SECRET,
         "tests/private/rare/output.txt": SECRET_ANSWER},
        {"+basic-public": "tests/public/basic/input.txt >tests/public/basic/output.txt",
         "private-rare": "tests/private/rare/input.txt >tests/private/rare/output.txt"},
        BESIDE),
    "large and packed data": Folder(
        {"README.md": README, **SCRIPTS, "data/sample.txt": "word " * 1_100_000,
         "data/corpus.txt.gz": gzip.compress(SECRET.encode()), "data/table.xlsx": b"PK\3\4\0"},
        {"corpus": "data/corpus.txt.gz", "sample": "data/sample.txt"},
        BESIDE, asks=("May students have `data/sample.txt`",)),
    "two tasks": Folder(
        {**BASIC, **under("task1", SCRIPTS), **under("task2", SCRIPTS)},
        TWO_DATASETS, {"reference": "task1/mapper.py task1/reducer.py"},
        asks=("Does the folder hold several tasks",)),
    "no solution": Folder(
        BASIC | {"template/mapper.py": UNFINISHED}, TWO_DATASETS, {}, {},
        asks=("Where is the solution",)),
    "mrjob with an option": Folder(
        {"README.md": README + "\n    python count.py -r hadoop --top=10 sample.txt\n", **TWO,
         "count.py": MRJOB + '# self.add_passthru_arg("--top")\n'},
        TWO_DATASETS, {"reference": "count.py"}, {"program": {"args": ["--top", "10"]}}, "mrjob"),
    "a Maven project": Folder(
        {**BASIC, "pom.xml": "<project/>", "src/main/java/edu/example/Count.java": JAVA,
         "src/test/java/edu/example/CountTest.java": JAVA, "target/classes/notes.txt": "x",
         "target/count.jar": b"PK\3\4"},
        TWO_DATASETS, {"reference": "src/main/java/edu/example/Count.java"}, IN_OUT, "java"),
    "Java with two mains, and values": Folder(
        {**BASIC, "Count.java": JAVA, "Attempt.java": JAVA.replace("Count ", "Attempt "),
         "stop.txt": "the\n",
         "Makefile": "run:\n\thadoop jar wc.jar edu.example.Count 5 /user/books stop.txt /out\n"},
        TWO_DATASETS, {"reference": "Count.java"},
        {"program": {"args": ["5", "{input}", "stop.txt", "{output}"]}}, "java",
        asks=("Which program is the solution",)),
    "Spark in two languages, on part files": Folder(
        {"README.md": README, "solutions/count.py": PYSPARK, "solutions/scala/Count.scala": SCALA,
         "data/sample/part-00000": SAMPLE, "data/big/day=1/part-00000": SECRET,
         "data/big/day=2/part-00000": SECRET, "data/big/_SUCCESS": ""},
        {"+sample": "data/sample/part-00000",
         "big": "data/big/day=1/part-00000 data/big/day=2/part-00000"},
        {"reference": "solutions/count.py", "accepted/scala": "solutions/scala/Count.scala"},
        IN_OUT, "spark", asks=("Which solution is the reference",)),
    "Scala under sbt": Folder(
        {**BASIC, "build.sbt": "name := 1", "src/main/scala/Count.scala": SCALA},
        TWO_DATASETS, {"reference": "src/main/scala/Count.scala"}, IN_OUT, "spark"),
    "Spark in Java, printing": Folder(
        {**BASIC, "Top.java": "import org.apache.spark.api.java.*;\nclass Top {\n"
                              "public static void main(String[] args) {\nString file = args[0];\n"
                              "int k = Integer.parseInt(args[1]);\n}}\n"},
        TWO_DATASETS, {"reference": "Top.java"},
        {"program": {"args": ["{input}", "{k}"], "answer": "stdout"}}, "spark",
        asks=("What is the program's argument `{k}`",)),
    "PySpark with named inputs": Folder(
        {"README.md": README, "movies.csv": MOVIES, "ratings.csv": RATINGS, "answer.txt": "x\n",
         "top.py": "import sys, pyspark, pandas\nratings, movies, dest = sys.argv[1:]\n"},
        {"main": "movies=movies.csv ratings=ratings.csv >answer.txt"}, {"reference": "top.py"},
        {"program": {"args": ["{ratings}", "{movies}", "{output}"]}}, "spark", asks=(NO_SAMPLE,)),
    "a notebook that opens its input by name": Folder(
        {**BASIC, "Lab_template.ipynb": notebook("# TODO"), "Lab solved.ipynb": notebook(
            "!pip install pyspark", "words = sc.textFile('books.txt').flatMap(str.split)",
            "for row in sorted(words.countByValue().items()):\n    print(*row)")},
        TWO_DATASETS, {"reference": "Lab solved.ipynb"},
        {"program": {"args": [], "answer": "stdout"}}, "spark"),
}
# fmt: on
