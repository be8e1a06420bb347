"""Spark's own packages are pinned by content."""

from itertools import product

import pytest

from sandbox.runtimes.packages import included
from sandbox.runtimes.packages.downloading import PackageError
from sandbox.runtimes.packages.wheels import WheelPin
from sandbox.runtimes.python import own_interpreter
from sandbox.runtimes.spark import PYTHONS
from tests.support.wheel_index import use_own_index


def test_each_has_one_release_with_a_wheel_for_every_python_and_processor():
    names = {pin.name for pin in included.PINS}
    assert len(included.INCLUDED) == len(names)
    for name, python, processor in product(names, PYTHONS, ("x86_64", "aarch64")):
        built = (f"-cp{python.replace('.', '')}-manylinux", f"_{processor}.whl")
        files = [pin.file_name for pin in included.PINS if pin.name == name]
        assert any("-none-any" in file or all(tag in file for tag in built) for file in files)


def test_another_wheel_of_the_pinned_release_is_refused(tmp_path, monkeypatch):
    index = use_own_index(tmp_path, monkeypatch)
    monkeypatch.setattr(included, "PINS", (WheelPin.of(index.publish("base")),))
    monkeypatch.setattr(included, "INCLUDED", ("base==1",))
    (package,) = included.included_packages(tmp_path / "first", own_interpreter())
    assert package.name == "base"
    index.publish("base", files={"base.py": "changed = True"})
    with pytest.raises(PackageError, match="whl is not a wheel that"):
        included.included_packages(tmp_path / "second", own_interpreter())
