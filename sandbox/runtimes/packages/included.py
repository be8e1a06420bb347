"""The packages that come with Spark: MLlib, `toPandas` and pandas UDFs need them."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from sandbox.runtimes.building import building, short_hash
from sandbox.runtimes.packages.downloading import PackageError, download
from sandbox.runtimes.packages.package import Package
from sandbox.runtimes.packages.unpacking import read_package, unpack
from sandbox.runtimes.python import Interpreter

INCLUDED = (
    "numpy==2.4.6",
    "pandas==2.3.3",
    "pyarrow==27.0.0",
    "python-dateutil==4.0.0",
    "pytz==2026.6",
    "tzdata==2026.6",
)
"""Their versions, and those of all that they need. PySpark does not yet support pandas 3."""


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
            unpack(pin, Path(wheels, pin.file_name), python, draft)
