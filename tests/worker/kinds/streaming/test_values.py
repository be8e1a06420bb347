"""A dataset's values reach the scripts' arguments."""

from tests.support.problems import COPY_STAGE, SAMPLE, copy_problem, copy_scripts, grade_with


def test_a_value_is_filled_in_and_other_braces_are_kept(local, tmp_path):
    stage = COPY_STAGE + 'args = { "reducer.py" = ["--top={k}", "{other}"] }\n'
    problem = copy_problem(tmp_path, tables=stage + SAMPLE + 'values = { k = "10" }')
    scripts = copy_scripts(reducer="import sys\nassert sys.argv[1:] == ['--top=10', '{other}']")
    assert grade_with(problem, scripts, local).verdict == "accepted"
