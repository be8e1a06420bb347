"""TOML that is nested too deeply is refused before it is parsed."""

import tomllib
import tracemalloc

import pytest
import tomlkit
from hypothesis import given
from hypothesis import strategies as st

from problems.errors import ProblemError
from problems.loader import parse_manifest
from problems.toml_limits import MAX_DEPTH, refuse_deep_toml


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
