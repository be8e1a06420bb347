"""`mapgrade doctor`"""

import typer

from mapgrade import options
from mapgrade.printing import say


def doctor() -> None:
    """Say what this machine lacks, and the command that mends it. Exits 1 if it cannot grade."""
    from mapgrade.host import examine_host

    can_grade = True
    for result in examine_host(options.settings_with()):
        if result.passed:
            sign = "ok     "
        elif result.essential:
            sign = "MISSING"
            can_grade = False
        else:
            sign = "missing"
        say(f"{sign}  {result.subject}: {result.detail}".replace("\n", "\n         "))
    raise typer.Exit(0 if can_grade else 1)
