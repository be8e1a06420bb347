"""Reads scripts that a student names as they would on Hadoop's command line: `./map.py`, `cat`."""

import re
from collections.abc import Iterator
from typing import Any

from core.uploads.pipeline_file import COMMAND_START
from problems.key_errors import Key
from problems.kinds.streaming.stage_faults import Complaints

_ADVICE = {
    r"(/\w+)*/?cat( -)?": (
        "only your own Python scripts can run here. For a mapper, hand in one that prints each "
        "line as it is. For a reducer, take this line out and set `reducers`."
    ),
    r"[^ ]*[/\\][^ ]*\.py": (
        "write the script's name without a folder: it is found wherever it lies in your upload. "
        "So give each script a name of its own."
    ),
    r"[^ ]*\.py +[^ ].*": (
        'write the name alone, and its arguments on a line such as `args."mapper.py" = ["5"]`.'
    ),
}


def shorten_commands(table: dict[str, Any]) -> None:
    """Takes `python3` and `./` off the scripts of a parsed file, as they change nothing."""
    for _, holder, name in _scripts_in(table):
        holder[name] = re.sub(f"^{COMMAND_START}", "", holder[name])


def command_complaints(table: dict[str, Any]) -> Complaints:
    """Says what to write in place of each command that is more than a script's name."""
    for key, holder, name in _scripts_in(table):
        for pattern, advice in _ADVICE.items():
            if re.fullmatch(pattern, holder[name][:200]):
                yield key, advice
                break


def _scripts_in(table: dict[str, Any]) -> Iterator[tuple[Key, dict[str, Any], str]]:
    """Gives each script's key, with the table that holds it and its name in that table."""
    stages = table.get("stage")
    for number, stage in enumerate(stages if isinstance(stages, list) else ()):
        if not isinstance(stage, dict):
            continue
        for phase in ("mapper", "combiner", "reducer"):
            named = stage.get(phase)
            if isinstance(named, str):
                yield ("stage", number, phase), stage, phase
            elif isinstance(named, dict):
                for source, script in named.items():
                    if isinstance(script, str):
                        yield ("stage", number, phase, source), named, source
