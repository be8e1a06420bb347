"""Finds a problem's packages on this machine, ready for a jail.

A published version brings its wheels. Those of a problem in a folder are fetched into the cache:
the ones in its lock file, or without one, whatever its `packages` come to at their first use.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from core.settings import Settings
from problems.errors import ProblemError
from problems.pinned_files import PACKAGES
from problems.problem import Problem
from sandbox.runtimes.building import building, short_hash
from sandbox.runtimes.packages.included import INCLUDED, included_packages
from sandbox.runtimes.packages.package import Package
from sandbox.runtimes.packages.unpacking import find_unpacked, unpack
from sandbox.runtimes.packages.wheels import WheelPin, read_wheel_pins
from sandbox.runtimes.pins import write_pins
from sandbox.runtimes.python import Interpreter
from worker.packages import resolving
from worker.packages.lock import Lock, heading, lock_of


def packages_of(problem: Problem, python: Interpreter) -> tuple[Package, ...]:
    """Gives all that a problem's scripts may import. The first call fetches and unpacks them."""
    manifest = problem.manifest
    if not manifest.packages_to_pin:
        return included_packages(Settings().cache, python) if manifest.included_packages else ()
    lock = lock_of(problem, python)
    if lock and lock.fits and _brings_wheels(problem, lock):
        return _unpacked(lock.pins, lambda name: problem.files[PACKAGES.path_of(name)], python)
    folder = _fetched(problem, lock, python)
    pins = read_wheel_pins((folder / PACKAGES.lock_file).read_text())
    return _unpacked(pins, folder.joinpath, python)


def package_modules(problem: Problem, python: Interpreter) -> frozenset[str]:
    """Gives the names by which the problem's packages, and all that they need, are imported."""
    return frozenset(name for each in packages_of(problem, python) for name in each.modules)


def _brings_wheels(problem: Problem, lock: Lock) -> bool:
    return all(PACKAGES.path_of(pin.file_name) in problem.files for pin in lock.pins)


def _unpacked(
    pins: Sequence[WheelPin], wheel_named: Callable[[str], Path], python: Interpreter
) -> tuple[Package, ...]:
    """Unpacks the wheels that the cache lacks. It asks for no other, since that checks a blob."""
    home = _home()
    with resolving.as_problem_error():
        return tuple(
            find_unpacked(pin, python, home)
            or unpack(pin, wheel_named(pin.file_name), python, home)
            for pin in pins
        )


def _fetched(problem: Problem, lock: Lock | None, python: Interpreter) -> Path:
    """Gives the cache's folder with the problem's wheels and their pins."""
    manifest = problem.manifest
    if lock is None:
        resolving.refuse_unlisted(manifest)
    asked = [heading(manifest, python), write_pins(lock.pins) if lock else ""]
    asked += INCLUDED if manifest.included_packages else ()
    folder = _home() / f"wheels-{short_hash(*map(str.encode, asked))}"
    if not folder.exists():
        with building(folder) as draft:
            pins = _fetch(problem, lock, python, draft)
            (draft / PACKAGES.lock_file).write_text(write_pins(pins))
    return folder


def _fetch(problem: Problem, lock: Lock | None, python: Interpreter, to: Path) -> list[WheelPin]:
    """Fetches the wheels that come nearest to the lock file."""
    if lock and lock.fits:
        return resolving.fetch_pinned(lock.pins, python, to)
    if lock and _brings_wheels(problem, lock):  # a verdict must not depend on the worker
        return resolving.fetch_releases(lock.pins, python, to)
    if lock:
        with suppress(ProblemError):  # a student's Python may be newer than any of their wheels
            return resolving.fetch_releases(lock.pins, python, to)
    return resolving.resolve(problem.manifest, python, to)


def _home() -> Path:
    return Settings().cache / "packages"
