"""The forms that make and edit a problem."""

import re
from typing import Annotated, Self

from pydantic import AfterValidator, model_validator

from core.uploads.unpack import Source
from portal.web import fields
from portal.web.exceptions import FormError
from portal.web.forms import Form
from problems.consistency import FILED_VERDICTS
from problems.key_types import NAME_PATTERN
from problems.problem import MAX_STATEMENT


def _plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n")


def _fitting_statement(markdown: str) -> str:
    if len(markdown.encode()) > MAX_STATEMENT:
        raise FormError(f"The statement is over {MAX_STATEMENT >> 10} KB. Put data in a dataset.")
    return markdown


def _chosen_files(files: list[Source]) -> list[Source]:
    chosen = [file for file in files if file.name]
    if not chosen:
        raise FormError("Choose a file.")
    return chosen


_LongText = Annotated[str, AfterValidator(_plain_line_ends)]


class NewProblemForm(Form):
    """Starts a problem, from nothing or as a copy."""

    title: Annotated[fields.Text, fields.one_line("a title")] = ""
    source: fields.Text = ""
    """`bundled:SLUG`, `course:SLUG`, or `kind:KIND` for an empty draft. "" is a streaming one."""


class PackageForm(Form):
    """A zip of a problem's folder."""

    file: fields.OneFile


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


class ManifestForm(Form):
    """The whole text of `problem.toml`."""

    manifest: _LongText


class KeysForm(Form):
    """Fields that stand for keys of `problem.toml`. The problem's kind of job decides which."""

    typed: Annotated[dict[str, str], fields.prefixed("")]
    """Every field by its name, the hidden ones too. The manifest checks what they come to."""


class TableForm(KeysForm):
    """Changes one table of a list, such as a dataset."""

    action: str
    """It is "remove", "earlier" to save and move it up, or empty to save."""


class AttachmentForm(KeysForm):
    """A file for one dataset or for all. For a new dataset, its keys come with it."""

    file: Annotated[fields.Files, AfterValidator(_chosen_files)]
    """Several make a folder: an input, or one of side files."""
    purpose: str
    input_name: str


class SolutionForm(Form):
    """An instructor's solution, and the verdict that it must get."""

    verdict: str
    name: Annotated[str, AfterValidator(lambda name: "-".join(name.split()))]
    files: fields.Files
    main: fields.Text = ""
    """The class to run, if several have a main."""

    @model_validator(mode="after")
    def _names_a_folder(self) -> Self:
        if self.verdict not in FILED_VERDICTS or not re.fullmatch(NAME_PATTERN, self.name):
            raise FormError("Choose a verdict, and give a name of letters, digits, - and _.")
        return self


class RemoveFileForm(Form):
    """The file, or the solution's folder, to take out of a draft."""

    path: str


class ButtonForm(Form):
    """A form that says only which of its buttons was pressed."""

    action: str
