"""The keys that an mrjob problem adds to `problem.toml`, and what follows from them."""

from collections.abc import Iterator
from dataclasses import replace

from pydantic import Field

from core.uploads.languages import PYTHON, any_of
from core.uploads.rules import UploadRules
from problems.criteria import DatasetWithCriteria, ManifestWithCriteria
from problems.description import JobDescription
from problems.key_errors import fault
from problems.key_types import PublicKeys
from problems.kinds.mrjob.description import WORDING, describe_job
from problems.kinds.mrjob.editor import EDITOR_FIELDS
from problems.kinds.mrjob.keys import MrjobComparison, MrjobProgram
from problems.kinds.program import STDOUT, ProgramRules
from problems.kinds.program_faults import program_faults, rule_faults
from problems.row_order import RowOrder

# No notebook is taken: mrjob starts a job's file again for each task, so it must be a script.
_SCRIPTS = replace(
    any_of([PYTHON.name]),
    noun=PYTHON.noun,
    endings=PYTHON.endings,
    source_pattern=r"\.py3?(\.txt)?$",
)


class MrjobManifest(ManifestWithCriteria):
    """A script with a subclass of `MRJob`, whose steps are its author's own."""

    framework_modules = ("mrjob",)
    wording = WORDING
    editor_fields = EDITOR_FIELDS

    program: MrjobProgram = MrjobProgram()
    rules: ProgramRules = ProgramRules()
    compare: MrjobComparison = MrjobComparison()
    dataset: tuple[DatasetWithCriteria, ...] = Field(default=(), max_length=50)

    @property
    def upload_rules(self) -> UploadRules:
        return UploadRules(
            # A script of that name would import itself in place of the library.
            reserved={*self.reserved_names, "mrjob.py"},
            takes_whole_tree=True,
            language=_SCRIPTS,
            main=self.program.main,
        )

    @property
    def summary(self) -> str:
        return "mrjob"

    @property
    def promised_order(self) -> RowOrder:
        """Any, since the last step's keys and its number of reducers are the student's."""
        return RowOrder("any")

    @classmethod
    def public_keys(cls) -> PublicKeys:
        return super().public_keys() | {"program": {"args", "answer", "main"}}

    def describe_job(self) -> JobDescription:
        return describe_job(self)

    def faults(self) -> Iterator[str]:
        # Both mean the last step's output, which mrjob prints unless it is given a folder.
        if self.program.answer not in (MrjobProgram().answer, STDOUT):
            yield fault(("program", "answer"), "the answer is the last step's output. Remove it.")
        printing = self.program.model_copy(update={"answer": STDOUT})
        yield from program_faults(printing, self.dataset)
        yield from rule_faults(self.rules, "mrjob")
