"""The keys of every kind whose programs run in a JVM: names of classes, and Maven libraries."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Annotated

from pydantic import AfterValidator, Field

from problems.key_errors import fault
from problems.kinds.program import Program

_JAVA_NAME = re.compile(r"(?!\d)[\w$]+(\.(?!\d)[\w$]+)*")
_PART = r"[A-Za-z0-9_][A-Za-z0-9_.-]*"
_COORDINATE = re.compile(rf"{_PART}:{_PART}:(?P<version>{_PART})(:{_PART})?")
_MOVING_VERSION = re.compile(r"LATEST|RELEASE|.*-SNAPSHOT", re.IGNORECASE)


def _class_name(text: str) -> str:
    if not _JAVA_NAME.fullmatch(text) or text.endswith((".java", ".class")):
        raise ValueError('the name of a class, not of a file, such as "TopTen" or "films.TopTen"')
    return text


def _java_name(text: str) -> str:
    """Reads a package, class or method. `java.util.*` means the same as `java.util`."""
    name = text.removesuffix(".*")
    if not _JAVA_NAME.fullmatch(name):
        raise ValueError('a Java name such as "java.util" or "java.util.TreeMap"')
    return name


def _coordinate(text: str) -> str:
    found = _COORDINATE.fullmatch(text)
    if not found or ".." in text:
        raise ValueError('a Maven coordinate, group:artifact:version, as "org.json:json:20240303"')
    if _MOVING_VERSION.fullmatch(found["version"]):
        raise ValueError(f"a released version that never changes, and not {found['version']}")
    return text


ClassName = Annotated[str, Field(max_length=300), AfterValidator(_class_name)]
JavaName = Annotated[str, Field(max_length=300), AfterValidator(_java_name)]
Coordinate = Annotated[str, Field(max_length=200), AfterValidator(_coordinate)]


class JvmProgram(Program):
    """The table `[program]`, with the jars that are added to the class path."""

    libraries: tuple[Coordinate, ...] = Field(default=(), max_length=20)

    def library_faults(self) -> Iterator[str]:
        libraries = [coordinate.split(":") for coordinate in self.libraries]
        unversioned = Counter(":".join([*parts[:2], *parts[3:]]) for parts in libraries)
        for library, count in unversioned.items():
            if count > 1:
                key = ("program", "libraries")
                yield fault(key, f"`{library}` is listed twice. Keep one version.")
