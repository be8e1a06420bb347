"""`rules.forbid` on Spark, which bans the same in Python, Scala and Java."""

import pytest

from benchmarks.planting import load_class
from core.jobs.spark_bans import ban_of, meaning_of
from tests.support.spark_checks import findings_in
from worker.languages.java.jailed import inspector as java
from worker.languages.python.checks.jailed.inspector import inspect
from worker.languages.scala.jailed import inspector as scala

WORDS = ["collect", "toPandas", "join", "RDD", "DataFrame", "SQL", "MLlib", "GraphX", "Streaming"]
PYTHON = "import gc, os, operator\ndef go(data, other, spark, sc):\n    pass\n"
SCALA = (
    "object Job {{\n def go(data: X, other: X, spark: SparkSession, sc: SparkContext) {{\n{}\n}} }}"
)
JAVA = "class Job {{\n void go(X data, X other, SparkSession s, JavaSparkContext c) {{\n{}\n}} }}"


def bans(words):
    return [(word, ban_of(word) or word) for word in words]


def broken_in_python(code, words=WORDS):
    return {word for _, word, _ in inspect(code.encode(), 11, [], bans=bans(words))["banned"]}


def broken_in(inspector, code, words=WORDS):
    (found,) = inspector.breaches_in([code], None, [], (), bans(words))
    return {word for _, _, word, _ in found}


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("data.map(f).collect()", "collect"),
        ("data.collectAsMap()", "collect"),
        ("list(data.toLocalIterator(True))", "collect"),
        ("n = int(data.count()); data.take(n)", "collect"),
        ("getattr(data, 'col' + 'lect')()", "collect"),
        ("operator.methodcaller('collect')(data)", "collect"),
        ("eval('data.collect()')", "collect"),
        ("from pyspark import RDD; RDD.collect(data)", "collect"),
        ("def collect(rows): return rows.collect()", "collect"),
        ("import functools; functools.reduce(f, data).collect()", "collect"),
        ("class A:\n def collect(self): pass\nsc.range(3).collect()", "collect RDD"),
        ("lines = sc.textFile(p); fetch = lines.collect", "collect RDD"),
        ("data.toPandas()", "collect toPandas"),
        ("data.join(other)", "join"),
        ("data.leftOuterJoin(other)", "join"),
        ("data.rdd.map(f)", "RDD"),
        ("data.toDF()", "DataFrame"),
        ("session.read.option('a', 1).csv(p)", "DataFrame"),
        ("s = SparkSession.builder.getOrCreate(); reader = s.read", "DataFrame"),
        ("import pyspark.pandas as ps", "DataFrame"),
        ("spark.sql('select 1')", "DataFrame SQL"),
        ("run = spark.sql", "DataFrame SQL"),
        ("from pyspark.ml.feature import Tokenizer", "MLlib"),
        ("import pyspark as p; p.mllib.stat", "MLlib"),
        ("__import__('pyspark.ml')", "MLlib"),
        ("data.writeStream", "Streaming"),
        ("gc.collect(); data.take(10); data.take(other.count())", ""),
        ("def collect(rows): return list(rows)\ncollect(data)", ""),
        ("class Bag:\n def collect(self): pass\nBag().collect()", ""),
        ("data.agg(collect_list('a'), F.collect_set('b'))", ""),
        ("# data.collect()\nprint('data.collect() and .rdd')", ""),
        ("args = parser.parse_args(); args.collect, args.rdd, args.sql", ""),
        ("self.rdd = 1; self.rdd", ""),
        ("data.rdd.getNumPartitions()", ""),
        ("','.join(data); os.path.join(a, b); T = '\\t'; T.join(data); sep.join(data)", ""),
        ("thread.join(); open(p).read().format(1); arrow_table.to_pandas()", ""),
        ("import pandas as pd; pd.DataFrame(data); import pyspark.rdd", ""),
        (
            "from pyspark.sql import SparkSession\nSparkSession.builder.getOrCreate().sparkContext",
            "",
        ),
    ],
)
def test_python(code, expected):
    assert broken_in_python(PYTHON + code) == set(expected.split())


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("data.map(f).collect()", "collect"),
        ("data.collect.foreach(println)", "collect"),
        ("val all = (data collect)", "collect"),
        ("data.`collect`()", "collect"),
        ('println(s"${data.collect().size}")', "collect"),
        ("List(data).map(_.collect())", "collect"),
        ("data.take(data.count().toInt)", "collect"),
        ("import data._; collect()", "collect"),
        ("data join other", "join"),
        ("sc.textFile(p)", "RDD"),
        ("import sc.{textFile => read}; read(p)", "RDD"),
        ("data.rdd", "RDD"),
        ("spark.read.textFile(p)", "DataFrame"),
        ("import spark.implicits._; data.toDF", "DataFrame"),
        ("import spark.sql; sql(query)", "DataFrame SQL"),
        ("import org.apache.spark.{ml => learning}", "MLlib"),
        ("import org.apache.spark._; import graphx._", "GraphX"),
        ("new org.apache.spark.ml.feature.Tokenizer()", "MLlib"),
        ("data.collect { case (a, b) => a }; data.collect(pf); data collect pf", ""),
        ("data.collect[Int] { case a => 1 }; data.collectFirst { case a => 1 }", ""),
        ('/* a /* b */ data.collect() */ val s = "data.collect()"; collect_list("a")', ""),
        ("def collect() = 1; collect()", ""),
        ("class Bag { def collect() = 1 }; new Bag().collect()", ""),
        ('String.join(",", data); thread.join(); java.sql.Date.valueOf(p)', ""),
        ("val a: org.apache.spark.rdd.RDD[Int] = null; data.rdd.getNumPartitions", ""),
    ],
)
def test_scala(code, expected):
    assert broken_in(scala, SCALA.format(code)) == set(expected.split())


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("data.map(f).collect();", "collect"),
        ("data.collectAsList();", "collect"),
        ("all.forEach(JavaRDD::collect);", "collect"),
        ("data.take((int) data.count());", "collect"),
        ("data.<T>join(other);", "join"),
        ("c.textFile(p);", "RDD"),
        ("data.javaRDD();", "RDD"),
        ("s.read().textFile(p);", "DataFrame"),
        ("s.range(3);", "DataFrame"),
        ('s.sql("select 1");', "DataFrame SQL"),
        ("new org.apache.spark.ml.feature.Tokenizer();", "MLlib"),
        ("list.stream().collect(Collectors.toList()); // data.collect()", ""),
        ('String.join(",", data); thread.join(); reader.read(); IntStream.range(0, 3);', ""),
        ("java.sql.Date day; functions.collect_list(a);", ""),
        ("class Bag { void collect() {} } new Bag().collect();", ""),
    ],
)
def test_java(code, expected):
    assert broken_in(java, JAVA.format(code)) == set(expected.split())


@pytest.mark.parametrize("word", ["pyspark.sql", "org.apache.spark.sql"])
def test_a_package_is_banned_under_either_name_and_without_an_import(word):
    assert broken_in_python("from pyspark.sql import Row", [word]) == {word}
    assert broken_in_python("sc.range(3).toDF()", [word]) == {word}
    assert broken_in_python("import pyspark; sc.range(3)", [word]) == set()
    assert broken_in(scala, "import org.apache.spark.sql.Row", [word]) == {word}
    assert broken_in(java, "import org.apache.spark.sql.*;", [word]) == {word}
    assert meaning_of(word)


def test_a_function_of_the_same_name_excuses_no_method_of_spark():
    code = "def groupByKey(): pass\nsc.textFile(p).groupByKey()"
    assert broken_in_python(code, ["groupByKey"]) == {"groupByKey"}
    assert broken_in_python("data.groupByKey()", ["pyspark.RDD.groupByKey"])


def test_the_apis_of_a_whole_class_are_told_apart():
    words = ["RDD", "DataFrame", "SQL"]
    expected = {"r": "RDD", "a": "RDD", "d": "DataFrame", "b": "DataFrame"}
    expected |= dict.fromkeys("sc", "DataFrame SQL")
    expected |= {"r11": "RDD DataFrame", "s02": " ".join(words), "s04": " ".join(words)}
    for author, work in (load_class("bike-stations") | load_class("bike-stations-scala")).items():
        ((name, code),) = work.items()
        is_python = name.endswith(".py")
        found = broken_in_python(code, words) if is_python else broken_in(scala, code, words)
        assert found == set(expected.get(author, expected[author[0]]).split()), author


@pytest.mark.parametrize(
    ("name", "code", "place"),
    [
        ("job.py", "lines = data\\\n  .map(f)\\\n  .collectAsMap()", " in job.py"),
        ("Job.scala", SCALA.format("data.collectAsMap"), ""),
        ("Job.java", JAVA.format("data.collectAsMap();"), ""),
    ],
)
def test_a_finding_says_where_and_what_was_used(local, name, code, place):
    (found,) = findings_in({name: code}, local, forbid=["collect"])
    assert (found.code, found.file, found.line) == ("forbidden", name, 3)
    assert found.message == (
        f"This problem does not allow `collect`{place}, and `collectAsMap` counts as that. "
        "Solve it without."
    )


def test_a_ban_holds_in_the_modules_that_a_program_imports(local):
    files = {
        "job.py": "import util\nutil.collect(util.LINES)\nutil.LINES.toDF()",
        "util.py": "LINES = make()\ndef collect(rows):\n    return rows.collect()",
    }
    found = findings_in(files, local, forbid=["collect", "DataFrame"])
    assert [(each.file, each.line) for each in found] == [("job.py", 3), ("util.py", 3)]
