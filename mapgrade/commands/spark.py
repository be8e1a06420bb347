"""`mapgrade spark`"""

import os
from pathlib import Path
from typing import Annotated

import typer

from core.jobs.frameworks import SPARK
from mapgrade import options
from mapgrade.printing import progress_bar, say, spinning

app = typer.Typer(no_args_is_help=True, help="Manage the Spark that grades.")

PythonOption = Annotated[
    str | None,
    typer.Option(
        metavar="VERSION",
        help="The Python to fetch numpy, pandas and pyarrow for. By default, the oldest that fits.",
    ),
]


@app.command()
def install(
    source: Annotated[
        Path | None,
        typer.Option(
            "--from",
            exists=True,
            metavar="PATH",
            help="A folder that `spark download` filled, or a copy of the pyspark archive alone.",
        ),
    ] = None,
    python: PythonOption = None,
) -> None:
    """Fetch Spark from pip's index (about 550 MB), unless it is here already."""
    from sandbox.runtimes.spark import spark_home, spark_interpreter
    from sandbox.runtimes.spark_install import install_spark
    from sandbox.spark.install import install_launcher
    from sandbox.spark.jvm_programs.support import support_jar

    with options.plain_errors():
        cache = options.settings_with().cache
        if _is_read_only(cache) and not spark_home(cache).exists():
            options.fail(
                f"Spark cannot be installed, since {cache} is read-only. With Docker Compose, put "
                "MAPGRADE_SPARK=yes in .env and run: docker compose up --build --detach --wait",
                options.Exit.SYSTEM_ERROR,
            )
        interpreter = spark_interpreter(_checked(python))
        spark = install_spark(cache, interpreter, say, progress_bar, source)
        with spinning("Preparing Spark to start quickly. The first time, this takes a minute."):
            install_launcher(spark, cache)
            support_jar(spark, cache)
    say(f"Spark {spark.version} is in {spark.home}")


@app.command()
def download(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", file_okay=False)],
    python: PythonOption = None,
) -> None:
    """Save all that `spark install --from` needs, for a machine without a network."""
    from sandbox.runtimes.spark import spark_interpreter
    from sandbox.runtimes.spark_download import download_all

    with options.plain_errors():
        download_all(folder, spark_interpreter(_checked(python)), say, progress_bar)
    say(f"Copy {folder} to the other machine, and there run: mapgrade spark install --from FOLDER")


def _is_read_only(folder: Path) -> bool:
    return folder.exists() and bool(os.statvfs(folder).f_flag & os.ST_RDONLY)


def _checked(python: str | None) -> str:
    fitting = SPARK.pythons or ()
    if python and python not in fitting:
        options.fail(f"Spark runs on Python {fitting[0]} to {fitting[-1]}. Name one with --python.")
    return python or fitting[0]
