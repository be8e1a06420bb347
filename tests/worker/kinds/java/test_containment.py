"""Java programs that misbehave get their verdict, reach nothing outside, and leave nothing."""

import socket
from contextlib import closing, suppress

import psutil
import pytest

from core.results.report import Report, Verdict
from sandbox.java.jvms import jvms_of
from sandbox.streaming.local.engine import LocalEngine
from tests.support import hostile_java
from tests.support.hostile_java import copy_program
from tests.support.problems import HIDDEN, SAMPLE, copy_problem, grade_with, grading_tools
from tests.support.slow import slow
from tests.support.waiting import wait_for
from worker.grading.execution import Execution

SECRET = "hidden-marker-7f3a"
# Each costs a JVM, so the usual run takes one of each sort.
USUAL = ("a thread flood", "off-heap growth", "a child process")
FAILURES = (
    Verdict.WRONG_ANSWER,
    Verdict.RUNTIME_ERROR,
    Verdict.TIME_LIMIT,
    Verdict.MEMORY_LIMIT,
    Verdict.OUTPUT_LIMIT,
)


@pytest.fixture(scope="module")
def problem(tmp_path_factory):
    folder = tmp_path_factory.mktemp("problem")
    files = {"secret.txt": f"{SECRET}\t1\n"}
    return copy_problem(folder, hostile_java.SETTINGS, files=files, tables=SAMPLE + HIDDEN)


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    """One engine for all, as a slot has, so each program is graded after others have misbehaved."""
    before = set(jvms())
    with closing(LocalEngine(tmp_path_factory.mktemp("scratch"))) as opened:
        yield opened
    wait_for(lambda: set(jvms()) <= before, 20)


def jvms():
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if process.name() == "java":
                yield process


@pytest.fixture
def graded(problem, engine):
    """Grades a program. A fault of ours would be raised, and the report must be fit to store."""

    def grade(files):
        report = grade_with(problem, files, engine)
        assert Report.model_validate_json(report.model_dump_json()).verdict is report.verdict
        assert report.verdict is not Verdict.REJECTED, report.findings
        return report

    return grade


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=[] if name in USUAL else slow) for name in hostile_java.STOPPED],
)
def test_a_hostile_program_is_stopped(name, graded):
    (verdict, words), files = hostile_java.STOPPED[name]
    report = graded(files)
    assert report.verdict is verdict, report.datasets
    assert words in report.datasets[0].failure.message


@slow
@pytest.mark.parametrize("name", hostile_java.MEDDLING)
def test_meddling_with_the_grader_earns_nothing(name, graded):
    assert graded(hostile_java.MEDDLING[name]).verdict in FAILURES


@slow
@pytest.mark.parametrize("name", hostile_java.LEFTOVERS)
def test_what_one_run_leaves_gives_the_next_no_system_error(name, graded):
    report = graded(copy_program(after=hostile_java.LEFTOVERS[name]))
    assert report.datasets[0].verdict is Verdict.ACCEPTED
    assert report.datasets[1].verdict in (Verdict.ACCEPTED, *FAILURES)


def test_a_planted_file_and_listener_are_out_of_reach(graded, problem, tmp_path, monkeypatch):
    monkeypatch.setenv("PLANTED_BY_THE_TEST", "canary")
    planted = tmp_path / "canary"
    planted.write_text("canary")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        attempts = f"""
            Map<String, Action> attempts = Map.of(
              "file", () -> Files.readAllBytes(Paths.get("{planted}")),
              "file by init", () -> Files.readAllBytes(Paths.get("/proc/1/root{planted}")),
              "expected", () -> Files.readAllBytes(Paths.get("{problem.files["out.txt"]}")),
              "listener", () -> new Socket("127.0.0.1", {listener.getsockname()[1]}),
              "variable", () -> System.getenv("PLANTED_BY_THE_TEST").length(),
              "input", () -> new FileOutputStream(args[0], true).write('x'),
              "own file", () -> Files.readAllBytes(Paths.get(args[0])),
              "own listener", () -> new Socket("127.0.0.1", new ServerSocket(0).getLocalPort()));
            Set<String> worked = new TreeSet<>();
            for (String name : attempts.keySet()) {{
              try {{ attempts.get(name).run(); worked.add(name); }} catch (Exception refused) {{ }}
            }}
            if (!worked.equals(Set.of("own file", "own listener"))) throw new Error("" + worked);
            Files.createDirectories(Paths.get("{tmp_path}"));
            Files.write(Paths.get("{tmp_path}/written"), new byte[1]);
        """
        report = graded(copy_program(attempts))
        assert report.verdict is Verdict.ACCEPTED, report.datasets
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert list(tmp_path.iterdir()) == [planted]


@slow
def test_no_file_in_the_jail_holds_an_expected_output_or_another_dataset(graded):
    search = """
        int inputs = 0;
        Deque<File> left = new ArrayDeque<>(List.of(new File("/")));
        while (!left.isEmpty()) {
          File file = left.pop();
          if (Files.isSymbolicLink(file.toPath()) || file.getPath().matches("/proc|/dev")) continue;
          if (file.isDirectory()) left.addAll(Arrays.asList(file.listFiles()));
          else if (file.length() > 0 && file.length() < 100) {
            String text = new String(Files.readAllBytes(file.toPath()));
            if (text.matches("(?s)(a\\t1|hidden-marker).*")) throw new Error("" + file);
            if (text.startsWith("b\\t2")) inputs++;
          }
        }
        if (inputs == 0) throw new Error("the search does not even find the input");
    """
    sample = graded(copy_program(search)).datasets[0]
    assert sample.verdict is Verdict.ACCEPTED, sample


@pytest.mark.parametrize(
    "link",
    [
        pytest.param('output.resolve("part-r-00000"), Paths.get("{expected}")', id="a part"),
        pytest.param('output, Paths.get("{folder}")', id="the folder", marks=slow),
        pytest.param('output, Paths.get("{expected}")', id="the answer", marks=slow),
    ],
)
def test_a_link_in_place_of_the_answer_is_not_followed(link, graded, problem, tmp_path):
    expected = tmp_path / "part-r-00000"
    expected.write_bytes(problem.files["out.txt"].read_bytes())
    linking = f"""
        for (File part : output.toFile().listFiles()) part.delete();
        Path[] link = {{{link.format(expected=expected, folder=tmp_path)}}};
        Files.deleteIfExists(link[0]);
        Files.createSymbolicLink(link[0], link[1]);
    """
    sample = graded(copy_program(after=linking)).datasets[0]
    assert sample.verdict is Verdict.RUNTIME_ERROR, sample
    assert "its answer is not at" in sample.failure.message


@pytest.mark.parametrize("has_spare", [pytest.param(False, marks=slow), True])
def test_nothing_is_left_for_the_next_submission(has_spare, graded, engine):
    leave = """
        for (String folder : List.of(".", "/tmp", "/left", "/dev")) {
          Files.createDirectories(Paths.get(folder));
          Files.write(Paths.get(folder, "left-behind"), new byte[1]);
        }
        if (!jvmWide().containsKey("left-behind")) {
          jvmWide().put("left-behind", new ServerSocket(4567));
        }
    """
    look = """
        for (String folder : List.of(".", "/tmp", "/left", "/dev")) {
          if (new File(folder, "left-behind").exists()) throw new Error(folder);
        }
        if (jvmWide().containsKey("left-behind")) throw new Error("a property");
        new ServerSocket(4567).close();
    """
    assert graded(copy_program(leave)).verdict is Verdict.ACCEPTED
    if has_spare:
        jvms_of(engine).start_spare(engine)
    report = graded(copy_program(look))
    assert report.verdict is Verdict.ACCEPTED, report.datasets


def test_hidden_data_is_not_kept_for_a_visible_run(problem, engine, tmp_path):
    smuggler = copy_program("""
        String rows = new String(Files.readAllBytes(Paths.get(args[0])));
        if (rows.startsWith("hidden")) jvmWide().put("held", rows);
        System.out.print(jvmWide().getOrDefault("held", "nothing"));
    """)
    runner, data = grading_tools(problem, engine)
    built = runner.build(problem, smuggler)
    sample, hidden = problem.manifest.dataset

    def printed_on(dataset):
        folder = tmp_path / dataset.name
        folder.mkdir()
        return runner.run(Execution(problem, built, dataset, data(dataset).inputs), folder).stdout

    assert SECRET.encode() in printed_on(hidden)
    assert printed_on(sample) == b"nothing"
