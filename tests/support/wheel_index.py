"""A folder of invented wheels that pip takes for its index, so that no test needs a network."""

import os
import zipfile
from dataclasses import dataclass
from pathlib import Path

from sandbox.runtimes.packages.unpacking import unpack
from sandbox.runtimes.packages.wheels import WheelPin
from tests.support.problems import COPY, COPY_STAGE, SAMPLE, copy_scripts, filed, script
from worker.packages import provided


@dataclass(frozen=True)
class WheelIndex:
    folder: Path

    def publish(self, name, version="1", files=None, needs=()):
        """Adds a wheel, by default with one module that knows its version, and gives its path."""
        stem = f"{name.replace('-', '_')}-{version}"
        metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
        metadata += "".join(f"Requires-Dist: {each}\n" for each in needs)
        contents = {
            **(files or {f"{name}.py": f"VERSION = {version!r}\n"}),
            f"{stem}.dist-info/METADATA": metadata,
            f"{stem}.dist-info/WHEEL": "Wheel-Version: 1.0\nTag: py3-none-any\n",
        }
        self.folder.mkdir(parents=True, exist_ok=True)
        path = self.folder / f"{stem}-py3-none-any.whl"
        with zipfile.ZipFile(path, "w") as wheel:
            for member, content in contents.items():
                wheel.writestr(zipfile.ZipInfo(member), content)
        return path


def use_own_index(tmp_path, monkeypatch):
    """Points pip at an index with `top-soup`, whose module `soup` needs `base`.

    Only `top-soup` is on the admin's list, and what is fetched stays within `tmp_path`.
    """
    index = WheelIndex(tmp_path / "index")
    index.publish("base")
    index.publish("top-soup", files={"soup/__init__.py": "from base import *\n"}, needs=["base"])
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", index.folder.as_uri())
    monkeypatch.setenv("MAPGRADE_PACKAGES", "Top_Soup")
    monkeypatch.setattr(provided, "_home", lambda: tmp_path / "packages")
    return index


def invented_package(folder, python, name="base", files=None):
    """Makes a package for a jail, with no pip."""
    wheel = WheelIndex(folder).publish(name, files=files)
    return unpack(WheelPin.of(wheel), wheel, python, folder)


def soup_scripts(version="1"):
    """A right answer to `soup_problem_files`, if `base` has this version."""
    return copy_scripts(f"import soup\nassert soup.VERSION == {version!r}")


def soup_problem_files(packages='["top-soup"]'):
    """The files of a sound problem `soup`, whose answer is its input."""
    reference = {"mapper.py": script("import soup", COPY), "reducer.py": script(COPY)}
    return {
        "problem.toml": f'title = "Soup"\npackages = {packages}\n{COPY_STAGE}{SAMPLE}'.encode(),
        "in.txt": b"a\t1\n",
        "out.txt": b"a\t1\n",
        **filed("accepted/reference", reference),
    }
