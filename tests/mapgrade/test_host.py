"""What `mapgrade doctor` finds about Java and Spark."""

import pytest

from core.settings import Settings
from mapgrade.host import examine_host
from tests.support.slow import slow


def test_a_host_without_the_frameworks_can_still_grade_and_is_told_what_to_run(
    tmp_path, monkeypatch
):
    monkeypatch.delenv("HADOOP_HOME", raising=False)
    checks = {each.subject: each for each in examine_host(Settings(cache=tmp_path))}
    for subject, command in {"Java programs": "hadoop", "Spark programs": "spark"}.items():
        assert (checks[subject].passed, checks[subject].essential) == (False, False)
        assert f"mapgrade {command} install" in checks[subject].detail


@slow
@pytest.mark.parametrize("subject", ["Java programs", "Spark programs"])
def test_a_host_with_them_grades_a_program(subject):
    check = next(each for each in examine_host(Settings()) if each.subject == subject)
    assert check.passed, check.detail
