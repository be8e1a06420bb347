"""Mistakes in a manifest's paths and keys, each named with its remedy."""

import pytest

from problems.errors import ProblemError
from problems.loader import parse_manifest
from tests.support.problems import COPY_STAGE, SAMPLE, copy_problem

USUAL = COPY_STAGE + SAMPLE


def only_fault(folder, settings="", tables=USUAL):
    with pytest.raises(ProblemError) as caught:
        copy_problem(folder, settings, files={"data/a.txt": "a"}, tables=tables)
    (fault,) = caught.value.faults
    return fault


@pytest.mark.parametrize("path", ["data", "data/", "./data", "."])
@pytest.mark.parametrize(
    ("key", "settings", "tables"),
    [
        ("expected", "", USUAL.replace("out.txt", "PATH")),
        ("script", "", USUAL + 'generator = { script = "PATH", inputs = ["b"] }'),
        ("validator", 'validator = "PATH"', USUAL),
        ("checker", 'compare.checker = "PATH"', USUAL),
    ],
)
def test_a_folder_is_named_as_one(key, settings, tables, path, tmp_path):
    fault = only_fault(tmp_path, settings.replace("PATH", path), tables.replace("PATH", path))
    assert f"{key}: `{path}` is a folder" in fault


def test_a_pattern_is_named_as_one(tmp_path):
    assert "is a pattern" in only_fault(tmp_path, tables=USUAL.replace("in.txt", "data/*.txt"))


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("inexact = [2]", "Set `compare.tolerance`"),
        ("tolerance = 1\ninexact = 2", "inexact: should be a list"),
        ("tolerance = 1\ninexact = []", "not empty"),
        ("tolerance = 1\ninexact = [0]", "counted from 1"),
        ("tolerance = 1\ninexact = [2, true]", "inexact[2]: should be a field's number"),
        ('tolerance = 1\ninexact = ["rank"]', "the fields of text go by number"),
        ('checker = "in.txt"\ninexact = [2]', "the checker judges"),
    ],
)
def test_a_mistake_in_the_inexact_fields(keys, words, tmp_path):
    assert words in only_fault(tmp_path, f"[compare]\n{keys}")


def test_thousands_of_faults_are_cut_short():
    with pytest.raises(ProblemError) as caught:
        parse_manifest(b'title = "T"\n' + b"".join(b"k%d = 1\n" % n for n in range(2000)))
    assert caught.value.faults[50:] == ("problem.toml has 1,950 more faults.",)


def test_visible_datasets_come_first(tmp_path):
    hidden = SAMPLE.replace("sample", "hidden").replace("true", "false")
    problem = copy_problem(tmp_path, tables=COPY_STAGE + hidden + SAMPLE)
    assert [each.name for each in problem.manifest.dataset] == ["sample", "hidden"]
