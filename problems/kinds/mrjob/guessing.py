"""Guesses how a job for mrjob is run."""

import re

from problems.guessing.arguments import arguments_in_commands, path_meant
from problems.guessing.job import Clues, JobGuess, JobGuesser

_OWN_OPTION = re.compile(r"""add_(?:passthru|file)_arg\(\s*['"](--[\w-]+)""")
_SETTING = re.compile(r"--jobconf[ =]([\w.]+=[\w.,-]+)(?= |$)")


class MrjobGuesser(JobGuesser):
    """A script that imports mrjob."""

    sign = re.compile(r"^(from|import) +mrjob\b", re.MULTILINE)
    start = re.compile(r"\.run\(\)")

    def guess(self, clues: Clues) -> JobGuess:
        """Keeps a command's settings and the job's own options. Its runner gives all the rest."""
        own = _OWN_OPTION.findall("\n".join(clues.sources.values()))
        arguments: list[str] = []
        settings: dict[str, str] = {}
        for command in arguments_in_commands(clues, runner="python"):
            given = [piece for word in command for piece in word.split("=", 1)]
            for option, value in zip(given, [*given[1:], "-"], strict=False):
                if option in own and option not in arguments and "$" not in value:
                    is_file = re.search(r"\.[a-z]+$", value)
                    meant = path_meant(value, clues, arguments) if is_file else None
                    arguments += [option] if value.startswith("-") else [option, meant or value]
            for setting in _SETTING.findall(" ".join(command)):
                settings.setdefault(setting.partition("=")[0], setting)
        arguments += [word for setting in settings.values() for word in ("--jobconf", setting)]
        return JobGuess({"program": {"args": arguments}})
