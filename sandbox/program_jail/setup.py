"""What a whole program's jail holds, and where."""

import functools
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from sandbox.jail.inside.layout import USER

HOME = f"/home/{USER}"
"""The program's home and working folder."""
REQUESTS = "/dev/requests"
"""The file from which the program reads what `ProgramJail.send` was given."""
REPORTS = "/dev/reports"
"""The file to which the program writes lines for `ProgramJail.receive`."""


@dataclass(frozen=True)
class Setup:
    """What is fixed when a jail starts. Every path that is not named here is scratch space."""

    command: tuple[str, ...]
    runtime: tuple[Path, ...] = ()
    """The host's files and folders that it sees at the same place, read-only."""
    mounts: Mapping[str, Path] = field(default_factory=dict)
    """Those that it sees at another place, read-only."""
    given: tuple[str, ...] = ("/code", "/input")
    """Read-only folders, which are empty until `ProgramJail.give` fills them."""
    environment: Mapping[str, str] = field(default_factory=dict)
    child_processes: bool = False


@functools.cache
def with_link_targets(folder: Path) -> tuple[Path, ...]:
    """Lists a runtime's folder, and the files outside it that its links lead to.

    Debian's JDK, for one, keeps its settings in /etc.
    """
    targets = set()
    for parent, _, names in os.walk(folder):
        for name in names:
            link = os.path.join(parent, name)
            if os.path.islink(link) and os.path.isfile(link):
                targets.add(Path(os.path.normpath(os.path.join(parent, os.readlink(link)))))
    return (folder, *sorted(each for each in targets if not each.is_relative_to(folder)))
