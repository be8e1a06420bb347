"""The packages that come with Spark: MLlib, `toPandas` and pandas UDFs need them."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from sandbox.runtimes.building import building, short_hash
from sandbox.runtimes.packages.downloading import PackageError, download
from sandbox.runtimes.packages.package import Package
from sandbox.runtimes.packages.unpacking import read_package, unpack
from sandbox.runtimes.packages.wheels import read_wheel_pins
from sandbox.runtimes.python import Interpreter

PINS = read_wheel_pins(Path(__file__).with_name("included.lock").read_text())
INCLUDED = tuple(dict.fromkeys(pin.requirement for pin in PINS))
"""Their releases, and those of all that they need, as pip is asked for them."""


def included_packages(
    cache: Path, python: Interpreter, announce: Callable[[str], object] = lambda _: None
) -> tuple[Package, ...]:
    """Gives Spark's packages for a Python. It fetches them if the cache lacks them."""
    key = short_hash(" ".join(INCLUDED).encode())
    folder = cache / "included-packages" / f"{key}-python{python.minor_version}"
    if not folder.exists():
        announce(f"Fetching numpy, pandas and pyarrow for Python {python.minor_version}")
        try:
            _install(python, folder)
        except (PackageError, OSError) as error:
            raise PackageError(
                f"Spark's packages for Python {python.minor_version} are missing. {error} "
                "Then run: mapgrade spark install"
            ) from error
    return tuple(map(read_package, sorted(folder.iterdir())))


def _install(python: Interpreter, folder: Path) -> None:
    with building(folder) as draft, tempfile.TemporaryDirectory(dir=draft.parent) as wheels:
        for pin in download(INCLUDED, python, Path(wheels)):
            if pin not in PINS:
                raise PackageError(
                    f"{pin.file_name} is not a wheel that Mapgrade has pinned by its SHA-256. "
                    "Look at where pip fetches from."
                )
            unpack(pin, Path(wheels, pin.file_name), python, draft)
