"""Turns a problem's `packages` into wheels, if the admin's list has them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from core.settings import Settings
from core.text.display import listed
from core.text.package_names import package_for
from problems.errors import ProblemError
from problems.key_errors import fault, nearest
from problems.manifest import Manifest
from problems.pinned_files import PACKAGES
from sandbox.runtimes.packages.downloading import PackageError, download
from sandbox.runtimes.packages.included import INCLUDED
from sandbox.runtimes.packages.wheels import WheelPin
from sandbox.runtimes.python import Interpreter


def refuse_unlisted(manifest: Manifest) -> None:
    """Raises `ProblemError` if the problem names a package that the admin's list lacks."""
    offered = Settings().package_names
    faults = [
        fault(
            ("packages",),
            f"`{name}` is not offered here.{nearest(package_for(name), offered, cutoff=70)} "
            f"An admin can add it to MAPGRADE_PACKAGES, which has {listed(offered) or 'none'}.",
        )
        for name in manifest.packages_to_pin
        if name not in offered
    ]
    if faults:
        raise ProblemError(*faults)


def resolve(manifest: Manifest, python: Interpreter, target: Path) -> list[WheelPin]:
    """Fetches the newest wheels that suit each other, beside those that the kind includes."""
    included = INCLUDED if manifest.included_packages else ()
    with as_problem_error():
        return download([*manifest.packages_to_pin, *included], python, target)


def fetch_releases(pins: Sequence[WheelPin], python: Interpreter, target: Path) -> list[WheelPin]:
    """Fetches the pinned releases, as they are built for this Python and this machine."""
    with as_problem_error():
        return download([pin.requirement for pin in pins], python, target)


def fetch_pinned(pins: Sequence[WheelPin], python: Interpreter, target: Path) -> list[WheelPin]:
    """Fetches just these wheels, and refuses any other."""
    fetched = fetch_releases(pins, python, target)
    for pin in pins:
        if pin not in fetched:
            raise ProblemError(
                f"{PACKAGES.lock_file}: pip's index gives this machine another {pin.requirement} "
                "than the problem was published with. Look at pip's settings, or remove this "
                "file to take the newest packages."
            )
    return list(pins)


@contextmanager
def as_problem_error() -> Iterator[None]:
    """Turns a failure to fetch or unpack into a fault of the key `packages`."""
    try:
        yield
    except PackageError as error:
        raise ProblemError(fault(("packages",), str(error))) from error
