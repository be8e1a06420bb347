"""Grading one submission: what its report says, and what it keeps hidden."""

import pytest

from problems.errors import ProblemError
from tests.support.problems import (
    COPY_STAGE,
    HIDDEN,
    SAMPLE,
    copy_problem,
    copy_scripts,
    grade_with,
)

LEAKS = {
    "stdout": "print(row, 'again')",
    "stderr": "print(row, file=sys.stderr); exit(2)",
    "exception text": "raise ValueError(row)",
    "exception class": "raise type(row, (Exception,), {})()",
    "counter": "print(f'reporter:counter:{row},{row},1', file=sys.stderr); exit(2)",
    "status": "print(f'reporter:status:{row}', file=sys.stderr); exit(2)",
}


@pytest.mark.parametrize("leak", LEAKS)
def test_a_hidden_dataset_gives_away_only_its_verdict(leak, tmp_path, engine):
    files = {"secret.txt": "MARKER\n"}
    problem = copy_problem(tmp_path, files=files, tables=COPY_STAGE + SAMPLE + HIDDEN)
    code = f"""
        import sys
        for row in map(str.strip, sys.stdin):
            if "M" in row: {LEAKS[leak]}
            print(row)
    """
    report = grade_with(problem, copy_scripts(code), engine)
    shown = (
        report.without_hidden_details()
        .datasets[1]
        .model_dump(exclude_none=True, exclude_defaults=True)
    )
    assert shown == {"name": "hidden", "visible": False, "verdict": report.verdict}
    assert report.verdict in ("wrong_answer", "runtime_error")
    assert "MARKER" not in report.without_hidden_details().model_dump_json()


def test_a_crash_names_the_students_own_line_and_no_path_of_the_host(tmp_path, engine):
    code = "import json\ndef parse(text):\n    return json.loads(text)\nparse('{')"
    failure = (
        grade_with(copy_problem(tmp_path), copy_scripts(reducer=code), engine).datasets[0].failure
    )
    assert (failure.stage, failure.phase, failure.script) == ("1", "reduce", "reducer.py")
    assert (failure.line, failure.source) == (4, "return json.loads(text)")
    assert "JSONDecodeError: Expecting property name" in failure.message
    assert 'File "reducer.py", line 5' in failure.stderr
    assert 'File "/' not in failure.stderr


def test_the_earliest_split_is_blamed_even_if_a_later_one_fails_first(tmp_path, engine):
    code = """
        import os, time
        start = os.environ["mapreduce_map_input_start"]
        time.sleep(0.4 if start == "0" else 0)
        raise ValueError(start)
    """
    report = grade_with(copy_problem(tmp_path), copy_scripts(code), engine)
    assert report.datasets[0].failure.message.endswith("ValueError: 0")


@pytest.mark.parametrize(("stop", "second"), [("true", "skipped"), ("false", "accepted")])
def test_grading_stops_at_the_first_failure_unless_told_not_to(stop, second, tmp_path, local):
    files = {"secret.txt": "x\n", "out.txt": "something else\n"}
    settings, tables = f"stop_at_first_failure = {stop}", COPY_STAGE + SAMPLE + HIDDEN
    report = grade_with(
        copy_problem(tmp_path, settings, files=files, tables=tables), copy_scripts(), local
    )
    assert [each.verdict for each in report.datasets] == ["wrong_answer", second]
    assert report.verdict == "wrong_answer"


def test_a_generator_runs_in_the_jail_and_its_failure_is_the_problems(tmp_path, local):
    dataset = '[[dataset]]\nname = "d"\nexpected = "out.txt"\ngenerator = { script = "g.py" }'
    files = {"g.py": f"print(open({str(tmp_path / 'in.txt')!r}).read())"}
    problem = copy_problem(tmp_path, files=files, tables=COPY_STAGE + dataset)
    with pytest.raises(ProblemError, match=r"g\.py failed for `d`.*FileNotFoundError"):
        grade_with(problem, copy_scripts(), local)
