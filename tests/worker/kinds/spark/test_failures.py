"""What a student reads when a PySpark program fails. The programs are model-written."""

import pytest

from core.results.report import Verdict
from tests.support.notebooks import colab_export
from tests.support.slow import slow
from tests.support.spark_runs import FIRST_LINE, notebook, pyspark
from worker.languages.python.language import PYTHON

# The program, which of its lines is at fault, words of the message, and the record.
CRASHES = {
    "driver": ("x = 0\n1 / x", 2, "It stopped with ZeroDivisionError: division by zero", None),
    "task": (
        "amounts = sc.textFile(source).map(lambda row: int(row.split(',')[2]))\namounts.sum()",
        1,
        f"'amount'. Spark ran this only when line {FIRST_LINE + 1} asked for its result.",
        "'city,item,amount'",
    ),
    "reduce": (
        "sc.parallelize([('a', 1), ('a', 'x')], 1).reduceByKey(lambda a, b: a + b).collect()",
        1,
        "TypeError: unsupported operand",
        "1, 'x'",
    ),
    "no pairs": (
        "sums = sc.parallelize([1, 2]).reduceByKey(max)\nsums.collect()",
        1,
        "An operation by key takes pairs.",
        None,
    ),
    "udf": (
        "whole = F.udf(lambda city, n: int(n))\nsales().select(whole('city', 'amount')).collect()",
        1,
        f"'n/a'. Spark ran this only when line {FIRST_LINE + 1}",
        "'Osterby', 'n/a'",
    ),
    "column": ("sales().select('amout')", 1, "no column `amout`. Did you mean `amount`?", None),
    "attribute": ("sales().cty", 1, "no column `cty`. Did you mean `city`?", None),
    "field of a row": (
        "sales().rdd.map(lambda row: row['itm']).collect()",
        1,
        "no column `itm`. Did you mean `item`?",
        "Row(city='Osterby', item='pear', amount='3')",
    ),
    "syntax": ("spark.sql('select 1,\\n 2 form t')", 1, "near `t`, on line 2 of the query", None),
    "missing path": ("sc.textFile('mine.csv').count()", 1, "nothing to read at `mine.csv`", None),
    "existing output": (
        "sales().write.csv(out)\nsales().write.csv(out)",
        2,
        "It wrote to `output`, which was there already.",
        None,
    ),
    "caught": (
        "try:\n    sc.textFile(source, 1).map(int).saveAsTextFile(out)\nexcept Exception: pass",
        2,
        "Its last job failed, and it caught the exception. It stopped with ValueError",
        "'city,item,amount'",
    ),
}
MORE_CRASHES = {
    "method": ("sales().map(str)", 1, "a DataFrame or a Row has no method `map`", None),
    "aggregate": (
        "sales().groupBy('city').agg(F.sum('amount')).orderBy('amount')",
        1,
        "Did you mean `sum(amount)`?",
        None,
    ),
    "no header": ("spark.read.csv(source).select('city')", 1, "without the option `header`", None),
    "list as key": ("sc.parallelize([[1]]).distinct().count()", 1, "Make it a tuple.", None),
    "separator": ("spark.read.csv(source, header=True, sep=';').city", 1, "option `sep`", None),
    "join": ("sales().join(sales(), 'cty')", 1, "left of the join. Did you mean `city`?", None),
    "ambiguous": ("sales().crossJoin(sales()).select('city')", 1, "two columns `city`", None),
    "view": ("spark.sql('select * from sale')", 1, "no table or view `sale`", None),
    "type": ("sales().select(F.explode('city'))", 1, 'Spark stopped it: Cannot resolve "e', None),
    "text": ("sales().write.text(out)", 1, "`write.text` takes a single column", None),
    "malformed": (
        "spark.read.csv(source, 'a string, b string, c int', header=True, mode='FAILFAST').head(9)",
        1,
        "Malformed records",
        "[Osterby,plum,null]",
    ),
    "hdfs": ("spark.read.csv('hdfs:///x.csv')", 1, "nothing to read at `/x.csv`", None),
    "open": ("open('stop.txt')", 1, "'stop.txt'. Take the paths of the inputs", None),
    "made first": (
        "import os; os.mkdir(out); sc.parallelize([1]).saveAsTextFile(out)",
        1,
        "was there already",
        None,
    ),
    "arguments": ("sys.argv[3]", 1, "is given 2 arguments: `/data/input/sales.csv ", None),
    "argument type": ("sales().limit('3')", 1, "Spark has no such method for arguments", None),
    "context": ("sc.range(1).map(lambda n: sc.range(n)).count()", 1, "only in the driver", None),
    "exit in a task": ("sc.range(1).map(sys.exit).count()", 1, "`sys.exit(0)` in a task", "0"),
    "dead worker": ("import os; sc.range(1).map(os._exit).count()", 1, "with no exception", None),
}


@pytest.mark.parametrize(
    ("body", "line", "words", "record"),
    [pytest.param(*case, id=name) for name, case in CRASHES.items()]
    + [pytest.param(*case, id=name, marks=slow) for name, case in MORE_CRASHES.items()],
)
def test_a_crash_has_its_line_its_cause_and_its_record(shared_spark, body, line, words, record):
    stop = shared_spark.run(pyspark(body)).result
    failure = stop.failure
    assert stop.verdict is Verdict.RUNTIME_ERROR
    assert (failure.script, failure.line) == ("job.py", FIRST_LINE + line - 1)
    assert failure.source == body.split("\n")[line - 1].strip()
    assert words in failure.message
    assert failure.input_lines == ((record,) if record else ())
    shown = failure.message + failure.stderr
    assert len(shown) < 500
    assert not any(noise in shown for noise in ("py4j", "org.apache", "SQLSTATE", "/pyspark/"))


def test_a_cast_is_placed_where_it_was_written(shared_spark):
    files = pyspark("amounts = sales().select(F.col('amount').cast('int'))\namounts.collect()")
    failure = shared_spark.run(files, "program.ansi = true").result.failure
    assert failure.line == FIRST_LINE
    assert failure.message.startswith("The value `'n/a'` cannot be cast to `INT`.")


def test_colabs_export_runs_past_its_shell_lines(shared_spark):
    files = {"job.py": colab_export("!apt-get install -qq \\\n  default-jdk\n1 / 0")}
    failure = shared_spark.run(files).result.failure
    assert (failure.line, failure.source) == (9, "1 / 0")


def test_a_notebook_is_placed_by_cell_with_its_own_calls_and_stderr(shared_spark):
    files = notebook(
        "%matplotlib inline\nimport sys\nprint('starting', file=sys.stderr)",
        "def count(word):\n    return len(xrange(3))",
        "words = sc.parallelize(['fig'])\n\nwords.map(lambda word: count(word)).collect()",
    )
    outcome = shared_spark.run(files)
    failure = outcome.result.failure
    assert failure.place == "job.ipynb, cell 3, line 2"
    assert "only when cell 4, line 3 asked" in failure.message
    assert failure.stderr.startswith("starting\nYour own calls")
    assert "job.ipynb, cell 4, line 3, in <lambda>" in failure.stderr
    assert "use `range`" in PYTHON.crash_hint(failure, b"").message
    (job,) = outcome.data_flow().jobs
    assert (job.site.place, job.state) == ("job.ipynb, cell 4, line 3", "failed")


@pytest.mark.parametrize(
    ("body", "ending"),
    [
        (
            "sales().write.partitionBy('city').csv('result'); open('log.txt', 'w').write('x')",
            "its answer is not at `output`. It wrote `log.txt` and `result/`.",
        ),
        pytest.param("sales()", "It ran no job, and wrote no file.", marks=slow),
        pytest.param("print('Usage: a b c'); sys.exit(2)", "It printed: Usage: a b c", marks=slow),
    ],
)
def test_a_program_without_an_answer_is_told_what_it_did(shared_spark, body, ending):
    assert shared_spark.run(pyspark(body)).result.failure.message.endswith(ending)


@slow
def test_a_time_limit_is_placed_at_the_job_under_way(shared_spark):
    files = pyspark("def spin(n):\n    while True: pass\nsc.range(1).map(spin).count()")
    stop = shared_spark.run(files, "limits.cpu_seconds = 5").result
    assert (stop.verdict, stop.failure.line) == (Verdict.TIME_LIMIT, FIRST_LINE + 2)
    assert stop.failure.message.startswith("It used more than 5 s of CPU time")
