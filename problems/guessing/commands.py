"""Finds the commands by which an instructor runs a job, in shell scripts and documents."""

import re
import shlex
from pathlib import PurePosixPath

from problems.guessing.folder import DroppedFolder

_MAX_FILES = 20
_MAX_COMMANDS = 100
_MAX_COMMAND = 4000
_RUNS_A_JOB = re.compile(
    r"\b(hadoop|yarn|mapred|spark-submit|python[\d.]*)\b|\.py\b", re.IGNORECASE
)
_ASSIGNMENT = re.compile(
    r"""^[ \t]*(?:export +)?(\w+) ?[:?]?= ?["']?([^\s"'`]{1,200})["']? *$""", re.M
)
_VARIABLE = re.compile(r"\$[{(]?(\w+)[})]?")
_DEFAULT = re.compile(r"\$\{\w+:-([^}\s]{0,200})\}")
_PLACEHOLDER = re.compile(r"<([\w .-]{1,40})>")
_REDIRECTION = re.compile(r"\s\d?[<>]+&? ?\S+")


def is_shell_script(path: str) -> bool:
    name = PurePosixPath(path).name.lower()
    return name.endswith((".sh", ".bash", ".bat", ".cmd", ".ps1")) or name == "makefile"


def commands_in(folder: DroppedFolder) -> list[list[str]]:
    """Lists the words of each command that may run a job, those of shell scripts first."""
    scripts = [path for path in folder.paths if is_shell_script(path)]
    documents = [path for path in folder.paths if re.search(r"\.md$|readme[^/]*$", path, re.I)]
    commands = []
    for path in [*scripts, *documents][:_MAX_FILES]:
        text = _DEFAULT.sub(r"\1", re.sub(r"\\[ \t]*\n", " ", folder.text(path)))
        variables = dict(_ASSIGNMENT.findall(text))
        for line in text.split("\n"):
            # In a sentence, a command stands between backticks.
            for piece in line.split("`")[1::2] or [line]:
                if len(piece) <= _MAX_COMMAND and _RUNS_A_JOB.search(piece):
                    commands.append(_words(piece, variables))
                if len(commands) >= _MAX_COMMANDS:
                    return commands
    return commands


def _words(command: str, variables: dict[str, str]) -> list[str]:
    """Cuts a command into words. A `<name>` becomes `$name`, like any value that is not known."""
    command = _VARIABLE.sub(lambda found: variables.get(found[1], found[0]), command)
    command = _PLACEHOLDER.sub(lambda found: "$" + found[1].replace(" ", "_"), command)
    command = _REDIRECTION.sub("", command).replace("|", " | ")
    try:
        return shlex.split(command, comments=True)
    except ValueError:  # a sentence with an apostrophe
        return []
