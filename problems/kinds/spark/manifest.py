"""The keys that a Spark problem adds to `problem.toml`, and what follows from them."""

from collections.abc import Iterator

from pydantic import Field

from core.jobs import frameworks
from core.results.verification import Remark
from core.text.display import listed
from core.uploads.languages import any_of
from core.uploads.rules import UploadRules
from problems.description import JobDescription
from problems.key_errors import fault
from problems.key_types import PYTHON_PATTERN, PublicKeys
from problems.kinds.program import STDOUT
from problems.kinds.program_faults import program_faults, rule_faults
from problems.kinds.spark.description import WORDING, describe_program
from problems.kinds.spark.editor import EDITOR_FIELDS
from problems.kinds.spark.keys import DEFAULT_PYTHON, SparkLimits, SparkProgram, SparkRules
from problems.kinds.values import DatasetWithValues
from problems.manifest import Manifest
from problems.row_order import RowOrder


class SparkManifest(Manifest):
    """A program for Apache Spark, in one of the languages that the problem takes."""

    framework = frameworks.SPARK
    included_packages = ("numpy", "pandas", "pyarrow")
    framework_modules = ("pyspark", "py4j", "findspark", "IPython")
    takes_indented_json = True
    takes_subfolders = True
    takes_bzip2 = True
    wording = WORDING
    editor_fields = EDITOR_FIELDS

    python: str = Field(default=DEFAULT_PYTHON, pattern=PYTHON_PATTERN)
    program: SparkProgram = SparkProgram()
    rules: SparkRules = SparkRules()
    limits: SparkLimits = SparkLimits()
    dataset: tuple[DatasetWithValues, ...] = Field(default=(), max_length=50)

    @property
    def upload_rules(self) -> UploadRules:
        return UploadRules(
            reserved=self.reserved_names,
            takes_whole_tree=True,
            language=any_of([name.capitalize() for name in self.program.languages]),
            main=self.program.main,
        )

    @property
    def summary(self) -> str:
        return "Spark"

    @property
    def libraries(self) -> tuple[str, ...]:
        return self.program.libraries

    @property
    def promised_order(self) -> RowOrder:
        """Any, however many parts there are, so that `coalesce(1)` changes no verdict."""
        return RowOrder("any")

    @property
    def forgives_lost_bytes(self) -> bool:
        """True, since Spark reads text as UTF-8, and loses any other byte."""
        return True

    @classmethod
    def public_keys(cls) -> PublicKeys:
        in_program = {"args", "answer", "main", "libraries", "languages", "ansi", "format"}
        return super().public_keys() | {"program": in_program}

    def describe_job(self) -> JobDescription:
        return describe_program(self)

    def faults(self) -> Iterator[str]:
        yield from program_faults(self.program, self.dataset)
        yield from rule_faults(self.rules, "Spark")
        yield from self.program.library_faults()
        if not frameworks.SPARK.runs_on(self.python):
            versions = listed(list(frameworks.SPARK.pythons or ()), "or")
            yield fault(("python",), f"Spark runs on Python {versions}. Choose one of them.")
        if self.program.answer == STDOUT and self.program.format == "parquet":
            advice = "Let the program write to `{output}`, or choose another format."
            yield fault(("program", "format"), f"Parquet cannot be printed. {advice}")

    def notes(self) -> Iterator[Remark]:
        is_compared_as_text = self.compare.format == "text" and not self.compare.checker
        if self.program.format in ("json", "parquet") and is_compared_as_text:
            message = (
                "The answer's rows are JSON objects, but they are compared as text, so the order "
                'of columns counts. Set `compare.format = "json"` unless that is meant.'
            )
            yield Remark(severity="note", message=message)
