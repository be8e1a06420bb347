"""Programs run as under spark-submit, whatever they assume of their author's machine."""

import pytest

from sandbox.jail.program import Ending
from sandbox.program_jail.setup import HOME
from tests.support.slow import slow

CARELESS = """
    import logging, os, pathlib, subprocess, sys, time
    logging.basicConfig(stream=sys.stdout, level=logging.DEBUG)
    os.environ.update(PYSPARK_PYTHON="C:/py.exe", SPARK_HOME="/nowhere", JAVA_HOME="/nowhere")
    os.environ["PYSPARK_SUBMIT_ARGS"] = "--packages a:b:1 pyspark-shell"
    import findspark
    findspark.init("/opt/spark")
    from pyspark import SparkConf, SparkContext, SparkFiles
    import helper

    conf = SparkConf().setMaster("yarn").setAll([
        ("spark.driver.memory", "64g"), ("spark.executor.memory", "10m"), ("spark.task.cpus", "8"),
        ("spark.eventLog.enabled", "true"), ("spark.eventLog.dir", "hdfs://x/logs"),
        ("spark.jars.packages", "a:b:1"), ("spark.submit.deployMode", "cluster"),
        ("spark.driver.host", "10.1.2.3"), ("spark.local.dir", "/proc/no"),
        ("spark.testing.memory", "1000"),
        ("spark.serializer", "org.apache.spark.serializer.KryoSerializer"),
    ])
    SparkContext(conf=conf).stop()
    sc = SparkContext("spark://master:7077", "again")
    sc.setLogLevel("DEBUG")
    sc.addPyFile("helper.py")
    sc.addPyFile("missing.zip")
    sc.addFile("words.txt")
    sc.setCheckpointDir("hdfs:///user/me/checkpoints")
    print("parallelism", sc.defaultParallelism)
    lines = sc.textFile("hdfs://node:9000" + sys.argv[1]).map(helper.shout)
    lines.checkpoint()
    lines.foreach(lambda line: print("from a task"))
    print("lines", lines.collect())
    one = sc.parallelize([0], 1)
    print("side file", one.map(lambda _: open(SparkFiles.get("words.txt")).read()).first())
    print("same hash", one.map(lambda _: hash("a")).first() == hash("a"))
    print("zone", time.tzname[0], sc._jvm.java.util.TimeZone.getDefault().getID())
    lines.coalesce(1).saveAsTextFile("file:///mp2/tmp")
    print("shell", os.system("cat /mp2/tmp/part-* > joined & wait; rm -r /mp2/tmp"))
    print("left", subprocess.check_output(["ls", "/mp2"]))
    (pathlib.Path(__file__).resolve().parent / "beside").write_text("the code")
    pathlib.Path(sys.argv[1]).resolve().with_name("beside").write_text("the input")
    open("unclosed", "w").write("no")
    never_closed = open("answer", "w")
    never_closed.write("é")
"""


@pytest.fixture(scope="module")
def careless(run, tmp_path_factory):
    data = tmp_path_factory.mktemp("data") / "in.txt"
    data.write_text("a\né\n")
    files = {"helper.py": b"def shout(line): return line.upper()", "words.txt": b"the"}
    return run(CARELESS, files=files, inputs={"/data/in.txt": data}, args=("/data/in.txt",))


def test_a_careless_program_runs_and_only_its_driver_prints_the_answer(careless):
    assert (careless.ending, careless.error) == (Ending.OK, None)
    assert careless.lines == [
        "parallelism 2",
        "lines ['A', 'É']",
        "side file the",
        "same hash True",
        "zone UTC UTC",
        "shell 0",
        "left b''",
    ]
    assert careless.written[f"{HOME}/joined"] == "A\nÉ\n".encode()
    assert careless.written[f"{HOME}/answer"] == "é".encode()


def test_a_resolved_path_leads_to_a_folder_that_can_be_written_in(careless):
    assert careless.written[f"{HOME}/beside"] == b"the code"
    assert careless.written["/data/beside"] == b"the input"


def test_nothing_of_a_run_is_left_for_the_next(run):
    first = run("""
        import os, subprocess, pyspark
        pyspark.SparkContext.setSystemProperty("spark.mark", "left")
        sc = pyspark.SparkContext()
        open("/tmp/mark", "w").write("left")
        subprocess.Popen(["sleep", "600"], start_new_session=True)
        pyspark.mark = "left"
        print(sc.getConf().get("spark.mark"), end="")
        os._exit(0)
    """)
    assert (first.ending, first.lines, first.written["/tmp/mark"]) == (Ending.OK, ["left"], b"left")
    second = run("""
        import glob, os, sys, pyspark
        names = [open(each).read().strip() for each in glob.glob("/proc/[0-9]*/comm")]
        print(pyspark.SparkContext().getConf().get("spark.mark"), hasattr(pyspark, "mark"))
        print(os.listdir("/tmp"), "sleep" in names, len(os.listdir("/input")) > 1)
        sys.exit(7)
    """)
    assert second.lines == ["None False", "[] False True"]
    assert (second.ending, second.script_run.exit_code) == (Ending.CRASH, 7)


def test_a_notebook_finds_a_session_and_spark_3s_manners(run):
    ran = run(
        """
        from pyspark.sql.functions import *
        get_ipython().system("pip install pyspark")
        spark.conf.set("spark.executor.memory", "2g")
        frame = sqlContext.range(1).select(lit("x").cast("int").alias("n"))
        print(frame.withColumn("text", udf(lambda n: [n], StringType())("n")).first())
        print(sc.parallelize([1, 2]).sum())
        """,
        is_notebook=True,
    )
    assert ran.lines == ["Row(n=None, text='[null]')", "3"], ran.error


@slow
def test_a_notebook_may_start_its_own_context_and_a_script_must(run):
    source = "import pyspark; sc = pyspark.SparkContext(); display(spark.range(1))"
    assert "|  0|" in run(source, is_notebook=True).lines
    assert run(source).error.type == "NameError"


@slow
def test_mllib_and_pandas_work(run):
    ran = run("""
        import pandas
        from pyspark.ml.feature import VectorAssembler
        from pyspark.ml.regression import LinearRegression
        from pyspark.mllib.clustering import KMeans
        from pyspark.sql import SparkSession, functions
        from pyspark.testing import assertDataFrameEqual

        spark = SparkSession.builder.getOrCreate()
        frame = spark.createDataFrame(pandas.DataFrame({"x": [1.0, 2.0, 3.0]}))
        frame = frame.withColumn("label", functions.pandas_udf(lambda x: 2 * x, "double")("x"))
        features = VectorAssembler(inputCols=["x"], outputCol="features").transform(frame)
        print(round(LinearRegression().fit(features).coefficients[0]), frame.toPandas().shape)
        print(KMeans.train(frame.rdd.map(list), 1).clusterCenters[0].tolist())
        assertDataFrameEqual(frame, frame)
    """)
    assert (ran.error, ran.lines) == (None, ["2 (3, 2)", "[2.0, 4.0]"])


@slow
@pytest.mark.parametrize(
    "wait",
    [
        "query.awaitTermination()",
        "spark.streams.awaitAnyTermination(600)",
        "while not query.awaitTermination(5): pass",
        "import time; time.sleep(600)",
    ],
)
def test_a_stream_ends_once_its_files_are_used_up(run, wait):
    ran = run(
        f"""
        from pyspark.sql import SparkSession
        spark = SparkSession.builder.getOrCreate()
        counts = spark.readStream.option("maxFilesPerTrigger", 1).text("in").groupBy().count()
        writer = counts.writeStream.outputMode("complete").trigger(processingTime="1 minute")
        query = writer.format("console").option("checkpointLocation", "hdfs:///kept").start()
        {wait}
        print("ended")
        """,
        files={"in/a": b"1\n2\n", "in/b": b"3\n"},
    )
    assert ran.error is None
    assert [line for line in ran.lines if line in ("|    3|", "ended")] == ["|    3|", "ended"]


@slow
def test_hive_works_in_every_run(run):
    source = """
        from pyspark.sql import HiveContext, SparkSession
        hive = HiveContext(SparkSession.builder.enableHiveSupport().getOrCreate().sparkContext)
        hive.sql("CREATE TABLE t (n INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY ','")
        hive.sql("LOAD DATA LOCAL INPATH 'n.txt' INTO TABLE t")
        hive.sql("INSERT INTO t VALUES (4)")
        print(hive.sql("SELECT sum(n) FROM t").first()[0])
    """
    for _ in range(2):
        ran = run(source, files={"n.txt": b"1\n2\n"})
        assert (ran.causes[-1:], ran.lines) == ([], ["7"])


@slow
def test_a_program_may_call_hdfs_python_and_multiprocessing(run):
    ran = run(
        """
        import multiprocessing, os, subprocess
        subprocess.check_call(["hdfs", "dfs", "-getmerge", "hdfs:///home/hadoop/in", "/tmp/all"])
        with multiprocessing.Pool(2) as pool:
            print(pool.map(int, open("/tmp/all")))
        os.system("python3 -c 'print(3)'")
        """,
        files={"in/a": b"1\n", "in/b": b"2\n"},
    )
    assert ran.lines == ["[1, 2]", "3"], ran.script_run.stderr


@slow
def test_hundreds_of_tiny_jobs_meet_no_limit(run):
    ran = run("""
        from pyspark.sql import SparkSession
        spark = SparkSession.builder.getOrCreate()
        numbers = spark.sparkContext.parallelize(range(5000), 2)
        for _ in range(310):
            numbers.map(str).first()
        deep = numbers.map(lambda n: (n % 5, n)).partitionBy(2)
        for _ in range(12):
            deep = deep.mapValues(abs).cache()
        print(deep.count())
        numbers.map(lambda n: 1 / 0).count()
    """)
    assert (ran.ending, ran.lines, ran.job_count) == (Ending.CRASH, ["5000"], 312)
    assert [(job.number, job.state) for job in ran.jobs[-2:]] == [
        (300, "succeeded"),
        (312, "failed"),
    ]
