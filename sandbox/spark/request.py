"""What one run of a Spark program is given."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from core.jobs.limits import Limits


@dataclass(frozen=True)
class PythonProgram:
    """A PySpark program."""

    main: str
    """Its name among the request's files. A notebook's file holds its code cells, as Python."""
    is_notebook: bool = False
    """Whether it finds `sc`, `spark`, `sqlContext` and `display` ready-made."""

    @property
    def script(self) -> str:
        return self.main


@dataclass(frozen=True)
class JvmProgram:
    """A compiled program, whose classes are among the request's jars."""

    handler: str
    """The class of ours whose `serve` runs it."""
    fields: tuple[tuple[str, str], ...]
    """What the handler needs to know, beside each "arg" and "jar"."""
    script: str
    """The file that a report names."""


@dataclass(frozen=True)
class Request:
    """A program with one dataset, under one schedule."""

    program: PythonProgram | JvmProgram
    limits: Limits
    args: tuple[str, ...] = ()
    files: Mapping[str, bytes | Path] = field(default_factory=dict)
    """Code and side files, by their names in the working folder. They are read-only."""
    inputs: Mapping[str, Path] = field(default_factory=dict)
    """Files by their absolute paths in the jail. They are read-only, in writable folders."""
    jars: Mapping[str, bytes | Path] = field(default_factory=dict)
    """What joins the class path for this run, in order, by file name."""
    input_bytes: int = 0
    is_hidden: bool = False
    ansi: bool = False
    """Whether SQL is as strict as in Spark 4, and not as lenient as in Spark 3."""
    settings: Mapping[str, str] = field(default_factory=dict)
    """As `spark-submit --conf` gives them: the program's own come first."""
    experiments: tuple[str, ...] = ()
    """Those that look at a PySpark program, or change it."""
