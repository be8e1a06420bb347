"""The normal form of Spark programs, in each language: what it is blind to, and what it is not."""

import ast
import random

import pytest

from benchmarks.planting import load_class
from benchmarks.similarity_spark import CLASSES
from core.uploads.notebooks import python_source
from worker.languages.jailed.sql import read_sql
from worker.languages.java.jailed.tokens import tokens_of
from worker.languages.java.similarity.jailed import reader as java
from worker.languages.python.similarity.jailed.spark import SparkTracer
from worker.languages.python.similarity.jailed.structure import structure_of
from worker.languages.scala.similarity.jailed import reader as scala
from worker.similarity.features import LINES_PER_FILE

START = "import pyspark.sql.functions as F\ndf = spark.read.csv(path)\nrdd = sc.textFile(path)\n"
QUERY = "SELECT t.a, SUM(t.b) AS total FROM t WHERE t.c BETWEEN 1 AND 5 GROUP BY a ORDER BY total"


def in_python(source):
    return structure_of(ast.parse(source), tracer_type=SparkTracer)


def in_jvm(reader, source):
    return reader.normal_form([list(tokens_of(source))], False, LINES_PER_FILE)[0] or {}


def of_work(work):
    ((name, text),) = work.items()
    is_scala = name.endswith(".scala")
    return set(in_jvm(scala, text) if is_scala else in_python(python_source(name, text.encode())))


def python(body):
    return set(in_python(START + body))


def in_scala(body):
    main = f"val df = spark.read.csv(path)\nval rdd = sc.textFile(path)\n{body}"
    return set(in_jvm(scala, f"object A {{ def main(args: Array[String]) {{ {main} }} }}"))


def in_java(body):
    head = "import org.apache.spark.*; class A { public static void main(String[] args) {"
    start = "JavaSparkContext sc = new JavaSparkContext(); JavaRDD<String> rdd = sc.textFile(p);"
    return set(in_jvm(java, f"{head} {start} {body} }} }}"))


@pytest.mark.parametrize("slug", ["bike-stations", "bike-stations-scala"])
def test_every_disguise_together_keeps_nearly_every_feature(slug):
    for author, work in load_class(slug).items():
        own = of_work(work)
        copy = of_work(CLASSES[slug]["all of those"](work, random.Random(author)))
        assert len(own) > 60
        assert len(own & copy) > 0.8 * len(own), author


@pytest.mark.parametrize(
    "end",
    [
        "made.saveAsTextFile(out)",
        "made.toDF().write.mode('overwrite').option('a', 1).csv(out)",
        "made.toDF().writeStream.start()",
        "made.toDF().show()",
        "made.toDF().toPandas().to_csv(out)",
        "made.foreach(print)",
        "made.foreachPartition(lambda rows: open(out).writelines(rows))",
        "display(made)",
        "open(out, 'w').write(str(made.collect()))",
    ],
)
def test_each_way_of_writing_keeps_the_program_alive(end):
    logic = "made = rdd.map(lambda line: line.split(',')[3].lower())\nprint('started')\n"
    assert len(python(logic + end) - python(logic)) > 10


@pytest.mark.parametrize(
    ("read", "logic", "end"),
    [
        (in_scala, "val made = rdd.map(_.split(c)(3).trim);", "made.saveAsTextFile(out)"),
        (in_scala, "val made = rdd.map(_.split(c)(3).trim);", "made.toDF.write.csv(out)"),
        (in_scala, "val made = rdd.map(_.split(c)(3).trim);", "made.collect foreach println"),
        (in_scala, "val made = rdd.map(_.split(c)(3));", "new T { def run() { w.write(made) } }"),
        (in_java, "JavaRDD made = rdd.map(l -> l.split(c)[3].trim());", "made.saveAsTextFile(o);"),
        (in_java, "JavaRDD made = rdd.map(l -> l.split(c)[3].trim());", "System.out.print(made);"),
    ],
)
def test_so_does_each_in_scala_and_java(read, logic, end):
    logic = f"System.out.print(1); {logic}"  # or a program with no output would count in full
    assert read(logic + end) != read(logic.replace("3", "4") + end)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("df.filter((df.a > 1) & (df['b'] < 2))", "df.where('b < 2').filter(1 < F.col('a'))"),
        ("df.filter(df.a.between(1, 2))", "df.cache().filter('a >= 1 AND a <= 2').coalesce(1)"),
        ("df.agg(F.avg('a').alias('x')).sort('x')", "df.agg(F.mean(df.a).alias('y')).orderBy('y')"),
        ("rdd.reduceByKey(lambda a, b: a + b)", "import operator; rdd.reduceByKey(operator.add)"),
        (
            f"spark.sql('{QUERY}')",
            "limit = 5; spark.sql(f'select x.a,sum(b) n -- why\\n from t as x '"
            "f'where c >= 1 and {limit} >= c group by x.a order by n asc')",
        ),
    ],
)
def test_these_are_alike_in_python(one, other):
    assert python(f"{one}.show()") == python(f"{other}.show()")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("rdd.map(_._2 + 1)", "rdd.map { case (_, count) => count + 1 }"),
        ("rdd.map(x => x.trim)", "def f(line: String) = { val t = line.trim(); t }; rdd map f"),
        ("rdd.map(x => (x, 1)).map(_._1)", "rdd.map(x => P(x, 1)).map(_.word)"),
        ('rdd.map(x => x + "\\t" + x)', 'rdd.map(x => s"$x\\t${x}")'),
        ('df.filter($"a" > 1 && \'b < 2)', 'df.where(df("a") > 1).where("b < 2")'),
    ],
)
def test_these_are_alike_in_scala(one, other):
    def features(chain):
        *before, last = chain.rsplit("; ", 1)
        return in_scala(f"case class P(word: String, n: Int); {''.join(before)}; ({last}).show()")

    assert features(one) == features(other)


@pytest.mark.parametrize(
    ("read", "call"),
    [(python, 'spark.sql("{}").show()'), (in_java, 'String q = "{}"; s.sql(q).show();')],
)
def test_sql_is_code(read, call):
    own = read(call.format(QUERY))
    assert own == read(call.format(QUERY.lower().replace("total", "n")))
    changed = read(call.format(QUERY.replace("5", "6")))
    assert len(own) / 2 < len(own & changed) < len(own)


def test_a_feature_of_sql_lies_at_its_own_line():
    lines = in_python('spark.sql("""\nselect a\nfrom t\n\nwhere b > 1\n""").show()').values()
    assert {2, 5} <= set(lines)


def test_a_variable_that_a_loop_may_set_is_followed():
    assert python("for a in b:\n if a: last = df.union(last)\nlast.select('a').show()")


def test_any_text_is_read_as_sql():
    rng = random.Random(0)
    words = f"{QUERY} ( ) ( , with create view union not case when end over join on ' ` - *".split()
    texts = [" ".join(rng.choices(words, k=rng.randrange(12))) for _ in range(2000)]
    for text in [*texts, "(" * 5000, "a+" * 5000, "not " * 5000, "a." * 20_000]:
        assert read_sql(text).operation


def test_damaged_scala_is_still_read():
    rng = random.Random(0)
    for work in load_class("bike-stations-scala").values():
        (code,) = work.values()
        for _ in range(5):
            start = rng.randrange(len(code))
            lines = in_jvm(scala, code[:start] + code[start + rng.randrange(40) :]).values()
            assert all(line <= code.count("\n") for line in lines)
