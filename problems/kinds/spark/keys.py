"""The tables of `problem.toml` as a Spark problem has them: `[program]`, `[rules]`, `[limits]`."""

import re
from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from core.jobs.limits import Limits
from problems.key_errors import fault
from problems.key_types import AnyCase
from problems.kinds.jvm_keys import JvmProgram
from problems.kinds.program import ProgramRules

DEFAULT_PYTHON = "3.11"
"""The oldest on which Spark runs."""
SCALA_VERSION = "2.13"

_PART_OF_SPARK = re.compile(
    r"org\.scala-lang:|org\.apache\.spark:spark-(core|sql|mllib|graphx|streaming|hive|catalyst)_"
)
_FOR_OTHER_SCALA = re.compile(r"[^:]+:[^:]+_(2\.1[012]|3):")
_MAIN = re.compile(r"[\w$][\w$-]*(\.[\w$-]+)*")
_RULE_NAME = re.compile(r"(?!\d)[\w$]+(\.(?!\d)[\w$]+)*")


def _main_name(text: str) -> str:
    if not _MAIN.fullmatch(text) or not re.search(r"[^\W_]", text):
        raise ValueError('the name of a script or an object, such as "task1.py" or "films.TopTen"')
    return text


def _rule_name(text: str) -> str:
    """Reads a module, package or method. `pyspark.ml.*` means the same as `pyspark.ml`."""
    name = text.removesuffix(".*").removesuffix("._").removesuffix("()")
    if not _RULE_NAME.fullmatch(name):
        raise ValueError('a name such as "collect" or "pyspark.sql"')
    return name


def _language_names(value: object) -> object:
    """Reads a sole name as a list of one, and takes "PySpark" for Python."""
    names = [value] if isinstance(value, str) else value
    if not isinstance(names, list):
        return names
    return ["python" if str(name).lower() == "pyspark" else name for name in names]


MainName = Annotated[str, Field(max_length=300), AfterValidator(_main_name)]
RuleName = Annotated[str, Field(max_length=300), AfterValidator(_rule_name)]
LanguageName = Annotated[Literal["python", "scala", "java"], AnyCase]


class SparkProgram(JvmProgram):
    """How a Spark program is started, and how its answer is read."""

    main: MainName | None = None
    """Which of several scripts, objects or classes is run. A sole one may have any name."""
    languages: Annotated[tuple[LanguageName, ...], BeforeValidator(_language_names)] = Field(
        default=("python", "scala", "java"), min_length=1, max_length=10
    )
    ansi: bool = False
    """Whether SQL is as strict as in Spark 4, where a cast that fails raises and gives no null."""
    format: Annotated[Literal["auto", "text", "csv", "json", "parquet"], AnyCase] = "auto"
    """What the answer's files hold. "auto" goes by what the program wrote."""

    def library_faults(self) -> Iterator[str]:
        yield from super().library_faults()
        key = ("program", "libraries")
        for library in self.libraries:
            if _PART_OF_SPARK.match(library):
                yield fault(key, f"every program has `{library}`, in Spark's version. Remove it.")
            elif _FOR_OTHER_SCALA.match(library):
                advice = f"Name the artifact that ends in `_{SCALA_VERSION}`."
                yield fault(key, f"`{library}` is built for another Scala than Spark's. {advice}")


class SparkRules(ProgramRules):
    """What a Spark program may use."""

    imports: Literal["stdlib"] | tuple[RuleName, ...] = "stdlib"
    """"stdlib" allows the language's own library, Spark, and the problem's packages and jars."""
    forbid: tuple[RuleName, ...] = ()


class SparkLimits(Limits):
    """The limits for a whole program on one dataset: its driver and all its tasks."""

    memory_mb: int = Field(default=1024, ge=512, le=16_384)
    """For the JVM's heap, and as much again for all Python processes together."""
    cpu_seconds: float = Field(default=180, ge=1, le=3600)
