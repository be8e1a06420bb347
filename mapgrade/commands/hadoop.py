"""`mapgrade hadoop`"""

import typer

from mapgrade import options
from mapgrade.printing import say

app = typer.Typer(no_args_is_help=True, help="Manage the Hadoop that grades.")


@app.command()
def install() -> None:
    """Fetch Hadoop's jars with Maven (about 50 MB), unless they are here already."""
    from sandbox.streaming.hadoop.install import install_hadoop

    with options.plain_errors():
        hadoop = install_hadoop(options.settings_with().cache, announce=say)
    say(f"Hadoop {hadoop.version} is in {hadoop.jars[0].parent}")
