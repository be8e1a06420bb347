"""Only a sort that passes the self-test is used. Scripts stand in for faulty ones."""

import shutil

import pytest

from sandbox.errors import SandboxError
from sandbox.files import sorting
from sandbox.files.sorting import find_sort, sort_file

REAL = find_sort()
CUT = f'{shutil.which("cut")} -b -16384 "$2" >"$2.cut"; {shutil.which("mv")} "$2.cut" "$2"'
FAULTS = {
    "cuts long lines when it merges": f"""
        {REAL} "$@"
        case "$*" in *--merge*) while [ "$1" != -o ]; do shift; done; {CUT};; esac""",
    "is not stable": f"""
        for word; do shift; [ "$word" = --stable ] || set -- "$@" "$word"; done; exec {REAL} "$@"
    """,
    "folds case": f'exec {REAL} --ignore-case "$@"',
    "lacks an option": "echo unrecognized option >&2; exit 2",
    "does nothing": "",
}


def stand_in(folder, script):
    (folder / "sort").write_text(f"#!/bin/sh\n{script}\n")
    (folder / "sort").chmod(0o755)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_sort_is_refused_with_what_to_install(fault, tmp_path, monkeypatch):
    stand_in(tmp_path, FAULTS[fault])
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SandboxError, match=r"(?s)/sort: .*apt-get install coreutils"):
        sort_file((), tmp_path / "sorted", lines=[b"a\n"])


def test_one_that_hangs_is_refused(tmp_path, monkeypatch):
    stand_in(tmp_path, f"exec {shutil.which('sleep')} 600")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sorting, "SELF_TEST_SECONDS", 0.1)
    with pytest.raises(SandboxError, match="it hangs"):
        find_sort(tmp_path)


@pytest.mark.parametrize("name", ["gnusort", "later/sort"])
def test_another_is_used_in_its_place(name, tmp_path, monkeypatch):
    stand_in(tmp_path, FAULTS["cuts long lines when it merges"])
    (tmp_path / "later").mkdir()
    (tmp_path / name).symlink_to(REAL)
    monkeypatch.setenv("PATH", f"{tmp_path}:{tmp_path}/later")
    line = b"x" * 20_000 + b"\n"
    (tmp_path / "spill").write_bytes(line)
    sort_file([tmp_path / "spill"] * 2, tmp_path / "merged", "--merge")
    assert (tmp_path / "merged").read_bytes() == line * 2
