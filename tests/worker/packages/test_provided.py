"""A problem in a folder gets its packages in every jail, from the admin's list or its lock file."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.results.report import Verdict
from core.settings import Settings
from problems.errors import ProblemError
from problems.loader import load_folder, parse_manifest
from problems.pinned_files import PACKAGES
from sandbox.runtimes.packages.included import INCLUDED
from sandbox.runtimes.packages.wheels import WheelPin
from sandbox.runtimes.pins import write_pins
from tests.support.hostile_spark import copy_program
from tests.support.problems import (
    COPY_STAGE,
    SAMPLE,
    copy_problem,
    copy_scripts,
    faults_of,
    grade_with,
    grading_tools,
    reference,
    script,
    write_files,
)
from tests.support.slow import slow
from tests.support.wheel_index import soup_problem_files, soup_scripts, use_own_index
from worker.packages.lock import heading
from worker.packages.provided import packages_of

GENERATED = '[[dataset]]\nname = "made"\nvisible = true\ngenerator = { script = "make.py" }\n'
GENERATOR = {"make.py": script("import soup\nprint('version', soup.VERSION, sep='\\t')")}
USUAL_WORK = """
    import bs4, networkx, nltk, numpy, pandas, pyarrow, scipy.linalg, scipy.stats
    from matplotlib import pyplot
    from sklearn.cluster import KMeans
    points = numpy.random.default_rng(0).random((300, 300))
    scipy.linalg.inv(points @ points)
    KMeans(3).fit(pandas.DataFrame(points))
    networkx.pagerank(networkx.path_graph(3))
    assert nltk.PorterStemmer().stem(bs4.BeautifulSoup("<p>runs</p>", "lxml").text) == "run"
    pyplot.plot([1, 2])
    pyplot.savefig("line.png")
"""


@pytest.fixture
def index(tmp_path, monkeypatch):
    return use_own_index(tmp_path, monkeypatch)


def with_lock(folder, wheels, python, files=None, platform=None):
    """Loads `soup` with a lock file for these wheels, as a student's copy has."""
    manifest = load_folder(write_files(folder, soup_problem_files() | (files or {}))).manifest
    first = heading(manifest, python)
    if platform:
        first = re.sub("# for .*", f"# for {platform}", first)
    lock = first + write_pins(map(WheelPin.of, wheels))
    return load_folder(write_files(folder, {PACKAGES.lock_file: lock}))


def test_scripts_and_the_instructors_programs_all_have_the_packages(index, tmp_path, local):
    settings = 'packages = ["Top.Soup"]\nvalidator = "valid.py"\n[compare]\nchecker = "check.py"'
    files = GENERATOR | reference() | {"valid.py": script("import soup")}
    files["check.py"] = script("import soup\nprint('accept')")
    problem = copy_problem(tmp_path / "p", settings, files=files, tables=COPY_STAGE + GENERATED)
    assert faults_of(problem, local) == []

    for wheel in index.folder.iterdir():  # they are in the cache now
        wheel.unlink()
    assert grade_with(problem, soup_scripts(), local).verdict is Verdict.ACCEPTED
    assert grade_with(problem, copy_scripts("import numpy"), local).verdict is Verdict.REJECTED
    failure = grade_with(problem, soup_scripts("2"), local).datasets[0].failure
    assert (failure.script, failure.line) == ("mapper.py", 3)


def test_a_lock_file_decides_the_versions_and_the_generated_data(index, tmp_path, local):
    python = local.python("3.10")
    [top], [old] = (list(index.folder.glob(f"{name}*")) for name in ("top", "base"))
    new = index.publish("base", "2")
    manifest = f'title = "Soup"\npackages = ["top-soup"]\n{COPY_STAGE}{GENERATED}'
    files = GENERATOR | {"problem.toml": manifest}
    for version, wheel in (("1", old), ("2", new)):
        problem = with_lock(tmp_path / version, [wheel, top], python, files)
        made = grading_tools(problem, local, tmp_path / "datasets")[1](problem.manifest.dataset[0])
        assert made.expected.read_text() == f"version\t{version}\n"


def test_a_wheel_with_another_content_than_its_pin_is_refused(index, tmp_path, local):
    python = local.python("3.10")
    problem = with_lock(tmp_path / "p", sorted(index.folder.iterdir()), python)
    index.publish("base", files={"base.py": "changed = True"})
    with pytest.raises(ProblemError, match=r"packages\.lock: .* another base==1"):
        packages_of(problem, python)


@slow
@pytest.mark.parametrize(("is_still_there", "version"), [(True, "1"), (False, "2")])
def test_another_python_gets_the_pinned_releases_if_it_can(
    index, tmp_path, local, is_still_there, version
):
    python = local.python("3.10")
    wheels = sorted(index.folder.iterdir())
    problem = with_lock(tmp_path / "p", wheels, python, platform="Python 3.8 on x86_64")
    index.publish("base", "2")
    if not is_still_there:
        wheels[0].unlink()
    assert packages_of(problem, python)[0].pin.startswith(f"base-{version}-")


def test_a_package_that_the_admins_list_lacks_is_refused(tmp_path, local):
    problem = load_folder(write_files(tmp_path, soup_problem_files('["sklearn"]')))
    with pytest.raises(ProblemError) as raised:
        packages_of(problem, local.python("3.10"))
    assert "`sklearn` is not offered here. Did you mean `scikit-learn`?" in str(raised.value)
    assert "MAPGRADE_PACKAGES" in str(raised.value)
    assert Settings(packages="none").package_names == []


@given(st.text("ab1._-/:=@ \n[];", max_size=6) | st.sampled_from(["-e.", "a.whl", "a.tar.gz"]))
def test_a_name_is_never_an_option_an_address_or_a_path(name):
    try:
        manifest = parse_manifest(
            f'title = "T"\npackages = [{name!r}]\n{COPY_STAGE}{SAMPLE}'.encode()
        )
    except ProblemError as error:
        assert "packages[1]: should be a package's name" in str(error)  # noqa: PT017
    else:
        assert re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", manifest.packages[0])


@slow
def test_the_usual_packages_work_together_within_the_default_limits(tmp_path, local):
    """It fetches them from pip's real index."""
    names = "beautifulsoup4 lxml matplotlib networkx nltk numpy pandas pyarrow scikit-learn scipy"
    problem = copy_problem(tmp_path, f"packages = {names.split()}\nvary_schedules = false")
    report = grade_with(problem, copy_scripts(USUAL_WORK), local)
    assert report.verdict is Verdict.ACCEPTED, report


def test_spark_needs_no_index_for_the_packages_that_it_includes(index, tmp_path, local):
    problem = copy_problem(tmp_path / "p", 'kind = "spark"\npackages = ["numpy"]', tables=SAMPLE)
    packages = packages_of(problem, local.python(problem.manifest.python))
    assert [WheelPin(*each.pin.split()).requirement for each in packages] == list(INCLUDED)
    assert set(problem.manifest.included_packages) < {each.name for each in packages}


@slow
def test_sparks_driver_and_tasks_have_further_packages_beside_its_own(tmp_path, local):
    """It fetches them from pip's real index."""
    settings = 'kind = "spark"\npackages = ["beautifulsoup4"]\nvary_schedules = false'
    problem = copy_problem(tmp_path, settings, tables=SAMPLE)
    use = f"import bs4, pandas; assert 'pandas==' + pandas.__version__ in {INCLUDED}"
    report = grade_with(problem, copy_program(use, in_task=use), local)
    assert report.verdict is Verdict.ACCEPTED, report
