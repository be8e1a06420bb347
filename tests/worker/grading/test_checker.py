"""An instructor's own script that judges answers."""

import pytest

from problems.errors import ProblemError
from tests.support.problems import copy_problem, copy_scripts, grade_with

ANY_KEY = """
import sys
actual, expected, data = (open(path).read().splitlines() for path in sys.argv[1:])
(answer,) = actual
keys = [*expected, *(row[0] for row in data)]
print("accept" if answer in keys else f"reject\\n{answer} is no key")
"""


def with_checker(folder, checker):
    files = {"check.py": checker, "out.txt": "a"}
    return copy_problem(folder, '[compare]\nchecker = "check.py"', files=files)


@pytest.mark.parametrize(
    ("answer", "verdict", "words"),
    [
        ("b", "accepted", ""),
        ("z", "wrong_answer", "z is no key"),
        ("a\\nb", "wrong_answer", "could not read"),
    ],
)
def test_a_checker_judges_answers_with_several_right_forms(answer, verdict, words, tmp_path, local):
    scripts = copy_scripts(reducer=f"print('{answer}'); exit()")
    report = grade_with(with_checker(tmp_path, ANY_KEY), scripts, local)
    assert report.verdict == verdict
    assert words in (report.datasets[0].message or "")


@pytest.mark.parametrize(
    "checker", ["print(float('nan'))", "1 / 0", "open(__import__('os').sep + 'etc/passwd')"]
)
def test_a_broken_checker_is_our_fault(checker, tmp_path, local):
    with pytest.raises(ProblemError, match=r"check\.py"):
        grade_with(with_checker(tmp_path, checker), copy_scripts(), local)
