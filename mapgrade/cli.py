"""The `mapgrade` command."""

import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from mapgrade.commands import (
    backup,
    check,
    doctor,
    hadoop,
    problem,
    roster,
    run,
    serve,
    similarity,
    spark,
    submit,
    user,
    worker,
)
from mapgrade.printing import say
from mapgrade.stopping import exit_on_sigterm

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(serve.serve)
app.command()(check.check)
app.command()(run.run)
app.command()(submit.submit)
app.command()(submit.status)
app.command()(similarity.similarity)
app.command()(worker.worker)
app.command()(backup.backup)
app.command()(backup.restore)
app.command()(backup.repair)
app.command()(backup.migrate)
app.command()(doctor.doctor)
app.add_typer(problem.app, name="problem")
app.add_typer(roster.app, name="roster")
app.add_typer(user.app, name="user")
app.add_typer(hadoop.app, name="hadoop")
app.add_typer(spark.app, name="spark")


def _print_version(asked: bool) -> None:
    if asked:
        say(version("mapgrade"))
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Grade Hadoop and Spark assignments."""


def main() -> None:
    """Runs the command that the arguments name."""
    exit_on_sigterm()
    # A terminal may lack some characters. As question marks, they would all look the same.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    app(prog_name="mapgrade")
