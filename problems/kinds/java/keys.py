"""The tables of `problem.toml` as a Java problem has them: `[program]`, `[rules]`, `[limits]`."""

from typing import Literal

from pydantic import Field

from core.jobs.limits import Limits
from problems.kinds.jvm_keys import ClassName, JavaName, JvmProgram
from problems.kinds.program import ProgramRules


class JavaProgram(JvmProgram):
    """How a Java program is compiled and started."""

    main: ClassName | None = None
    """Without a package, it means the class of that name in any package."""


class JavaRules(ProgramRules):
    """What Java sources may use. A name covers all that lies below it."""

    imports: Literal["stdlib"] | tuple[JavaName, ...] = "stdlib"
    """"stdlib" allows all of the class path: the JDK, Hadoop and the problem's libraries."""
    forbid: tuple[JavaName, ...] = ()


class JavaLimits(Limits):
    """The limits for a whole program on one dataset, Hadoop's own work included."""

    memory_mb: int = Field(default=1024, ge=256, le=16_384)
    cpu_seconds: float = Field(default=120, ge=1, le=3600)
