"""JSON that is spread over several lines is read as one row for each value."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.spark_runs import sales_problem
from worker.grading.compare.indented_json import with_one_value_a_line
from worker.grading.execution import Built, Execution
from worker.grading.judge import judge_output
from worker.grading.outcome import Output

VALUES = st.recursive(
    st.none() | st.integers() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=6,
)


def rejoined(text, folder):
    (folder / "answer").write_bytes(text.encode())
    return with_one_value_a_line(folder / "answer", folder / "copy").read_bytes().decode()


@given(values=st.lists(VALUES, max_size=3), indent=st.sampled_from([0, 2, "\t"]))
def test_the_indent_does_not_count(values, indent, tmp_path_factory):
    text = "".join(json.dumps(each, indent=indent, ensure_ascii=False) + "\n" for each in values)
    plain = "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in values)
    assert rejoined(text, tmp_path_factory.getbasetemp()) == plain


@pytest.mark.parametrize(
    "text",
    ['{\n"a": 1\n}\nDuration: 3', "{\n'a': 1\n}", "[\n1\n] [2]", '["a,\nb"]', "[\n" * 100_000],
    ids=range(5),
)
def test_anything_else_is_left_as_it_is(text, tmp_path):
    assert rejoined(text, tmp_path) == text


@pytest.mark.parametrize(("amount", "verdict"), [(3, "accepted"), (4, "wrong_answer")])
def test_a_spark_answer_is_judged_by_its_values(amount, verdict, tmp_path):
    problem = sales_problem(tmp_path / "problem", 'compare.format = "json"')
    execution = Execution(problem, Built({}, ()), problem.manifest.dataset[0], {})
    expected, answer = tmp_path / "expected", tmp_path / "answer"
    expected.write_text(json.dumps({"pear": [3], "fig": 10}, indent=2))
    answer.write_text(json.dumps({"fig": 10, "pear": [amount]}, indent=4))
    report = judge_output(tmp_path, execution, expected, Output(answer), runner=None)
    assert report.verdict == verdict
    assert report.diff.matching + report.diff.changed + report.diff.missing == 1
