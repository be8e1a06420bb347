"""A package that is ready to be mounted in a jail.

A cluster's nodes run this too, so it needs only the standard library.
"""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Package:
    """One wheel, unpacked and compiled for one version of Python."""

    name: str
    pin: str
    """Names the very wheel, for a cache key."""
    folder: Path
    modules: tuple[str, ...]
    """The names by which it is imported, such as `bs4`."""
    library_bytes: int
    """The size of its shared libraries, which take address space and are no script's data."""

    @property
    def place(self) -> str:
        """Its folder as a jail sees it, for `sys.path`."""
        return place_of(self.name)


def place_of(name: str) -> str:
    """Gives the folder in a jail of the package with this name."""
    return f"/packages/{name}"
