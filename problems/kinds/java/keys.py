"""The tables of `problem.toml` as a Java problem has them: `[program]`, `[rules]`, `[limits]`."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from core.jobs.limits import Limits
from problems.kinds.program import Program, ProgramRules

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


class JavaProgram(Program):
    """How a Java program is compiled and started."""

    main: ClassName | None = None
    """Without a package, it means the class of that name in any package."""
    libraries: tuple[Coordinate, ...] = Field(default=(), max_length=20)


class JavaRules(ProgramRules):
    """What Java sources may use. A name covers all that lies below it."""

    imports: Literal["stdlib"] | tuple[JavaName, ...] = "stdlib"
    """"stdlib" allows all of the class path: the JDK, Hadoop and the problem's libraries."""
    forbid: tuple[JavaName, ...] = ()
    script: dict[str, Any] = Field(default_factory=dict)
    """Always empty. Anything is read, so that the fault can say why."""


class JavaLimits(Limits):
    """The limits for a whole program on one dataset, Hadoop's own work included."""

    memory_mb: int = Field(default=1024, ge=256, le=16_384)
    cpu_seconds: float = Field(default=120, ge=1, le=3600)
