"""How much the order of rows counts, when the student chooses the number of reducers."""

import pytest

from tests.support.java_programs import java_problem, program
from tests.support.problems import grade_with

BY_KEY = 'var f = line.toString().split("\\t"); context.write(new Text(f[0]), new Text(f[1]));'


@pytest.mark.parametrize(
    ("settings", "reducers", "verdict"),
    [
        ("", 3, "accepted"),
        ("", 1, "wrong_answer"),
        ('compare = { order = "exact" }', 3, "wrong_answer"),
    ],
)
def test_by_default_only_one_part_file_has_an_order(settings, reducers, verdict, tmp_path, local):
    problem = java_problem(tmp_path, f"vary_schedules = false\n{settings}").with_only(["sample"])
    files = {"Main.java": program(BY_KEY, settings=f"job.setNumReduceTasks({reducers});")}
    assert grade_with(problem, files, local).verdict == verdict
