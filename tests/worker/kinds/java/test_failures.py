"""What a student is told of a Java program that gave no answer."""

import pytest

from core.results.report import Verdict
from tests.support.java_programs import Compiled, line_of, program
from tests.support.slow import slow

SPLIT = 'String[] row = line.toString().split("\\t"); context.write(new Text(row[0]), line);'
BROKEN = """
    public static class Broken extends Reducer<Text, Text, Text, Text> {
      protected void reduce(Text key, Iterable<Text> values, Context context) {
        throw new IllegalStateException("no " + key);
      }
    }
    """


def stop_of(tmp_path, engine, source, settings=""):
    return Compiled(tmp_path, engine, source, settings).run().result


def test_a_failed_job_counts_although_main_ignores_it(tmp_path, local):
    source = program(
        """if (line.toString().startsWith("a")) { line.set("x"); Integer.parseInt("y"); }""",
        end="job.waitForCompletion(false); System.exit(0);",
    )
    stop = stop_of(tmp_path, local, source)
    failure, line = stop.failure, line_of(source, "parseInt")
    assert stop.verdict is Verdict.RUNTIME_ERROR
    assert (failure.stage_title, failure.phase, failure.line) == ("job 1 (rows)", "map", line)
    assert failure.message == 'It crashed with `NumberFormatException: For input string: "y"`.'
    assert failure.input_lines == ("a\t1",)
    frames = [row for row in failure.stderr.splitlines() if row.startswith("\tat")]
    assert frames == [f"\tat Main$Rows.map(Main.java:{line})"]


@pytest.mark.parametrize(
    ("setter", "phase"),
    [("setCombinerClass", "combine"), pytest.param("setReducerClass", "reduce", marks=slow)],
)
def test_a_crash_after_the_mapper_has_its_phase_and_no_input_line(tmp_path, local, setter, phase):
    settings = f"job.setNumReduceTasks(1); job.{setter}(Broken.class);"
    source = program(SPLIT, members=BROKEN, settings=settings)
    failure = stop_of(tmp_path, local, source).failure
    assert (failure.phase, failure.line) == (phase, line_of(source, "throw new"))
    assert failure.input_lines == ()


def test_an_answer_elsewhere_is_reported_with_what_was_written(tmp_path, local):
    outcome = Compiled(tmp_path, local, program(start='args[1] += "/job1";')).run()
    assert outcome.result.verdict is Verdict.RUNTIME_ERROR
    assert outcome.result.failure.message == (
        "The program ended, but its answer is not at `output`. It wrote `output/job1/`."
    )
    assert outcome.is_answer_missing


@pytest.mark.parametrize(
    ("change", "words", "place"),
    [
        ({"start": 'System.out.println("Usage"); System.exit(2);'}, "It printed: Usage", "exit(2)"),
        ({"start": "args[2].length();"}, "ArrayIndexOutOfBoundsException", "args[2]"),
        pytest.param({"each_line": "System.exit(0);"}, "while a job", "exit(0);", marks=slow),
        pytest.param(
            {"end": "job.waitForCompletion(false); System.exit(3);"},
            "exit code 3, although",
            "exit(3)",
            marks=slow,
        ),
        pytest.param(
            {"each_line": "Runtime.getRuntime().halt(0);"},
            "did not run to its end",
            None,
            marks=slow,
        ),
        pytest.param({"start": "Runtime.getRuntime().exit(4);"}, "exit code 4", None, marks=slow),
        pytest.param(
            {"each_line": "map(offset, line, context);"}, "calls itself", "map(o", marks=slow
        ),
    ],
)
def test_each_way_to_end_badly_is_named_and_placed(tmp_path, local, change, words, place):
    source = program(**change)
    stop = stop_of(tmp_path, local, source)
    assert stop.verdict is Verdict.RUNTIME_ERROR
    assert words in stop.failure.message
    assert stop.failure.line == (place and line_of(source, place))


@slow
def test_a_full_heap_is_a_memory_limit_at_the_line_that_filled_it(tmp_path, local):
    source = program(
        "while (kept != null) kept.add(new long[1000]);",
        members="static List<long[]> kept = new ArrayList<>();",
    )
    stop = stop_of(tmp_path, local, source, "limits = { memory_mb = 256 }")
    assert stop.verdict is Verdict.MEMORY_LIMIT
    assert "more than 256 MB" in stop.failure.message
    assert stop.failure.line == line_of(source, "while (kept")


def test_forged_records_cause_no_fault_of_ours(tmp_path, local):
    lines = (
        "job?number=x&name=%00%1B\\ntask?job=0&read_count=-5&phase=%FF\\nthrown?job=99&phase=z\\n"
        "cause?type=&frame=Main+main+99999&frame=\\n?\\ndone?reusable=true\\n"
    )
    source = program(
        start=f'new PrintStream(new FileOutputStream("/dev/reports")).print("{lines}");'
    )
    outcome = Compiled(tmp_path, local, source).run()
    assert outcome.result.verdict is Verdict.RUNTIME_ERROR
    assert "\x1b" not in outcome.result.failure.message
    assert outcome.data_flow().stages[0].tasks[0].read.count == 0


def test_a_flood_of_fields_is_an_output_limit(tmp_path, local):
    flood = """
        PrintStream out = new PrintStream(new FileOutputStream("/dev/reports"));
        for (int n = 0; n < 40; n++) out.println("x?" + "a=b&".repeat(10000));
        """
    outcome = Compiled(tmp_path, local, program(start=flood)).run()
    assert outcome.result.verdict is Verdict.OUTPUT_LIMIT
    assert not outcome.trace.all_records


def test_a_job_s_success_or_failure_is_known_after_the_room_for_records_is_used(tmp_path, local):
    use_the_room = """
        java.lang.reflect.Method add =
            Class.forName("mapgrade.Records").getMethod("add", String.class, Object[].class);
        Object[] fields = {"k", Collections.nCopies(10000, 1)};
        while ((Boolean) add.invoke(null, "filler", fields)) {}
        """
    in_a_task = f"try {{ {use_the_room} }} catch (Exception e) {{ throw new Error(e); }}"
    passed = Compiled(tmp_path / "passes", local, program(in_a_task)).run()
    assert [(job.succeeded, job.counters) for job in passed.trace.jobs] == [(True, {})]
    assert passed.output
    failing = program("throw new Error();", start=use_the_room)
    failure = stop_of(tmp_path / "fails", local, failing).failure
    assert (failure.stage, failure.phase) == ("job 1", "map")
