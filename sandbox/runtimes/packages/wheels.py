"""Names wheels exactly: by file name and by content."""

import re
from dataclasses import dataclass
from pathlib import Path

from core.storage.blobs import digest_of_file
from core.text.package_names import normal_name
from sandbox.runtimes.pins import pinned_lines

# These become paths and words for pip, so they hold no slash and start with no dash.
_FILE_NAME = re.compile(r"[A-Za-z0-9][\w.]{0,99}-\d[\w.+!]{0,49}(-[\w.]{1,150}){3,4}\.whl", re.A)


@dataclass(frozen=True)
class WheelPin:
    """A wheel, with the SHA-256 that its content must have."""

    file_name: str
    sha256: str

    @classmethod
    def parse(cls, file_name: str, sha256: str) -> "WheelPin":
        """Makes a pin. Raises `ValueError` unless the name is a wheel's."""
        if not _FILE_NAME.fullmatch(file_name):
            raise ValueError(f"`{file_name[:200]}` is not the name of a wheel.")
        return cls(file_name, sha256)

    @classmethod
    def of(cls, wheel: Path) -> "WheelPin":
        return cls.parse(wheel.name, digest_of_file(wheel))

    @property
    def name(self) -> str:
        return normal_name(self.file_name.split("-")[0])

    @property
    def requirement(self) -> str:
        """Asks pip for this release, as `numpy==2.2.6`."""
        return f"{self.name}=={self.file_name.split('-')[1]}"

    def __str__(self) -> str:
        return f"{self.file_name} {self.sha256}"


def read_wheel_pins(text: str) -> tuple[WheelPin, ...]:
    """Reads a lock file of wheels. Raises `ValueError` for a line that is no pin or comment."""
    return tuple(WheelPin.parse(*line) for line in pinned_lines(text, "a wheel"))
