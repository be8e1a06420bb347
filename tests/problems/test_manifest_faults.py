import tomllib
import tracemalloc

import pytest
import tomlkit
from hypothesis import given
from hypothesis import strategies as st
from problems.key_field_faults import key_field_faults

from problems.errors import ProblemError
from problems.loader import parse_manifest
from problems.toml_limits import MAX_DEPTH, refuse_deep_toml
from tests.support.problems import COPY_STAGE, SAMPLE, copy_problem, faults_of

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
        ("input", "", USUAL.replace("in.txt", "PATH")),
        ("input", "", USUAL.replace('"in.txt"', '{ a = "PATH" }')),
        ("expected", "", USUAL.replace("out.txt", "PATH")),
        ("script", "", USUAL + 'generator = { script = "PATH", inputs = ["b"] }'),
        ("side_files", "", USUAL + 'side_files = ["PATH"]'),
        ("side_files", 'side_files = { a = "PATH" }', USUAL),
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
        ('sort = "-k2,2nr"', "sort: it uses field 2, but `key_fields` is 1"),
        ('sort = "-k1,1 -k3"\nkey_fields = 2', "Set `key_fields = 3`"),
        ('partition = "-k1,2"\nreducers = 2', "partition: it uses field 2"),
        (
            'sort = "-k2,2"\nkey_fields = 2\ncombiner = "c.py"\nreducer_key_fields = 1',
            "Set `reducer_key_fields = 2`",
        ),
    ],
)
def test_a_field_outside_the_key_loads_but_is_not_sound(keys, words, tmp_path, local):
    problem = copy_problem(tmp_path, tables=f"{COPY_STAGE}{keys}\n{SAMPLE}")
    (fault,) = faults_of(problem, local)
    assert words in fault


def test_fields_within_the_key_are_no_fault(tmp_path):
    keys = 'sort = "-k1,1 -k2nr"\npartition = "-k1,1"\nkey_fields = 2\ncombiner = "c.py"\n'
    problem = copy_problem(tmp_path, tables=COPY_STAGE + keys + SAMPLE)
    assert not list(key_field_faults(problem.manifest))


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


@pytest.mark.parametrize(
    "line",
    [
        "a." * 3000 + "a = 1",
        "a . " * 3000 + "a = 1",
        '"=".' * 3000 + "a = 1",
        "'#'." * 3000 + "a = 1",
        "[" + "a." * 3000 + "a]",
        "[[" + "a." * 3000 + "a]]",
        "x = {" + "a." * 3000 + "a = 1}",
        'x = { y = """a"""", ' + "a." * 3000 + "a = 1 }",
        "x = " + "[" * 3000,
        "x = " + "{a = " * 3000,
    ],
    ids=lambda line: line[:12],
)
def test_deep_toml_is_refused_before_it_is_parsed(line):
    tracemalloc.start()
    with pytest.raises(ProblemError, match=f"line 2: .*over {MAX_DEPTH} "):
        parse_manifest(f'title = "T"\n{line}\n'.encode())
    used = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert used < 1 << 20


@given(
    st.lists(st.sampled_from(["." * 20, "[" * 20, '"', "'", "\\", "#", "\n", "a"])).map("".join),
    st.booleans(),
    st.booleans(),
)
def test_the_depth_limit_passes_over_strings_and_nothing_else(text, literal, multiline):
    literal = literal and "'" not in text and "\n" not in text
    value = tomlkit.string(text, literal=literal, multiline=multiline).as_string()
    start = f"# {'.[' * 20} '\nx = {{ y = {value}, "
    tomllib.loads(start + "a = 1 }")
    refuse_deep_toml(start + "a." * (MAX_DEPTH - 1) + "a = 1 }")
    with pytest.raises(ProblemError):
        refuse_deep_toml(start + "a." * MAX_DEPTH + "a = 1 }")


def test_thousands_of_faults_are_cut_short():
    with pytest.raises(ProblemError) as caught:
        parse_manifest(b'title = "T"\n' + b"".join(b"k%d = 1\n" % n for n in range(2000)))
    assert caught.value.faults[50:] == ("problem.toml has 1,950 more faults.",)


def test_visible_datasets_come_first(tmp_path):
    hidden = SAMPLE.replace("sample", "hidden").replace("true", "false")
    problem = copy_problem(tmp_path, tables=COPY_STAGE + hidden + SAMPLE)
    assert [each.name for each in problem.manifest.dataset] == ["sample", "hidden"]
