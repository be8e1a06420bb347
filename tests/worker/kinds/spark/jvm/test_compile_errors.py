"""What a student is told when Scala or Java does not compile, or cannot be started."""

import pytest

from tests.support.slow import slow
from tests.support.spark_jvm_cases import Cases, case_files

SAID = {
    "Mistakes.scala": {
        '"many"': 'type mismatch (found : String("many"); required: Int)',
        "import org.apache.spark.ml": "it is called `OneHotEncoder`",
        "import scala.util": "`spark.read.json`",
        "0.0 to 1.0": "BigDecimal(0)",
        "fine.toDF": "import spark.implicits._",
        "row.getLong": "df.rdd.map",
        "sc.textFile": "Only `spark-shell`",
    },
    "MoreMistakes.scala": {
        "numbers.toArray": "Write `collect()`",
        "saveAsTextFile": "Put `.rdd`",
        "def grouped": "Add `.toSeq`",
        "text.lines": "linesIterator",
    },
    "Mistakes.java": {
        "class Words": "returns an `Iterator`",
        "Iterable<String> call": "returns an `Iterator`",
        'split(",")': "add `.iterator()`",
        "sc.accumulator": "LongAccumulator",
        "leftOuterJoin": "org.apache.spark.api.java.Optional",
        "table.collect": "collectAsList",
        "table.map": "(MapFunction<Row, String>)",
    },
}
FORGIVEN = {
    "Mistakes.scala": ["org.unused", "val fine"],
    "MoreMistakes.scala": ["foreachPartition"],
    "Mistakes.java": ["import com.google"],
}


@pytest.mark.parametrize(
    "name", ["Mistakes.scala", pytest.param("MoreMistakes.scala", marks=slow), "Mistakes.java"]
)
def test_an_error_is_placed_and_says_what_to_write(name, tmp_path, local):
    program = Cases(tmp_path, local, case_files(name))
    assert all(each.blocks for each in program.built.findings)
    said = {line: program.said_at(line) for line in SAID[name]}
    assert {line: each for line, each in said.items() if SAID[name][line] not in each} == {}
    assert [program.said_at(line) for line in FORGIVEN[name]] == [""] * len(FORGIVEN[name])


MAIN = "def main(args: Array[String]): Unit"


@slow
@pytest.mark.parametrize(
    ("source", "code", "words"),
    [
        (f"class Top {{ {MAIN} = () }}", "no-main", "Declare it as `object Top`"),
        ("object Top { def main(): Unit = () }", "no-main", "does not take the arguments"),
        ("object Top { val x = 1 }", "no-main", "No object has a `def main"),
        (f"object Top {{ {MAIN} = {{\n println(1)\n", "compile-error", "'}'"),
        (f"val x = 1\nobject Top {{ {MAIN} = () }}", "compile-error", "inside an object's"),
        (f"object Top {{ {MAIN} = {'(' * 100_000}1{')' * 100_000} }}", "compile-error", "gave up"),
    ],
    ids=["a class", "no arguments", "no main", "unclosed", "a script", "too deep"],
)
def test_a_scala_program_that_cannot_start_is_rejected(source, code, words, tmp_path, local):
    finding = Cases(tmp_path, local, {"Top.scala": source.encode()}).built.findings[0]
    assert (finding.code, finding.blocks) == (code, True)
    assert words in finding.message
