"""The editor's fields for the keys of `[program]` that several kinds have."""

from problems.editor.field_types import COMMAND_LINE, NAMES
from problems.editor.fields import Field
from problems.kinds.program import Program

_DEFAULTS = Program()

ANSWER_FIELD = Field(
    "program.answer",
    "Where the answer is",
    default=_DEFAULTS.answer,
    hint="A file, a folder of part files, or stdout.",
)


def arguments_field(label: str) -> Field:
    hint = "{NAME} is the path of that input, or a dataset’s value. {output} is a new path."
    return Field("program.args", label, COMMAND_LINE, _DEFAULTS.args, hint, is_wide=True)


def libraries_field(framework: str) -> Field:
    hint = f"Beyond {framework}’s own, as Maven coordinates: org.json:json:20240303"
    return Field("program.libraries", "Libraries", NAMES, hint=hint, is_wide=True)
