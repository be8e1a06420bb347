"""The upload form's script tells names apart as the server does, from the same patterns."""

import json
import re

import pytest

from core.uploads.archive import is_named_as_archive
from core.uploads.languages import JAVA, PYTHON, any_of
from core.uploads.members import PACKAGE_FOLDERS, VIRTUAL_ENVIRONMENT, is_clutter
from portal.submissions.upload_form import upload_settings
from tests.support.browser.in_process import reachable

# By the setting's key, names that its pattern must match.
MATCHING = {
    "script": ["a.py", "A.PY", "a.py3", "a.py.txt", "a.py ", "mapper", " Reducer_2 (1).txt"],
    "archive": ["a.zip", "A.ZIP ", "a.tar", "a.tgz", "a.tbz2", "a.tar.xz", "a.tar (1).gz"],
    "likelyCode": ["Mapper.java", "my_reduce.txt", "combine", "work.ipynb"],
    "clutter": [".git", ".DS_Store", "__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"],
    "packageFolder": ["venv", "site-packages"],
    "environmentFile": ["pyvenv.cfg"],
}
MATCHING_NONE = ["a.pyc", "apy", "azip", "a.csv.gz", "a.rar", "Thumbsxdb", "venv2", "pyvenvxcfg"]
NAMES = [name for names in MATCHING.values() for name in names] + MATCHING_NONE
IN_ANY_CASE = ("script", "archive", "likelyCode")
MATCH = """async ([settings, test, names]) => {
    const { nameTests } = await import("/static/upload.js");
    return names.filter(nameTests(settings)[test]);
}"""


@pytest.fixture
def page(portal, open_page):
    with reachable(portal) as server:
        opened = open_page(server, "student")
        opened.goto(portal.problem.url)
        yield opened


@pytest.fixture
def matched_in_browser(page):
    """Gives the names that pass one of the script's tests, with the settings of a real page."""
    settings = json.loads(page.locator("form[data-upload]").get_attribute("data-upload"))
    return lambda key: page.evaluate(MATCH, [settings, f"is{key[0].upper()}{key[1:]}", NAMES])


def matched_in_python(key):
    pattern = re.compile(upload_settings(PYTHON)[key])
    if key in IN_ANY_CASE:
        return [name for name in NAMES if pattern.search(name.strip().lower())]
    return [name for name in NAMES if pattern.search(name)]


def test_each_pattern_means_the_same_in_both_languages(matched_in_browser):
    patterns = [key for key, value in upload_settings(PYTHON).items() if isinstance(value, str)]
    assert sorted(patterns) == sorted([*MATCHING, "buildFile", "graded", "noun"])
    for key in MATCHING:
        matched = matched_in_browser(key)
        assert matched == matched_in_python(key), key
        assert set(matched) >= set(MATCHING[key]), key
        assert set(matched).isdisjoint(MATCHING_NONE), key


def test_the_browser_agrees_with_what_the_server_does(matched_in_browser):
    assert matched_in_browser("script") == [name for name in NAMES if PYTHON.is_source(name)]
    not_entered = matched_in_browser("clutter") + matched_in_browser("packageFolder")
    assert not_entered == [name for name in NAMES if is_clutter(name)]
    assert set(matched_in_browser("packageFolder")) == set(PACKAGE_FOLDERS)
    assert matched_in_browser("environmentFile") == [VIRTUAL_ENVIRONMENT]
    # One compressed file is most likely data, which a dropped folder does not send.
    archives = [name for name in NAMES if is_named_as_archive(name) and name != "a.csv.gz"]
    assert matched_in_browser("archive") == archives


def test_the_browser_knows_programs_sources_and_build_files_as_the_server_does(page):
    sources = ["A.java", "A.JAVA", "A (1).java", "A.java (2)", "A.java.txt"]
    build_files = ["pom.xml", "build.gradle", "build.gradle.kts", "MANIFEST.MF"]
    names = [*sources, *build_files, "A.class", "A.javac", "Ajava", "my-pom.xml", *NAMES[:7]]
    settings = upload_settings(JAVA)
    assert page.evaluate(MATCH, [settings, "isScript", names]) == sources
    assert page.evaluate(MATCH, [settings, "isBuildFile", names]) == build_files
    assert page.evaluate(MATCH, [upload_settings(PYTHON), "isBuildFile", names]) == []
    for_spark = upload_settings(any_of(["Python", "Scala"]))
    taken = ["a.py", "a.ipynb", "a (1).IPYNB.json", "A (1).scala"]
    assert page.evaluate(MATCH, [for_spark, "isScript", [*taken, *sources, "mapper"]]) == taken
    assert page.evaluate(MATCH, [for_spark, "isBuildFile", ["build.sbt", "a"]]) == ["build.sbt"]
    assert [name for name in names if JAVA.is_source(name)] == sources
    assert [name for name in names if JAVA.is_build_file(name)] == build_files
