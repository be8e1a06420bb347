"""Finds the files that each script really imports, and whose rules each one falls under."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from core.uploads.import_paths import absolute_name, files_loaded
from core.uploads.rules import UploadRules
from worker.languages.python.checks.facts import FileFacts


@dataclass(frozen=True)
class ReachedFile:
    """A file whose code runs as part of a script."""

    file: str
    """Its name within the submission."""
    name: str
    """What it is called in the script's jail."""
    ruled_by: str
    """The script whose `imports` and `forbid` apply."""
    jail: Mapping[str, str]
    """The submission's files in that jail, by what they are called there."""


def reached_from(
    role: str, facts: Mapping[str, FileFacts], rules: UploadRules
) -> list[ReachedFile]:
    """Lists a script, and then every file that it runs, directly or not.

    A helper that the problem declares has rules of its own.
    """
    jail = rules.files_in_jail_of(role, facts)
    found = [(role, role)]
    for name, ruled_by in found:  # the list grows as it is read
        for imported in _files_run_by(name, facts[jail[name]], jail, rules):
            step = (imported, imported if imported in rules.helpers else ruled_by)
            if step not in found:
                found.append(step)
    return [ReachedFile(jail[name], name, ruled_by, jail) for name, ruled_by in found]


def _files_run_by(
    name: str, facts: FileFacts, jail: Mapping[str, str], rules: UploadRules
) -> Iterator[str]:
    """Gives the files of its jail that one file imports, or may run in another way."""
    modules = {absolute_name(module, name): None for _, module, _ in facts.imports}
    for module in filter(None, modules):
        yield from files_loaded(module, jail)
    # Where the text does not say which file is run, it could be any that came along for importing.
    if facts.may_run_files or "" in modules:
        roles = rules.roles
        yield from (file for file in jail if file not in roles)
