"""A jail that leaks or cannot start is refused before any script runs."""

from contextlib import closing

import pytest

from sandbox.errors import SandboxError
from sandbox.jail import command as jail
from sandbox.streaming.local.engine import LocalEngine


def test_a_jail_that_leaks_fails_its_self_test(monkeypatch):
    monkeypatch.setattr(jail, "c_library_mounts", _with_proc(jail.c_library_mounts))
    with closing(LocalEngine()) as engine, pytest.raises(SandboxError, match="could see /proc"):
        engine.python("3.10")


def _with_proc(mounts):
    return lambda folders: (*mounts(folders), "--proc", "/proc")


def test_a_jail_that_cannot_start_is_our_fault_and_names_a_remedy(monkeypatch):
    monkeypatch.setattr(jail, "ISOLATION", ("--an-option-from-the-future",))
    with closing(LocalEngine()) as engine, pytest.raises(SandboxError, match="Install bubblewrap"):
        engine.python("3.10")
