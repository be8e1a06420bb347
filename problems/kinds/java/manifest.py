"""The keys that a Java problem adds to `problem.toml`, and what follows from them."""

from collections.abc import Iterator

from pydantic import Field

from core.jobs import frameworks
from core.uploads.languages import JAVA
from core.uploads.rules import UploadRules
from problems.description import JobDescription
from problems.key_types import PublicKeys
from problems.kinds.java.description import WORDING, describe_program
from problems.kinds.java.editor import EDITOR_FIELDS
from problems.kinds.java.keys import JavaLimits, JavaProgram, JavaRules
from problems.kinds.program_faults import program_faults, rule_faults
from problems.kinds.values import DatasetWithValues
from problems.manifest import Manifest
from problems.row_order import RowOrder


class JavaManifest(Manifest):
    """A Java program whose `main` builds and runs its own MapReduce jobs."""

    framework = frameworks.JAVA
    wording = WORDING
    editor_fields = EDITOR_FIELDS

    program: JavaProgram = JavaProgram()
    rules: JavaRules = JavaRules()
    limits: JavaLimits = JavaLimits()
    dataset: tuple[DatasetWithValues, ...] = Field(default=(), max_length=50)

    @property
    def upload_rules(self) -> UploadRules:
        return UploadRules(takes_whole_tree=True, language=JAVA, main=self.program.main)

    @property
    def summary(self) -> str:
        return "Java"

    @property
    def libraries(self) -> tuple[str, ...]:
        return self.program.libraries

    def row_order_in(self, part_count: int) -> RowOrder:
        """Lets any order pass from several reducers, unless `compare.order` says otherwise.

        The number of reducers is the student's choice, and a hash deals rows out among several.
        """
        if self.compare.order is None and part_count > 1:
            return RowOrder("any", part_count)
        return self.row_order

    @property
    def forgives_lost_bytes(self) -> bool:
        """True, since `Text.toString()`, with which every program reads a line, loses them."""
        return True

    @classmethod
    def public_keys(cls) -> PublicKeys:
        return super().public_keys() | {"program": {"args", "answer", "main", "libraries"}}

    def describe_job(self) -> JobDescription:
        return describe_program(self)

    def faults(self) -> Iterator[str]:
        yield from program_faults(self.program, self.dataset)
        yield from rule_faults(self.rules, "Java")
        yield from self.program.library_faults()
