"""What `mapgrade doctor` finds about Java."""

from core.settings import Settings
from mapgrade.host import examine_host
from tests.support.slow import slow


def java_check(settings):
    return next(each for each in examine_host(settings) if each.subject == "Java programs")


def test_a_host_without_the_jars_can_still_grade_and_is_told_what_to_run(tmp_path, monkeypatch):
    monkeypatch.delenv("HADOOP_HOME", raising=False)
    check = java_check(Settings(cache=tmp_path))
    assert (check.passed, check.essential) == (False, False)
    assert "mapgrade hadoop install" in check.detail


@slow
def test_a_host_with_them_grades_a_program():
    check = java_check(Settings())
    assert check.passed, check.detail
