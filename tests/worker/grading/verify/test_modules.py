"""A rule may allow only modules that scripts have."""

from core.results.report import Verdict
from problems.loader import parse_manifest
from tests.support.problems import (
    SAMPLE,
    copy_problem,
    copy_scripts,
    faults_of,
    grade_with,
    reference,
)
from tests.support.wheel_index import use_own_index
from worker.grading.verify.modules import allowed_modules


def test_an_allowed_module_that_is_missing_is_a_fault_which_names_packages(tmp_path, local):
    rules = '[rules]\nimports = ["sys", "os.path", "bs4", "mapper"]\n'
    rules += '[rules.script."reducer.py"]\nimports = ["sys", "jsno"]'
    problem = copy_problem(tmp_path, rules, files=reference())
    first, second = faults_of(problem, local)
    assert first.startswith("problem.toml, rules.imports: this allows `bs4`, which scripts do not")
    assert first.endswith('Add "beautifulsoup4" to `packages`, or take `bs4` out of the rule.')
    assert second.startswith("problem.toml, rules.script.reducer.py.imports: this allows `jsno`")
    # One that was published before still grades.
    assert grade_with(problem, copy_scripts(), local).verdict is Verdict.ACCEPTED


def test_a_packages_module_may_be_allowed(tmp_path, monkeypatch, local):
    use_own_index(tmp_path, monkeypatch)
    settings = 'packages = ["top-soup"]\n[rules]\nimports = ["sys", "soup"]'
    problem = copy_problem(tmp_path / "p", settings, files=reference())
    assert faults_of(problem, local) == []
    assert grade_with(problem, copy_scripts("import base"), local).verdict is Verdict.REJECTED


def test_the_packages_of_java_and_scala_are_not_taken_for_modules():
    def allowed(kind):
        rules = '[rules]\nimports = ["java.util", "scipy.sparse"]'
        text = f'kind = "{kind}"\ntitle = "T"\n{rules}\n{SAMPLE}'
        return list(allowed_modules(parse_manifest(text.encode())))

    assert (allowed("java"), allowed("spark")) == ([], ["scipy"])
