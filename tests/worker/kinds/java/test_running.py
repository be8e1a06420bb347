"""Running `main`, and what one run may find of another."""

import gzip
from contextlib import closing

import psutil
import pytest

from sandbox.java.jvms import jvms_of
from sandbox.streaming.local.engine import LocalEngine
from tests.support.java_programs import ROWS, Compiled, program
from tests.support.problems import write_files
from tests.support.slow import slow
from worker.grading.given_inputs import input_at
from worker.kinds.java.running import LARGE_DATA

TO_STDOUT = '[program]\nanswer = "stdout"'
JOIN = """
    public static class Join extends Reducer<Text, Text, Text, Text> {
      protected void reduce(Text key, Iterable<Text> values, Context context)
          throws IOException, InterruptedException {
        StringBuilder all = new StringBuilder();
        for (Text value : values) all.append(value).append(' ');
        context.write(key, new Text(all.toString()));
      }
    }
    """
WITH_JOIN = "job.setNumReduceTasks(2); job.setReducerClass(Join.class);"
STARTED = (
    "static final long STARTED = "
    "java.lang.management.ManagementFactory.getRuntimeMXBean().getStartTime();"
)


def names_its_jvm(more=""):
    return program(members=STARTED, start=more, end="System.out.println(STARTED);")


def test_a_run_finds_nothing_of_the_one_before_in_the_same_jvm(tmp_path, local):
    source = program(
        members=f"static int runs; {STARTED}",
        start='boolean isNew = new File("/mp2/tmp").mkdirs() && new File("note").createNewFile();',
        end="""
            job.waitForCompletion(false);
            System.out.println(STARTED + " " + isNew + " " + ++runs + " " + job.getJobID());
            System.out.close();
            try { System.exit(0); } finally { System.err.println("after the exit"); }
            """,
    )
    compiled = Compiled(tmp_path, local, source, TO_STDOUT)
    first, second = compiled.answer(), compiled.run()
    assert first.split()[1:] == ["true", "1", "job_local0_0001"]
    assert second.output.read_text() == first
    assert second.script_runs[0].stderr == b""


def test_a_jvm_that_has_seen_hidden_data_takes_no_visible_data(tmp_path, local):
    compiled = Compiled(tmp_path, local, names_its_jvm(), TO_STDOUT)
    visible, hidden, visible_again = (compiled.answer(dataset=each) for each in (0, 1, 0))
    assert visible == hidden != visible_again


def test_two_builds_of_the_same_files_share_no_jvm(tmp_path, local):
    one, two = (Compiled(tmp_path / name, local, names_its_jvm(), TO_STDOUT) for name in "ab")
    assert one.answer() != two.answer()


@pytest.mark.parametrize(
    "leftover",
    [
        'System.setProperty("a", "b");',
        pytest.param(
            "Thread t = new Thread(() -> { while (true) java.util.concurrent.locks.LockSupport"
            ".parkNanos(9999999); }); t.setDaemon(true); t.start();",
            marks=slow,
        ),
    ],
)
def test_a_program_that_changes_its_jvm_gets_a_new_one(tmp_path, local, leftover):
    compiled = Compiled(tmp_path, local, names_its_jvm(leftover), TO_STDOUT)
    assert compiled.answer() != compiled.answer()


def test_a_spare_serves_one_submission_and_hides_its_warming(tmp_path, local):
    Compiled(tmp_path / "earlier", local, program())
    jvms_of(local).start_spare(local)
    source = program(
        members=STARTED,
        start='System.out.println(STARTED + " " + Arrays.toString(new File("/tmp").list()));',
    )
    served = Compiled(tmp_path / "first", local, source).run()
    later = Compiled(tmp_path / "second", local, source).run()
    assert served.output.read_text() == ROWS
    assert [job.name for job in served.trace.jobs] == ["rows"]
    assert served.stdout.split()[1] == later.stdout.split()[1] == b"[]"
    assert served.stdout != later.stdout


def test_only_a_sandbox_that_has_built_java_keeps_a_spare_and_closing_ends_it(tmp_path):
    def wardens():
        living = [each for each in psutil.Process().children() if each.status() != "zombie"]
        return [each for each in living if str(tmp_path) in each.cwd()]

    with closing(LocalEngine(tmp_path / "scratch")) as engine:
        jvms = jvms_of(engine)
        jvms.start_spare(engine)
        assert wardens() == []
        Compiled(tmp_path, engine, program())
        jvms.end_used()
        jvms.start_spare(engine)
        jails = [each for each in wardens() if "program_jail" in " ".join(each.cmdline())]
        assert len(jails) == 1
    assert not jails[0].is_running()


def test_values_from_many_files_come_in_the_same_order_in_every_jvm(tmp_path, local):
    files = {f"part-{number}": f"{number}\n" * 3 for number in range(7)}
    folder = write_files(tmp_path / "parts", files | {"more.gz": gzip.compress(b"7\n")})
    source = program('context.write(new Text("k"), line);', members=JOIN, settings=WITH_JOIN)
    compiled = Compiled(tmp_path, local, source)
    inputs = {"input": input_at(folder)}
    answers = [compiled.answer(dataset=each, inputs=inputs) for each in (1, 1, 0)]
    assert sorted(set(answers[0].split()[1:])) == list("01234567")
    assert len(set(answers)) == 1


def test_a_cluster_s_addresses_lead_into_the_jail(tmp_path, local):
    source = program(
        start='args[0] = "hdfs://namenode:9000" + args[0];',
        settings="""
            Configuration settings = job.getConfiguration();
            settings.set("fs.defaultFS", "hdfs://master:8020");
            settings.set("mapreduce.framework.name", "yarn");
            settings.set("fs.hdfs.impl", "org.apache.hadoop.hdfs.DistributedFileSystem");
            settings.set("fs.file.impl", org.apache.hadoop.fs.LocalFileSystem.class.getName());
            FileSystem files = FileSystem.get(settings);
            files.create(new Path(args[0] + "_beside")).close();
            files.close();
            FileOutputFormat.setOutputPath(job, new Path("/user/me/out"));
            """,
    )
    assert Compiled(tmp_path, local, source, '[program]\nanswer = "/user/me/out"').answer() == ROWS


def test_an_answer_may_be_one_file_and_is_never_a_link(tmp_path, local):
    link = 'java.nio.file.Files.createSymbolicLink(new File(args[1], "part-9").toPath(), '
    source = program(end=f"job.waitForCompletion(false); {link} new File(args[0]).toPath());")
    compiled = Compiled(tmp_path, local, source)
    assert compiled.answer() == ROWS
    in_one_file = compiled.problem.manifest.program.model_copy(
        update={"answer": "output/part-m-00000"}
    )
    compiled.problem = compiled.problem.with_settings(program=in_one_file)
    assert compiled.answer() == ROWS


@slow
@pytest.mark.parametrize(("each_line", "threads"), [("", 2), ("rows++;", 1)])
def test_large_inputs_are_mapped_at_once_only_if_tasks_share_nothing(
    tmp_path, local, each_line, threads
):
    half = ("x" * 999 + "\n") * (LARGE_DATA // 1900)
    folder = write_files(tmp_path / "parts", {"a": half, "b": half})
    write = (
        "if (offset.get() == 0) context.write(new Text(Thread.currentThread().getName()), null);"
    )
    source = program(each_line + write, members="static int rows;")
    answer = Compiled(tmp_path, local, source).answer(inputs={"input": input_at(folder)})
    assert len(set(answer.splitlines())) == threads


def test_unclosed_files_keep_their_data_and_the_locale_is_fixed(tmp_path, local):
    end = """
        Configuration settings = job.getConfiguration();
        FileSystem hdfs = FileSystem.get(java.net.URI.create("hdfs://host:9000"), settings);
        hdfs.create(new Path("early")).writeBytes(Locale.getDefault() + "\\n");
        hdfs.close();
        FileSystem files = FileSystem.get(settings);
        files.create(new Path(args[1], "a")).write(files.open(new Path("early")).readAllBytes());
        files.create(new Path(args[1], "b")).close();
        files.append(new Path(args[1], "b")).writeBytes("appended\\n");
        """
    assert Compiled(tmp_path, local, program(end=end)).answer() == "en_US\nappended\n"


def test_a_run_that_deletes_tmp_does_not_fail_the_next(tmp_path, local):
    end = """
        job.waitForCompletion(false);
        FileSystem.get(job.getConfiguration()).delete(new Path("/tmp"), true);
        """
    source = program(start='File.createTempFile("abc", "d");', end=end)
    compiled = Compiled(tmp_path, local, source)
    assert compiled.answer() == compiled.answer() == ROWS


@slow
def test_what_an_earlier_run_left_adds_nothing_to_the_scratch_space(tmp_path, local):
    fill = """
        try (OutputStream out = new FileOutputStream("big")) {
          for (long n = 200 * new File(args[0]).length(); n > 0; n--) out.write(new byte[1 << 20]);
        }
        Thread.sleep(200);
        """
    compiled = Compiled(tmp_path, local, program(start=fill), "limits = { output_mb = 1 }")
    folder = write_files(tmp_path / "inputs", {"one": "a", "two": "ab"})
    assert compiled.answer(inputs={"input": input_at(folder / "one")}) == "a\n"
    outcome = compiled.run(inputs={"input": input_at(folder / "two")})
    assert outcome.script_runs[0].ending == "disk"


@slow
def test_a_packed_input_has_scratch_space_for_all_that_it_unpacks_to(tmp_path, local):
    packed = gzip.compress(b"x" * 999 + b"\n", 1) + gzip.compress(bytes(1 << 20), 1) * 150
    folder = write_files(tmp_path / "inputs", {"rows.gz": packed})
    fill = """
        try (OutputStream out = new FileOutputStream("big")) {
          for (int n = 0; n < 600; n++) out.write(new byte[1 << 20]);
        }
        """
    source = program(start=fill, end='System.out.println("room");')
    compiled = Compiled(tmp_path, local, source, f"limits = {{ output_mb = 1 }}\n{TO_STDOUT}")
    assert compiled.answer(inputs={"input": input_at(folder / "rows.gz")}) == "room\n"
