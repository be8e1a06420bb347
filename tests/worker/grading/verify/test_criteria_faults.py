"""What verifying says of a problem's criteria."""

import pytest

from tests.support.criteria import (
    COUNTING,
    DATASETS,
    PLACING,
    RIGHT,
    SEEN,
    STAGES,
    fruit_problem,
    words_mapper,
)
from tests.support.problems import COPY, grading_tools, script
from worker.grading.verify.verify import verification_steps


def criteria_faults(problem, engine):
    problem = problem.with_only(["sample"])
    steps = verification_steps(problem, *grading_tools(problem, engine))
    return [fault for step in steps if "criteri" in step.title for fault in step.run()]


@pytest.mark.parametrize(
    ("changed", "when"),
    [
        ({"keys.py": script(COPY, COUNTING)}, "the input is cut"),
        ({"combine.py": words_mapper()}, "the combiner runs twice"),
    ],
)
def test_a_counter_that_varies_is_refused(changed, when, tmp_path, local):
    stages = STAGES + 'combiner = "combine.py"\noptional = ["combine.py"]'
    problem = fruit_problem(tmp_path, SEEN, stages=stages, reference=RIGHT | changed)
    [fault] = criteria_faults(problem, local)
    assert f"changes the counter Fruit/Seen when {when}" in fault
    assert "once for each task" in fault


def test_criteria_that_expect_nothing_are_refused(tmp_path, local):
    stages = STAGES.replace("reducers = 2", "")
    misspelt = SEEN.replace("Seen", "seen")
    problem = fruit_problem(
        tmp_path, misspelt + PLACING, settings="vary_schedules = false", stages=stages
    )
    counter, parts = criteria_faults(problem, local)
    assert "`Fruit,seen` is 0 on every dataset" in counter
    assert "all rows are in one part file" in parts


@pytest.mark.parametrize(
    ("given", "said"),
    [("Fruit,Seen,8", "is 9, expected 8"), ("Seen = 9", "Add a line such as `Fruit,Seen,12`")],
)
def test_given_values_must_be_the_references(given, said, tmp_path, local):
    datasets = DATASETS.replace("points = 4", 'criteria = { seen = { expected = "seen.txt" } }')
    problem = fruit_problem(tmp_path, SEEN, {"seen.txt": given}, datasets=datasets)
    assert said in criteria_faults(problem, local)[0]
