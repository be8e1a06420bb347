"""What a run's reply says of exceptions, jobs and limits."""

from dataclasses import replace

import pytest

from core.jobs.limits import Limits
from sandbox.errors import SandboxError
from sandbox.jail.program import Ending
from sandbox.program_jail.setup import HOME
from sandbox.spark import settings
from sandbox.spark.reply import CallSite, PythonFrame, Write
from sandbox.spark.running import sparks_of
from tests.support.slow import slow


def test_a_tasks_exception_has_its_line_and_its_record(run):
    ran = run(
        """\
        import pyspark
        def parse(line):
            line = line.split(",")
            return line[0], int(line[1])
        lines = pyspark.SparkContext().textFile("in.csv", 1)
        lines.map(len).count()
        totals = lines.map(parse).reduceByKey(max)
        totals.collect()
        """,
        files={"in.csv": b"a,1\nb,two\n"},
    )
    assert ran.ending is Ending.CRASH
    assert ran.error.frames[0] == PythonFrame("job.py", 8, "<module>", is_own=True)
    assert (ran.task_error.type, ran.task_error.record) == ("ValueError", ("'b,two'",))
    assert ran.task_error.frames[-1] == PythonFrame("job.py", 4, "parse", is_own=True)
    counted, failed = ran.jobs
    assert (counted.site, counted.state) == (CallSite("count", "job.py", 6), "succeeded")
    assert counted.stages[0].input_records == 2
    (stage,) = failed.stages
    assert (stage.site, stage.state) == (CallSite("reduceByKey", "job.py", 7), "failed")
    assert stage.number == ran.task_error.stage


def test_a_query_has_its_call_site_and_its_error_has_sparks_name(run):
    ran = run("""\
        from pyspark.sql import SparkSession, functions
        frame = SparkSession.builder.getOrCreate().range(6).toDF("amount")
        frame.repartition(2).write.csv("out", header=True, sep=";")
        try:
            frame.select(functions.udf(lambda n, m: 1 / (n - 3))("amount", "amount")).collect()
        except Exception:
            frame.select("amuont")
    """)
    assert {job.site for job in ran.jobs[:2]} == {CallSite("csv", "job.py", 3)}
    assert ran.jobs[0].stages[0].shuffle_write_records == 6
    assert ran.writes == [Write(f"{HOME}/out", "csv", has_header=True, separator=";")]
    assert (ran.error.type, ran.task_error) == ("AnalysisException", None)
    assert ran.causes[0].condition == "UNRESOLVED_COLUMN.WITH_SUGGESTION"
    assert ran.causes[0].parameters["proposal"] == "`amount`"
    assert ran.caught_task_error.record == ("3", "3")


@slow
def test_strict_sql_names_the_expression_that_failed(run):
    source = """\
        from pyspark.sql import SparkSession, functions
        ratio = 1 / functions.col("id") if SparkSession.builder.getOrCreate() else None
        print(SparkSession.active().range(1).select(ratio).first()[0])
    """
    assert run(source).lines == ["None"]
    cause = run(source, ansi=True).causes[0]
    assert (cause.condition, cause.site.file, cause.site.line) == ("DIVIDE_BY_ZERO", "job.py", 2)


def test_a_limit_counts_the_workers_and_keeps_the_unfinished_job(run):
    source = """\
        import pyspark
        pyspark.SparkContext().parallelize([0], 1).foreach(lambda n: sum(iter(int, 1)))
    """
    # So that the jail has no allowance for a cold start, and needs none to reach the job.
    run("import pyspark; pyspark.SparkContext().range(1).count()")
    ran = run(source, limits=Limits(memory_mb=512, cpu_seconds=3))
    assert ran.ending is Ending.CPU
    assert [(job.site.call, job.state) for job in ran.jobs] == [("foreach", "running")]


@slow
@pytest.mark.parametrize(
    "hog",
    [
        "spark.range(10**8).selectExpr('collect_list(string(id))').first()",
        "spark.range(1).rdd.foreach(lambda _: [b'x' * 2**20 + bytes(n % 2) for n in range(4000)])",
        "bytearray(10**11)",
    ],
)
def test_lack_of_memory_anywhere_is_the_memory_limit(run, hog):
    assert run(hog, is_notebook=True, owner=hog).ending is Ending.MEMORY


@slow
@pytest.mark.parametrize("victim", ["os.getppid()", "2"])
def test_a_program_that_kills_our_processes_has_only_itself_to_blame(run, victim):
    ran = run(f"import os, time; os.kill({victim}, 9); time.sleep(1)", owner=victim)
    assert ran.ending is Ending.CRASH
    assert run("print(1)", owner=victim).lines == ["1"]


@slow
def test_a_spark_that_cannot_start_is_our_fault(run, spec, monkeypatch):
    monkeypatch.setitem(settings._FORCED, "spark.master", "nonsense")
    with pytest.raises(SandboxError, match="Spark does not run in the jail"):
        run("import pyspark; pyspark.SparkContext()", spec=replace(spec, memory_mb=500))


@slow
def test_a_spare_is_used_once_and_shows_nothing_of_its_warming(run, sandbox, spec):
    pool = sparks_of(sandbox)
    pool.keep_spare(sandbox, spec)
    assert pool.has_spare
    ran = run("import os; print(os.listdir('/.spark'), os.listdir())", owner="another")
    assert (ran.lines, ran.jobs, pool.has_spare) == (["[] ['job.py']"], [], False)
    pool.keep_spare(sandbox, spec)
    pool.keep_spare(sandbox, None)
    assert not pool.has_spare
