"""The sorts of value that the keys of `problem.toml` take."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints

from core.uploads.numbered import MAX_NUMBER, NUMBER

NAME_PATTERN = r"^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$"
FILE_PATTERN = r"^[A-Za-z0-9_][A-Za-z0-9_.-]{0,99}$"
SCRIPT_PATTERN = r"^[A-Za-z0-9_][A-Za-z0-9_.-]{0,96}\.py$"
PYTHON_PATTERN = r"^3\.([89]|1[0-9])$"
DOTTED_PATTERN = r"^[A-Za-z_][A-Za-z0-9_.]*$"
LINE_PATTERN = r"^[^\x00\r\n]*$"

Name = Annotated[str, StringConstraints(pattern=NAME_PATTERN)]
FileName = Annotated[str, StringConstraints(pattern=FILE_PATTERN)]
Script = Annotated[str, StringConstraints(pattern=SCRIPT_PATTERN)]
Dotted = Annotated[str, StringConstraints(pattern=DOTTED_PATTERN)]
Word = Annotated[str, Field(pattern=LINE_PATTERN, max_length=1000, coerce_numbers_to_str=True)]
Words = Annotated[tuple[Word, ...], Field(max_length=50)]
Distance = Annotated[float, Field(ge=0, allow_inf_nan=False)]
AnyCase = BeforeValidator(lambda word: word.lower() if isinstance(word, str) else word)
SideFiles = tuple[str, ...] | dict[FileName, str]

PublicKeys = dict[str, Any]
"""Keys that students may see, as pydantic's `include` takes them. Any other key is secret."""


def _maybe_numbered(pattern: str, example: str) -> AfterValidator:
    """Makes the validator for a file name that may have one `#`, as in a chain."""

    def validate(name: str) -> str:
        if not re.fullmatch(pattern, name.replace(NUMBER, str(MAX_NUMBER), 1)):
            raise ValueError(f'a plain file name such as "{example}"')
        return name

    return AfterValidator(validate)


ScriptOrPattern = Annotated[str, _maybe_numbered(SCRIPT_PATTERN, "mapper.py")]
FileOrPattern = Annotated[str, _maybe_numbered(FILE_PATTERN, "count.txt")]
