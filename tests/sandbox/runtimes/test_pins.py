"""Coordinates and lock files."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sandbox.runtimes.pins import Coordinate, Pin, read_pins, write_pins

PARTS = st.lists(st.text("ab1.-_/<$ \n", min_size=1, max_size=3), min_size=3, max_size=4)


@pytest.mark.parametrize(
    "text",
    [
        "a:b",
        "a:b:c:d:e",
        "a:b:[1,)",
        "a:b:LATEST",
        "a:b:RELEASE",
        "a:b:1-SNAPSHOT",
        "a:b:1-20240101.120000-1",
        "a:..:1",
        "a/b:c:1",
        "a:b:${env.HOME}",
        "a:b:1</version>",
        "a:b:1\n",
        "a:b:" + "1" * 200,
    ],
)
def test_only_a_plain_release_is_a_coordinate(text):
    with pytest.raises(ValueError, match=r"not of the form|may change"):
        Coordinate.parse(text)


@given(PARTS.map(":".join))
def test_a_coordinate_is_safe_in_a_path_and_a_pom_and_survives_a_lock_file(text):
    coordinate = Coordinate.parse("com.google.guava:guava:27.0-jre")
    with suppress(ValueError):
        coordinate = Coordinate.parse(text)
    assert not any(each in coordinate.file_name for each in ("/", "..", "<", "$", " ", "\n"))
    pin = Pin(coordinate, "0" * 64)
    assert read_pins(write_pins([pin])) == (pin,)
