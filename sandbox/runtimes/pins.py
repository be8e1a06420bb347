"""Names jars exactly: by Maven coordinate and by content. A lock file is a list of such pins."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

# These become file names and XML, so they hold no slash, no markup and no `${property}`.
_WORD = r"[A-Za-z0-9_][A-Za-z0-9_+-]*(?:\.[A-Za-z0-9_+-]+)*"
_COORDINATE = re.compile(rf"({_WORD}):({_WORD}):({_WORD})(?::({_WORD}))?")
_MOVING_VERSION = re.compile(r"LATEST|RELEASE|.*SNAPSHOT|.*\d{8}\.\d{6}-\d+")
_LONGEST_COORDINATE = 200


@dataclass(frozen=True)
class Coordinate:
    """One release of one jar in a Maven repository."""

    group: str
    artifact: str
    version: str
    classifier: str = ""
    """Tells apart several jars of one release, such as `linux-x86_64`."""

    @classmethod
    def parse(cls, text: str) -> "Coordinate":
        """Reads `group:artifact:version[:classifier]`. Raises `ValueError` for anything else."""
        match = _COORDINATE.fullmatch(text) if len(text) <= _LONGEST_COORDINATE else None
        if match is None:
            shown = text[:_LONGEST_COORDINATE]
            raise ValueError(f"`{shown}` is not of the form group:artifact:version.")
        if _MOVING_VERSION.fullmatch(match[3]):
            raise ValueError(f"`{text}` is a version that may change. Name a release.")
        return cls(*match.groups(default=""))

    def __str__(self) -> str:
        return ":".join(filter(None, [self.group, self.artifact, self.version, self.classifier]))

    @property
    def file_name(self) -> str:
        return str(self).replace(":", "-") + ".jar"


@dataclass(frozen=True)
class Pin:
    """A jar, with the SHA-256 that its content must have."""

    coordinate: Coordinate
    sha256: str

    def __str__(self) -> str:
        return f"{self.coordinate} {self.sha256}"


def read_pins(text: str) -> tuple[Pin, ...]:
    """Reads a lock file of jars. Raises `ValueError` for a line that is no pin or comment."""
    lines = pinned_lines(text, "a coordinate")
    return tuple(Pin(Coordinate.parse(name), sha256) for name, sha256 in lines)


def pinned_lines(text: str, what: str) -> Iterator[tuple[str, str]]:
    """Gives the name and the SHA-256 on each line of any lock file. `what` is for the error."""
    for number, line in enumerate(text.splitlines(), start=1):
        if not line.strip() or line.startswith("#"):
            continue
        match = re.fullmatch(r"(\S+) ([0-9a-f]{64})", line.strip())
        if match is None:
            raise ValueError(f"Line {number} is not {what} and a SHA-256.")
        yield match[1], match[2]


def write_pins(pins: Iterable[object]) -> str:
    """Gives the text of a lock file, for pins of jars or of wheels."""
    return "".join(f"{pin}\n" for pin in pins)
