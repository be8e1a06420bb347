"""`mapgrade doctor`"""

import typer

from mapgrade import options
from mapgrade.printing import say


def doctor() -> None:
    """Say what this machine lacks, and the command that mends it. Exits 1 if it cannot grade."""
    from mapgrade.host import examine_host

    can_grade = True
    for result in examine_host(options.settings_with()):
        sign = "ok     " if result.passed else "MISSING" if result.essential else "missing"
        say(f"{sign}  {result.subject}: {result.detail}".replace("\n", "\n         "))
        can_grade &= result.passed or not result.essential
    raise typer.Exit(0 if can_grade else 1)
