"""A package that is ready to be mounted in a jail.

A cluster's nodes run this too, so it needs only the standard library.
"""

from dataclasses import dataclass
from pathlib import Path

# Each of these wheels has its own OpenBLAS, which sets aside two buffers and hardly uses them.
_RESERVED_BYTES = {"numpy": 64 << 20, "scipy": 64 << 20}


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
    def home(self) -> Path:
        """The folder of the cache in which it was unpacked, beside other packages."""
        return self.folder.parents[1]

    @property
    def reserved_bytes(self) -> int:
        """The memory that it reserves for itself, whatever a script does with it."""
        return _RESERVED_BYTES.get(self.name, 0)

    @property
    def place(self) -> str:
        """Its folder as a jail sees it, for `sys.path`."""
        return place_of(self.name)


def place_of(name: str) -> str:
    """Gives the folder in a jail of the package with this name."""
    return f"/packages/{name}"
