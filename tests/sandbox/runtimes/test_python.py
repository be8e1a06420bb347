"""Pythons that find their libraries in unusual ways. Each is an edited copy of our own."""

import re
import shutil
import sys
from pathlib import Path

import pytest

from sandbox.errors import KilledError
from sandbox.jail.self_test import self_test
from sandbox.runtimes import python

OWN = Path(sys.executable).resolve()


def python_that_needs(library, folder):
    """Copies this Python and one of its libraries, which the copy asks for by this name."""
    program = OWN.read_bytes()
    needed = re.search(rb"\0(libpython3[.\d]+so[.\d]*|libexpat\.so\.1)\0", program)
    if needed is None:
        pytest.skip("This Python has no library that can be moved.")
    loaded = re.search(
        rb"/\S+/" + re.escape(needed[1]) + rb"\S*", Path("/proc/self/maps").read_bytes()
    )
    shutil.copy(loaded[0].decode(), folder / Path(library).name)
    copy = folder / "python"
    copy.write_bytes(program.replace(needed[1], library.encode().ljust(len(needed[1]), b"\0"), 1))
    copy.chmod(0o755)
    return copy


def chosen_from(candidates, monkeypatch):
    monkeypatch.setattr(python, "_candidates", lambda _: candidates)
    return python._find_minor.__wrapped__(sys.version_info.minor)


def test_one_that_finds_its_library_by_origin_is_told_where_it_is(tmp_path, monkeypatch, local):
    copy = python_that_needs("$ORIGIN/a.so", tmp_path)
    found = chosen_from([copy, OWN], monkeypatch)
    assert (found.executable, found.variables) == (copy, {"LD_ORIGIN_PATH": str(tmp_path)})
    self_test(found, local.workspace)


def test_one_that_cannot_start_in_a_jail_gives_way_to_the_next(tmp_path, monkeypatch):
    copy = python_that_needs("libmoved.so", tmp_path)
    monkeypatch.setenv("LD_LIBRARY_PATH", str(tmp_path))  # as an environment module does
    assert python._probe(copy)
    assert chosen_from([tmp_path / "a broken link", copy, OWN], monkeypatch).executable == OWN


def test_one_that_is_killed_while_it_is_tried_is_not_passed_over(tmp_path, monkeypatch):
    killed = tmp_path / "python"
    killed.write_text("#!/bin/sh\nkill -KILL $$\n")
    killed.chmod(0o755)
    with pytest.raises(KilledError):
        chosen_from([killed, OWN], monkeypatch)
