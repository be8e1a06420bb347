"""The keys that a Java problem adds to `problem.toml`, and what follows from them."""

from collections.abc import Iterator

from pydantic import Field

from core.uploads.rules import UploadRules
from problems.kinds.java.faults import java_faults
from problems.kinds.java.keys import JavaLimits, JavaProgram, JavaRules
from problems.kinds.values import DatasetWithValues
from problems.manifest import Manifest, PublicKeys


class JavaManifest(Manifest):
    """A Java program whose `main` builds and runs its own MapReduce jobs."""

    program: JavaProgram = JavaProgram()
    rules: JavaRules = JavaRules()
    limits: JavaLimits = JavaLimits()
    dataset: tuple[DatasetWithValues, ...] = Field(default=(), max_length=50)

    @property
    def upload_rules(self) -> UploadRules:
        return UploadRules(reserved=self.reserved_names, takes_whole_tree=True)

    @property
    def summary(self) -> str:
        return "a Java program"

    @classmethod
    def public_keys(cls) -> PublicKeys:
        return super().public_keys() | {"program": {"args", "answer", "main", "libraries"}}

    def faults(self) -> Iterator[str]:
        return java_faults(self)
