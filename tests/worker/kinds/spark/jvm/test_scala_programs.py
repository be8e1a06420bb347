"""How a Scala program is compiled, run and described. One JVM serves nearly all of these."""

import pytest

from tests.support.slow import slow
from tests.support.spark_jvm_cases import Cases, case_files


@pytest.fixture(scope="module")
def scala(tmp_path_factory, local):
    files = case_files("Cases.scala", "Helpers.scala", "Older.scala")
    return Cases(tmp_path_factory.mktemp("scala"), local, files)


def test_each_file_is_compiled_with_no_finding(scala):
    assert (scala.built.findings, scala.built.main_class) == ((), "course.Cases")
    assert scala.built.scripts[0] == "Cases.scala"
    assert scala.built.source_of["course.Scaler"] == "Helpers.scala"


def test_code_for_older_versions_means_what_it_did(scala):
    assert scala.printed("older").splitlines() == [
        *("3", "List(1, 2, 3)", "Set(1, 2, 3)", "ListBuffer(1, 2, 3)", "9", "List(1, 2, 3)", "9"),
        *("Array(1, 2)", "Map(2 -> -4, 3 -> -9, 0 -> 0)", "2 4 6 8 10 12 14 16 18", "Some(7)"),
        *("ArrayBuffer(bb)", "xy", "16.0", "***", "2.5", "hello ada", "List((a,2), (b,2))"),
    ]


def test_every_run_starts_afresh_whatever_master_it_sets(scala):
    assert [scala.printed("state") for _ in range(2)] == ["(1,2,null)\n"] * 2


def test_a_future_finds_the_classes_of_its_own_run(scala):
    assert [scala.printed("future") for _ in range(2)] == ["ada\n"] * 2


def test_stdout_has_what_tasks_print_in_their_order_and_no_log(scala):
    by_tasks = [f"{task} in a task" for task in range(1, 5)]
    assert scala.printed("prints").splitlines() == ["before", *by_tasks, "Java, Scala"]


@pytest.mark.parametrize(("case", "printed"), [("thread", "after main"), ("exit", "before")])
def test_it_ends_as_a_jvm_of_its_own_would(scala, case, printed):
    assert scala.printed(case).strip() == printed


def test_the_data_flow_has_the_programs_own_lines(scala):
    [job] = scala.run("flow").data_flow().jobs
    assert (job.site.file, job.site.line) == scala.place("saveAsTextFile")
    assert job.site.call == "saveAsTextFile"
    first = job.stages[0]
    assert (first.site.file, first.site.line) == scala.place("reduceByKey(_ + _)")
    assert (first.read.records, first.shuffle_written.records) == (3, 3)


CRASHES = [
    ("exit 3", "sys.exit(3)", "exit code 3"),
    ("number", "text.toInt", '`NumberFormatException: For input string: "n/a"`'),
    ("match", 'case "match"', "No `case` fits"),
    ("own class", "_ * factor", "uses `Scaler`, which cannot be sent. Declare it with `extends"),
    ("context", "context.parallelize(1 to 3)", "The context is only for the driver"),
    ("writer", "writer.println", "`collect` the rows first"),
    ("result", "new Scaler(_)", "records that hold `Scaler`"),
    ("column", '"agee"', "`age`"),
    pytest.param("udf", "text.toInt", '"n/a"', marks=slow),
]


@pytest.mark.parametrize(("case", "line", "words"), CRASHES)
def test_a_crash_is_told_at_its_own_line(scala, case, line, words):
    failure = scala.failure(case)
    assert (failure.script, failure.line) == scala.place(line)
    assert words in failure.message
    assert "\tat org.apache" not in failure.stderr
    assert "0.scala" not in failure.message + failure.stderr


@slow
def test_an_array_column_is_a_seq(scala):
    assert scala.printed("arrays") == "(adabo,2)\n"


def test_an_exit_in_a_task_is_a_crash_even_with_code_0(scala):
    failure = scala.failure("exit in a task")
    assert (failure.script, failure.line) == scala.place("System.exit(0)")
    assert "inside a task" in failure.message


@slow
def test_a_buffer_is_a_seq_deep_inside_a_type_too(tmp_path, local):
    source = b"""import scala.collection.mutable.{ArrayBuffer, MutableList}
        object Deep extends App {
          val byLength: Map[Int, Seq[String]] = ArrayBuffer("a", "b").groupBy(_.length)
          val Seq(one, other) = byLength(1)
          val both: Seq[String] = Set(one + other).to[ArrayBuffer]
          var list = MutableList(both: _*)
          list = list.map(_.reverse)
          println(list)
        }"""
    assert Cases(tmp_path, local, {"Deep.scala": source}).printed("none") == "MutableList(ba)\n"
