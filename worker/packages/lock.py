"""A problem's lock file: the `packages` and the Python that it was made for, and their wheels."""

import os
from dataclasses import dataclass

from problems.manifest import Manifest
from problems.pinned_files import PACKAGES
from problems.problem import Problem
from sandbox.runtimes.packages.wheels import WheelPin, read_wheel_pins
from sandbox.runtimes.python import Interpreter


@dataclass(frozen=True)
class Lock:
    """The wheels that a problem was published with."""

    pins: tuple[WheelPin, ...]
    fits: bool
    """Whether they are for this Python and this processor."""


def heading(manifest: Manifest, python: Interpreter) -> str:
    """Gives the lines with which a lock file starts that is made here."""
    platform = f"# for Python {python.minor_version} on {os.uname().machine}\n"
    return PACKAGES.heading(manifest.all_packages) + platform


def lock_of(problem: Problem, python: Interpreter) -> Lock | None:
    """Reads a problem's pins. None if it has no lock file, or one made for other `packages`."""

    def parse(text: str) -> Lock:
        return Lock(read_wheel_pins(text), text.startswith(heading(problem.manifest, python)))

    return PACKAGES.read_lock(problem, problem.manifest.all_packages, parse)
