"""The bundled inverted index. That its solutions get their verdicts is tested with the library."""

import math
import re
from collections import Counter

import pytest

from tests.support.criteria import earned
from tests.support.problems import bundled, grade_with, grading_tools
from tests.support.slow import slow

PROBLEM = bundled("inverted-index")


def test_its_right_solutions_have_three_lengths():
    right = [each.scripts for each in PROBLEM.solutions() if each.verdict == "accepted"]
    assert {len(PROBLEM.manifest.plan_for(each).stages) for each in right} == {2, 3, 4}


@pytest.mark.parametrize("number", [0, pytest.param(1, marks=slow), 2])
def test_its_weights_equal_those_worked_out_in_memory(number, local):
    files = grading_tools(PROBLEM, local)[1](PROBLEM.manifest.dataset[number])
    stop_words = set(PROBLEM.files["data/stopwords.txt"].read_text().split())
    terms = {}
    for line in files.inputs["input"].path.read_text().splitlines():
        document, text = line.split("\t")
        terms[document] = [w for w in re.split("[^a-z]", text.lower()) if w and w not in stop_words]
    holding = Counter(term for own in terms.values() for term in set(own))
    weights = {
        (term, document): own.count(term) / len(own) * math.log10(len(terms) / holding[term])
        for document, own in terms.items()
        for term in own
    }
    rows = [line.split("\t") for line in files.criteria["segments"].read_text().splitlines()]
    assert {(term, document): float(weight) for _, term, document, weight in rows} == pytest.approx(
        weights, abs=1e-8
    )
    assert len({part for part, *_ in rows}) == 3
    assert len({(part, term) for part, term, *_ in rows}) == len(holding)
    assert files.criteria["documents"].read_text().split() == [str(len(terms))]


@pytest.mark.parametrize(
    ("folder", "names"),
    [
        ("wrong_answer/segments-by-document", ["sample", "sample/documents"]),
        ("runtime_error/strips-an-empty-document", ["sample/documents"]),
    ],
)
def test_a_wrong_solution_earns_part_of_the_points(folder, names, local):
    problem = PROBLEM.with_only(["sample"]).with_settings(vary_schedules=False)
    report = grade_with(problem, problem.as_submission(f"solutions/{folder}"), local)
    assert earned(report) == names


@slow
def test_its_right_solutions_pass_on_hadoop(hadoop):
    problem = PROBLEM.with_only(["sample"]).with_settings(vary_schedules=False)
    right = [each.scripts for each in PROBLEM.solutions() if each.verdict == "accepted"]
    assert [grade_with(problem, each, hadoop).verdict for each in right] == ["accepted"] * 3
