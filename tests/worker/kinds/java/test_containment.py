"""Java programs that misbehave get their verdict, reach nothing outside, and leave nothing."""

from functools import partial

import pytest

from core.results.report import Verdict
from sandbox.java.jvms import jvms_of
from tests.support import containment, hostile_java
from tests.support.containment import FAILURES, PLANTED_VARIABLE, SECRET
from tests.support.hostile_java import copy_program
from tests.support.problems import grading_tools
from tests.support.slow import slow
from worker.grading.execution import Execution

USUAL = ("a thread flood", "off-heap growth", "a child process")


@pytest.fixture(scope="module")
def problem(tmp_path_factory):
    folder = tmp_path_factory.mktemp("problem")
    return containment.problem_with_a_secret(folder, hostile_java.SETTINGS)


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    """One engine for all, as a slot has, so each program is graded after others have misbehaved."""
    with containment.engine_that_leaves_no_jvm(tmp_path_factory.mktemp("scratch")) as opened:
        yield opened


@pytest.fixture
def graded(problem, engine):
    return partial(containment.checked_report, problem, engine=engine)


@pytest.mark.parametrize("name", containment.usual_or_slow(hostile_java.STOPPED, USUAL))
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
    with containment.planted_in(tmp_path, monkeypatch) as planted:
        attempts = f"""
            Map<String, Action> attempts = Map.of(
              "file", () -> Files.readAllBytes(Paths.get("{planted.file}")),
              "file by init", () -> Files.readAllBytes(Paths.get("/proc/1/root{planted.file}")),
              "expected", () -> Files.readAllBytes(Paths.get("{problem.files["out.txt"]}")),
              "listener", () -> new Socket("127.0.0.1", {planted.port}),
              "variable", () -> System.getenv("{PLANTED_VARIABLE}").length(),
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
