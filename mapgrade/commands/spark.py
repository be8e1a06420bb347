"""`mapgrade spark`"""

from pathlib import Path
from typing import Annotated

import typer

from mapgrade import options
from mapgrade.printing import progress_bar, say

app = typer.Typer(no_args_is_help=True, help="Manage the Spark that grades.")


@app.command()
def install(
    archive: Annotated[
        Path | None,
        typer.Option(
            "--from",
            exists=True,
            dir_okay=False,
            metavar="FILE",
            help="Take Spark from this copy of the pyspark package, and do not download it.",
        ),
    ] = None,
) -> None:
    """Fetch Spark from pip's index (about 460 MB), unless it is here already."""
    from sandbox.runtimes.spark_install import install_spark

    with options.plain_errors():
        cache = options.settings_with().cache
        spark = install_spark(cache, say, progress_bar, archive)
    say(f"Spark {spark.version} is in {spark.home}")
