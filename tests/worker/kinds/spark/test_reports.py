"""What is made of a jail's reply: the data flow, and words for whatever it may claim."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.results.details import RunDetails
from core.results.failure import Failure
from core.results.report import Finding
from mapgrade.flow_terminal import print_flow
from sandbox.jail.program import Ending, ScriptRun
from sandbox.spark.reply import CallSite, Job, JvmCause, PythonError, PythonFrame, Reply, Stage
from tests.support.spark_replies import LOOP, looping_flow
from tests.support.spark_runs import sales_problem
from worker.grading.execution import Execution
from worker.grading.outcome import VERDICTS
from worker.kinds.spark import errors
from worker.kinds.spark.built import build_python, language_refusal
from worker.kinds.spark.failures import describe_stop
from worker.kinds.spark.flow import MOST_JOB_GROUPS, flow_of
from worker.kinds.spark.running import ProgramRun
from worker.kinds.spark.stderr import shown_stderr

ENDED_WELL = ScriptRun("program", "job.py", Ending.OK, b"")


@pytest.fixture(scope="module")
def execution(tmp_path_factory):
    problem = sales_problem(tmp_path_factory.mktemp("sales"))
    built = build_python(problem, {"job.py": LOOP + b"pass\n" * 100})
    return Execution(problem, built, problem.manifest.dataset[0], {})


def test_the_mixed_tracebacks_of_cancelled_tasks_are_not_shown(execution):
    mixed = b"Traceback (most recent call last):\n" * 2 + b"BrokenPipeError: [Errno 32]\n" * 2
    ended = replace(ENDED_WELL, ending=Ending.CRASH, stderr=b"mine\n" + mixed)
    assert shown_stderr(execution.built, Reply(ended)).strip() == "mine"


def test_a_loop_of_hundreds_of_stages_is_a_few_rows_with_the_same_totals():
    reading, loop, writing = looping_flow(rounds=100).jobs
    assert (loop.count, loop.first, loop.last, loop.site.source) == (100, 2, 101, "ranks.count()")
    assert [(each.site.call, each.count) for each in loop.stages] == [
        ("join", 100),
        ("reduceByKey", 100),
        ("count", 100),
    ]
    assert loop.stages[0].shuffle_written.size == 100 * 900
    assert loop.stages[0].shuffle_written.records == 0  # they were batches
    assert (reading.stages[0].read.records, writing.state) == (1200, "failed")


def test_the_terminal_shows_the_same_flow(capsys):
    print_flow(looping_flow(rounds=100))
    printed = capsys.readouterr()
    assert printed.out == ""
    assert len(printed.err.splitlines()) < 25
    for words in ("Jobs 2 to 101  count at job.py, line 6", "1,200 records (48.0 kB) read"):
        assert words in printed.err
    assert "Job 102  saveAsTextFile at job.py, line 7  failed" in printed.err


def test_of_too_many_lines_the_first_and_the_last_are_kept(execution):
    jobs = [Job(n, CallSite("count", "job.py", n), "succeeded", []) for n in range(1, 101)]
    flow = flow_of(execution.built, "sample", Reply(ENDED_WELL, jobs=jobs, job_count=100), b"")
    assert [job.first for job in flow.jobs] == [*range(1, MOST_JOB_GROUPS), 100]


def test_other_kinds_reports_gain_no_key_that_an_older_client_would_refuse():
    finding = Finding(code="import", file="mapper.py", line=3, message="No.")
    failure = Failure(stage="count", phase="map", script="mapper.py", message="No.")
    assert not {"cell", "is_worth_study"} & {*finding.model_dump(), *failure.model_dump()}


def test_a_language_that_the_problem_no_longer_takes_is_rejected(tmp_path):
    problem = sales_problem(tmp_path, 'program.languages = ["python"]')
    refusal = language_refusal(problem, {"Top.scala": b"object Top"})
    assert refusal.message == "This problem takes Python, and not Scala."
    assert language_refusal(problem, {"top.py": b""}) is None


_text = st.text(max_size=30) | st.sampled_from(["\x1b[2J\ud800", "`a`.`b`, `", "{x}", "\\1", ""])
_number = st.integers(-1, 120)
_site = st.none() | st.builds(CallSite, _text, st.just("job.py") | _text, _number)
_state = st.sampled_from(["succeeded", "failed", "running"])
_keys = "objectName proposal colName side name referenceNames error hint column columns badRecord"
_parameters = st.dictionaries(st.sampled_from(_keys.split()), _text)
_conditions = [*errors._UNRESOLVED, *errors._PLAIN_WORDS, "PARSE_SYNTAX_ERROR", "PATH_NOT_FOUND"]
_condition = st.sampled_from([*_conditions, "AMBIGUOUS_REFERENCE", "FAILED_READ_FILE"]) | _text
_frame = st.builds(PythonFrame, st.just("job.py") | _text, _number, _text, st.booleans())
_error = st.none() | st.builds(
    PythonError, _text, _text, st.lists(_frame, max_size=4), _text, _parameters, st.tuples(_text)
)
_cause = st.builds(JvmCause, _text, _text, st.just([]), _condition, _parameters, _site)
_stages = st.lists(st.builds(Stage, _number, _site, st.integers(0, 9), _state), max_size=8)
_jobs = st.lists(st.builds(Job, _number, _site, _state, _stages), max_size=3)
_reply = st.builds(
    Reply, st.just(ENDED_WELL), _error, _error, _error, st.lists(_cause, max_size=3), _jobs
)


@given(_reply, st.sampled_from([Ending.OK, Ending.CRASH, Ending.CRASH]), st.binary(max_size=40))
def test_no_reply_makes_a_report_fail_or_drive_a_terminal(execution, reply, ending, stderr):
    reply = replace(reply, script_run=replace(ENDED_WELL, ending=ending, stderr=stderr))
    failure = describe_stop(execution, ProgramRun(reply, stderr, ("in",), "/out")).failure
    flow = flow_of(execution.built, "sample", reply, stderr)
    assert Failure.model_validate_json(failure.model_dump_json()) == failure
    assert failure.message
    for stored in (failure.model_dump_json(), RunDetails(flow=flow).model_dump_json()):
        assert "\\u001b" not in stored.replace("\\\\", "")


@pytest.mark.parametrize("ending", sorted(set(VERDICTS) - {Ending.CRASH, Ending.COUNTERS}))
def test_every_limit_has_words_and_its_verdict(execution, ending):
    running = Job(1, CallSite("collect", "job.py", 6), "running", [])
    reply = Reply(replace(ENDED_WELL, ending=ending), jobs=[running])
    stop = describe_stop(execution, ProgramRun(reply, b"", (), None))
    assert (stop.verdict, stop.failure.line) == (VERDICTS[ending], 6)
    assert stop.failure.is_worth_study == (ending is Ending.CPU)
