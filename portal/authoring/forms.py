"""The forms that make and edit a problem."""

import re
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from core.text.display import one_row
from core.uploads.unpack import Source
from portal.web import fields
from portal.web.exceptions import FormError
from portal.web.forms import Form
from problems.consistency import FILED_VERDICTS
from problems.key_types import FILE_PATTERN, NAME_PATTERN
from problems.problem import MAX_STATEMENT


def _plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n")


def _fitting_statement(markdown: str) -> str:
    if len(markdown.encode()) > MAX_STATEMENT:
        raise FormError(f"The statement is over {MAX_STATEMENT >> 10} KB. Put data in a dataset.")
    return markdown


def _chosen_files(files: list[Source]) -> list[Source]:
    return [file for file in files if file.name]


def _new_file_name(name: str) -> str:
    if name.strip() and not re.fullmatch(FILE_PATTERN, name.strip()):
        raise FormError("Give the new file a name of letters, digits, dots, - and _.")
    return name.strip()


def _refuse_both(files: list[Source], new_name: str) -> None:
    if files and new_name:
        raise FormError("Either choose a file or name a new one to write, but not both.")


_LongText = Annotated[str, AfterValidator(_plain_line_ends)]
_Chosen = Annotated[fields.Files, AfterValidator(_chosen_files)]
_NewName = Annotated[str, AfterValidator(_new_file_name)]


class NewProblemForm(Form):
    """Starts a problem, from nothing or as a copy."""

    title: Annotated[fields.Text, fields.one_line("a title")] = ""
    source: fields.Text = ""
    """`bundled:SLUG`, `course:SLUG`, or `kind:KIND` for an empty draft. "" is a streaming one."""


class RenameForm(Form):
    """A problem's new title and slug."""

    title: Annotated[str, fields.one_line("a title")]
    slug: str | None = None
    """It is not sent once it is fixed."""


class StatementForm(Form):
    """A draft's title and statement."""

    title: Annotated[str, fields.one_line("a title")]
    markdown: Annotated[_LongText, AfterValidator(_fitting_statement)]


class StatementPreviewForm(Form):
    """A statement that is being typed."""

    markdown: str


class KeysForm(Form):
    """Fields that stand for keys of `problem.toml`. The problem's kind of job decides which."""

    typed: Annotated[dict[str, str], fields.prefixed("")]
    """Every field by its name, the hidden ones too. The manifest checks what they come to."""


class TableForm(KeysForm):
    """Changes one table of a list, such as a dataset."""

    action: str
    """It is "remove", "earlier" to save and move it up, or empty to save."""


class AttachmentForm(TableForm):
    """A file for one dataset or for all. A dataset's keys come with it."""

    file: _Chosen
    """Several make a folder: an input, or one of side files."""
    new_name: _NewName
    """The name of a file to start in the page, in place of an upload."""
    purpose: str
    input_name: str

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        _refuse_both(self.file, self.new_name)
        return self

    @property
    def has_file(self) -> bool:
        return bool(self.file or self.new_name)


class SolutionForm(Form):
    """An instructor's solution, and the verdict that it must get."""

    verdict: str
    name: Annotated[str, AfterValidator(lambda name: "-".join(name.split()))]
    files: _Chosen
    new_name: _NewName
    """The name of a script to start in the page, in place of an upload."""
    main: fields.Text = ""
    """The class to run, if several have a main."""

    @model_validator(mode="after")
    def _names_a_folder(self) -> Self:
        if self.verdict not in FILED_VERDICTS or not re.fullmatch(NAME_PATTERN, self.name):
            raise FormError("Choose a verdict, and give a name of letters, digits, - and _.")
        _refuse_both(self.files, self.new_name)
        return self


class RemoveFileForm(Form):
    """The file, or the solution's folder, to take out of a draft."""

    path: str
    dataset: str
    """The name of the one dataset that is to lose it, if it is not to leave the whole draft."""
    part: str
    """What it is to that dataset: the `key` of a `DatasetFile`."""


class PlaceForm(Form):
    """What can be sent from any page of the editor, and says from which."""

    section: str
    path: str
    """Of the file that the page shows, if it shows one."""


class TypingForm(PlaceForm, KeysForm):
    """What was typed into one of the editor's forms since it was last saved."""

    form: Annotated[str, Field(max_length=2000), AfterValidator(one_row)]
    """The name of a `TextForm`."""
    owner: fields.Text = ""
    """The `ProblemEditor.owner` that its page was drawn for."""
    writer: str = Field(pattern=r"^[0-9a-f]{16,64}$")
    sequence: int = Field(ge=1, lt=2**31)
    texts: Annotated[dict[str, _LongText], fields.prefixed("text:")]
    """The fields that were typed into, by their names."""


class StepForm(PlaceForm):
    """A press of Undo or Redo."""

    action: str
    step: str
    """The stamp of the step that the button named."""


class DiscardForm(PlaceForm):
    """Gives up text that could not be saved."""

    resumes: str


class ButtonForm(Form):
    """A form that says only which of its buttons was pressed."""

    action: str
