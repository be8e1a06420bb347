"""What a kind of job may need on a worker, beyond Python and a streaming engine."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Framework:
    """Something that whole programs run on, and that a worker may have or lack."""

    name: str
    """The first word in the names of its engines. The database stores it."""
    title: str
    install_command: str
    pythons: tuple[str, ...] | None = None
    """The versions of Python that it runs on, the oldest first. None if any will do."""
    is_optional: bool = False
    """Whether a portal lacks it unless somebody asks for it."""

    @property
    def how_to_get(self) -> str:
        return f"run `{self.install_command}` on a worker's machine"

    def runs_on(self, python: str) -> bool:
        return self.pythons is None or python in self.pythons


JAVA = Framework("java", "Java", "mapgrade hadoop install")
SPARK = Framework(
    "spark",
    "Spark",
    "mapgrade spark install",
    pythons=("3.11", "3.12", "3.13", "3.14"),
    is_optional=True,
)
FRAMEWORKS = {each.name: each for each in (JAVA, SPARK)}


def framework_of(engine: str) -> Framework | None:
    """Tells which framework an engine belongs to. A streaming engine belongs to none."""
    return FRAMEWORKS.get(engine.split("-")[0])


def java_engine(jdk: int, other_hadoop: str | None = None) -> str:
    """Names the engine of a JDK with the pinned Hadoop, or with another version of Hadoop."""
    return f"java-{jdk}-hadoop-{other_hadoop}" if other_hadoop else f"java-{jdk}"


def spark_engine(version: str, jdk: int) -> str:
    """Names the engine of a Spark on a JDK. The JDK counts, as it decides how numbers print."""
    return f"spark-{version}-java-{jdk}"


def engine_in_words(engine: str) -> str:
    """Spells out a framework's engine, as in "Spark 4.3.0 on Java 17"."""
    words = engine.split("-")
    parts = zip(words[::2], words[1::2], strict=False)
    return " on ".join(f"{name.capitalize()} {version}" for name, version in parts)
