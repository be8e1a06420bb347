"""`mapgrade hadoop`"""

import typer

from mapgrade import options
from mapgrade.printing import say

app = typer.Typer(no_args_is_help=True, help="Manage the Hadoop that grades.")


@app.command()
def install() -> None:
    """Fetch Hadoop's jars with Maven (about 100 MB), unless they are here already."""
    from sandbox.java.install import install_launcher
    from sandbox.runtimes.java import install_java
    from sandbox.streaming.hadoop.install import install_hadoop

    with options.plain_errors():
        cache = options.settings_with().cache
        hadoop = install_hadoop(cache, announce=say)
        java = install_java(cache, announce=say)
        install_launcher(java, cache)
    say(f"Hadoop {hadoop.version} is in {hadoop.jars[0].parent}")
    say(f"The jars for Java programs are in {java.folders[0]}")
