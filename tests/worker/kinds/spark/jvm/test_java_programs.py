"""How a Spark program in Java is compiled, run and described."""

import pytest

from tests.support.slow import slow
from tests.support.spark_jvm_cases import Cases, case_files
from worker.kinds.spark.jvm.older_java import compilable_on_spark


@pytest.fixture(scope="module")
def java(tmp_path_factory, local):
    return Cases(tmp_path_factory.mktemp("java"), local, case_files("Cases.java"))


def test_java_17_runs(java):
    assert java.printed("names") == "Person[name=name]\n"


@slow
def test_code_for_spark_1_runs(java):
    assert java.printed("older") == "0\n"


@pytest.mark.parametrize(
    ("case", "line", "words"),
    [
        ("index", 'split(",")[2]', "Index 2 out of bounds for length 2"),
        ("outer", "numbers.map", "uses `Cases`, which cannot be sent. Declare it with `implements"),
    ],
)
def test_a_crash_is_told_at_its_own_line(java, case, line, words):
    failure = java.failure(case)
    assert (failure.script, failure.line) == java.place(line)
    assert words in failure.message


@pytest.mark.parametrize(
    ("source", "own_classes"),
    [
        ("import org.apache.spark.sql.*; class A { DataFrame d; }", ["films.DataFrame"]),
        ("import org.apache.spark.sql.*; class A { class DataFrame {} DataFrame d; }", []),
        ("import org.apache.spark.sql.*; class A { int DataFrame = 1, b = DataFrame + 1; }", []),
        ('import org.apache.spark.sql.*; class A { String s = "DataFrame d"; }', []),
        ("import tables.*; class A { DataFrame d; Object o = new SQLContext(); }", []),
    ],
)
def test_a_name_that_is_not_sparks_is_left_alone(source, own_classes):
    assert compilable_on_spark(source.encode(), own_classes) == source.encode()
