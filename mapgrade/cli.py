"""The `mapgrade` command."""

import atexit
import gc
import io
import sys
from importlib import import_module
from typing import Annotated

import typer

from mapgrade.printing import say
from mapgrade.stopping import exit_on_sigterm

_COMMANDS = {
    "serve": "serve",
    "check": "check",
    "run": "run",
    "submit": "submit",
    "status": "submit",
    "similarity": "similarity",
    "worker": "worker",
    "backup": "backup",
    "restore": "backup",
    "repair": "backup",
    "migrate": "backup",
    "doctor": "doctor",
}
"""The module of `mapgrade.commands` that has each command, as a function of the same name."""
_GROUPS = ("problem", "roster", "user", "hadoop", "spark")
"""The commands that have commands of their own. Each is the `app` of the module of its name."""
_OBJECTS_PER_COLLECTION = 100_000


def app_for(first_word: str | None = None) -> typer.Typer:
    """Builds the command line with only the command that this word names, or else with all.

    Importing every command's module would take longer than many commands do.
    """
    names = [*_COMMANDS, *_GROUPS]
    if first_word in (*names, "--version"):
        names = [name for name in names if name == first_word]
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_options)
    for name in names:
        module = import_module(f"mapgrade.commands.{_COMMANDS.get(name, name)}")
        if name in _GROUPS:
            app.add_typer(module.app, name=name)
        else:
            app.command()(getattr(module, name))
    return app


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(version("mapgrade"))
        raise typer.Exit


def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Grade Hadoop and Spark assignments."""


def main() -> None:
    """Runs the command that the arguments name."""
    exit_on_sigterm()
    # Imports make many objects and little garbage, and at the end there is no need to find any.
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    atexit.register(gc.freeze)
    # A terminal may lack some characters. As question marks, they would all look the same.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    app = app_for(sys.argv[1] if len(sys.argv) > 1 else None)
    app(prog_name="mapgrade")
