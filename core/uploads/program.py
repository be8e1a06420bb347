"""A whole program, as it was found among the files of an upload."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class FoundProgram:
    """The files to grade, or else the main classes between which somebody has to choose."""

    names: Mapping[str, str] = field(default_factory=dict)
    """The uploaded path of each file that is graded, by the name that it is graded under."""
    added_files: Mapping[str, bytes] = field(default_factory=dict)
    """What is stored with them, and was not written by their author."""
    unclear_mains: Sequence[str] = ()
    main: str | None = None
    """The class that is run, or the name among `names` of the script that is."""
