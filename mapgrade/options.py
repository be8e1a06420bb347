"""Arguments that several commands take, and the ways in which a command gives up."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum, StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from core.uploads.errors import UploadError
from mapgrade.printing import say
from problems.errors import ProblemError
from sandbox.errors import SandboxError

if TYPE_CHECKING:
    from core.settings import Settings


class Exit(IntEnum):
    """The exit codes of the commands."""

    ACCEPTED = 0
    NOT_ACCEPTED = 1
    BAD_CALL = 2
    SYSTEM_ERROR = 3


class EngineName(StrEnum):
    HADOOP = "hadoop"
    LOCAL = "local"


ProblemArgument = Annotated[
    str,
    typer.Argument(
        metavar="PROBLEM", help="A bundled problem's slug, or a problem's folder or zip."
    ),
]
FILES_HELP = (
    "Sources, folders, zip or tar archives, or ROLE=PATH, as in mapper.py=first_try.py. "
    "For Java, main=CLASS says which class to run."
)
EngineOption = Annotated[
    EngineName | None, typer.Option(help="The default is hadoop wherever it is installed.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
DataOption = Annotated[
    Path | None, typer.Option(metavar="DIR", file_okay=False, help="The portal's data folder.")
]


def fail(message: str, code: Exit = Exit.BAD_CALL) -> NoReturn:
    """Ends the command with a message on stderr."""
    say(message, stderr=True)
    raise typer.Exit(code)


@contextmanager
def plain_errors() -> Iterator[None]:
    """Ends the command with a message and no traceback, for errors that say their own remedy."""
    try:
        yield
    except (ProblemError, UploadError) as error:
        fail(str(error))
    except BrokenPipeError:
        raise
    except (SandboxError, OSError) as error:
        fail(str(error), Exit.SYSTEM_ERROR)


def settings_with(**given: object) -> "Settings":
    """Reads the settings from the environment. Each option that was given overrides its own."""
    from pydantic import ValidationError

    from core.settings import Settings

    overrides = {name: value for name, value in given.items() if value is not None}
    try:
        return Settings(**overrides)  # type: ignore[arg-type]
    except ValidationError as error:
        faults = [
            f"MAPGRADE_{str(each['loc'][0]).upper()}: {each['msg'].removeprefix('Value error, ')}."
            for each in error.errors()
        ]
        fail("\n".join(faults))


def existing_data(data: Path | None) -> "Settings":
    """Reads the settings, and ends the command unless they lead to a portal that exists."""
    settings = settings_with(data=data)
    if not (settings.database_url or settings.portal_url or settings.database_file.exists()):
        fail(f"{settings.data} holds no portal. Start one with `mapgrade serve`, or give --data.")
    return settings
