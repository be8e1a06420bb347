"""Fetching and unpacking wheels runs none of their code, and writes only where it should."""

import io
import tarfile

import pytest

from sandbox.runtimes.packages import unpacking
from sandbox.runtimes.packages.downloading import PackageError, download
from sandbox.runtimes.packages.unpacking import find_unpacked, unpack
from sandbox.runtimes.packages.wheels import WheelPin, read_wheel_pins
from sandbox.runtimes.python import Interpreter, own_interpreter
from tests.support.wheel_index import invented_package, use_own_index

PYTHON = own_interpreter()


@pytest.fixture
def index(tmp_path, monkeypatch):
    return use_own_index(tmp_path, monkeypatch)


def fetch(name, tmp_path, python=PYTHON):
    (tmp_path / "fetched").mkdir()
    return [pin.requirement for pin in download([name], python, tmp_path / "fetched")]


def source_package(index, marker):
    """Publishes `built` as sources, whose build would make the file `marker`."""
    code = f"open({str(marker)!r}, 'w')\n".encode()
    system = b'[build-system]\nrequires = []\nbuild-backend = "setup"\nbackend-path = ["."]\n'
    path = index.folder / "built-1.tar.gz"
    with tarfile.open(path, "w:gz") as archive:
        for name, content in {"setup.py": code, "pyproject.toml": system}.items():
            member = tarfile.TarInfo(f"built-1/{name}")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return path


def test_dependencies_are_those_of_the_problems_python(index, tmp_path):
    index.publish("old")
    index.publish("new")
    index.publish("app", needs=['old; python_version < "3.9"', 'new; python_version >= "3.9"'])
    python = Interpreter((3, 8, 18), PYTHON.executable, ())
    assert fetch("app", tmp_path, python) == ["app==1", "old==1"]


def test_a_dependency_without_a_wheel_is_refused(index, tmp_path):
    source_package(index, tmp_path / "ran")
    index.publish("app", needs=["built"])
    with pytest.raises(PackageError, match=r"no wheel of `built` for Python 3\."):
        fetch("app", tmp_path)
    assert not (tmp_path / "ran").exists()


def test_sources_that_a_wheel_names_by_address_are_not_built(index, tmp_path):
    index.publish("app", needs=[f"built @ {source_package(index, tmp_path / 'ran').as_uri()}"])
    with pytest.raises(PackageError, match="nothing is built") as raised:
        fetch("app", tmp_path)
    assert not (tmp_path / "ran").exists()
    assert str(index.folder) not in str(raised.value)


def test_a_wheel_is_unpacked_and_compiled_but_never_run(tmp_path):
    marker = f"open({str(tmp_path / 'ran')!r}, 'w')\n"
    files = {
        "kit/__init__.py": marker,
        "kit/broken.py": "def (",
        "kit.libs/libfast.so.1.2": "12345",
        "start.pth": f"import os; {marker}",
        "sitecustomize.py": marker,
        "compileall.py": marker,
        "kit-1.data/platlib/extra.py": "",
        "kit-1.data/scripts/tool": "",
        "../../../escaped.txt": "",
    }
    package = invented_package(tmp_path / "home", PYTHON, "kit", files)
    assert package.modules == ("compileall", "extra", "kit", "sitecustomize")
    assert package.library_bytes == 5
    assert list(package.folder.glob("kit/__pycache__/__init__.*.pyc"))
    assert list(tmp_path.rglob("escaped.txt")) == [package.folder / "escaped.txt"]
    assert not [path for name in ("ran", "*.pth", "tool") for path in tmp_path.rglob(name)]


def test_a_changed_damaged_or_vast_wheel_leaves_nothing(index, tmp_path, monkeypatch):
    wheel = index.publish("app")
    pin = WheelPin.of(wheel)
    with monkeypatch.context() as patch:
        patch.setattr(unpacking, "MOST_FILES", 2)
        with pytest.raises(PackageError, match="over 2 files"):
            unpack(pin, wheel, PYTHON, tmp_path / "home")
    wheel.write_bytes(b"no zip")
    with pytest.raises(PackageError, match="not the file that was pinned"):
        unpack(pin, wheel, PYTHON, tmp_path / "home")
    with pytest.raises(PackageError, match="damaged"):
        unpack(WheelPin.of(wheel), wheel, PYTHON, tmp_path / "home")
    assert find_unpacked(pin, PYTHON, tmp_path / "home") is None
    assert list((tmp_path / "home").iterdir()) == []


@pytest.mark.parametrize(
    "name", ["../a-1-py3-none-any.whl", "-e-1-py3-none-any.whl", "a-1.tar.gz", "a-1;x-b-c-d.whl"]
)
def test_a_lock_file_names_only_wheels(name):
    with pytest.raises(ValueError, match="not the name of a wheel"):
        read_wheel_pins(f"{name} {'0' * 64}\n")
