"""Decides what of an upload is graded. The portal, the API and the terminal all ask here."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from core.text.display import listed
from core.uploads.errors import UploadError
from core.uploads.java.main_choice import MAIN_CHOICE
from core.uploads.left_out import (
    AnyReport,
    ignored_names,
    left_out_findings,
    require_scripts,
    shortened,
    why_missing,
    with_left_out,
)
from core.uploads.modules import imported_files
from core.uploads.notebooks.document import NoPythonError
from core.uploads.program import FoundProgram
from core.uploads.python_project import script_stem
from core.uploads.roles import Matching, is_for_another_stage, match_roles
from core.uploads.rules import UploadRules
from core.uploads.unpack import Source, Unpacked, read_script, shown_name, unpack

MAIN = "main"
"""The name under which a form, the API or the terminal says which class is run."""
_MAX_MAINS_NAMED = 20
MAX_LEFT_OUT = 1000
"""How many names are read of the files that a sender had and did not send."""


@dataclass(frozen=True)
class Selection:
    """An upload, sorted into what is graded, what is left out, and what is still in doubt."""

    rules: UploadRules
    files: Mapping[str, bytes]
    """Every source of the upload by path, and the build files that may name a main class."""
    chosen: Mapping[str, str]
    """The path for each role that has one."""
    ignored: list[str]
    """The files that are not scripts."""
    unclear_roles: Mapping[str, list[str]] = field(default_factory=dict)
    """The paths that could fill each other role. Somebody has to choose."""
    unsent: Sequence[str] = ()
    """Scripts that the sender had, and named without sending them."""
    main: str | None = None
    """The main class that a person chose."""

    @cached_property
    def program(self) -> FoundProgram:
        """What is graded. It raises if two copies of a class leave that in doubt."""
        if self.rules.has_main_class:
            return self.rules.find_program(self.files, self.main)
        return FoundProgram(self.rules.graded_paths(self.files, self.chosen))

    @property
    def names(self) -> dict[str, str]:
        """The path of each file that is graded, by the name that it is graded under."""
        return dict(self.program.names)

    @property
    def unclear_mains(self) -> Sequence[str]:
        """The classes that could each be the one to run. Somebody has to choose."""
        return self.program.unclear_mains if self.rules.has_main_class else ()

    @property
    def scripts(self) -> dict[str, bytes]:
        """The content of each file that is graded, and of any that records a choice."""
        uploaded = {name: self.files[path] for name, path in self.names.items()}
        return {**uploaded, **self.program.added_files}

    @property
    def unused(self) -> list[str]:
        """The scripts that are not graded."""
        used = set(self.names.values())
        sources = [path for path in self.files if not self.rules.language.is_build_file(path)]
        return [path for path in sources if path not in used] + list(self.unsent)

    @property
    def missing(self) -> list[str]:
        """The roles that have no file yet."""
        return [role for role in self.rules.roles if role not in self.chosen]

    @property
    def reasons(self) -> list[str]:
        """What became of the scripts that are missing, as far as the ignored files tell."""
        reasons = (why_missing(role, self.ignored) for role in self.missing)
        return list(dict.fromkeys(reason for reason in reasons if reason))

    @property
    def notes(self) -> list[str]:
        """The sentences that `explain` adds to a report, for a caller that has no report."""
        listings = left_out_findings(self.unused, self.ignored, self.rules.language)
        return [*self.reasons, *(finding.message for finding in listings)]

    @property
    def questions(self) -> dict[str, list[str]]:
        """The open roles for which some file could really be meant, with their candidates.

        Offering `map0.py` as `map2.py` would put a pipeline out of order. The report names both.
        """
        modules = set(self.names.values()) - set(self.chosen.values())
        return {
            role: candidates
            for role, candidates in self.unclear_roles.items()
            if not all(path in modules or is_for_another_stage(role, path) for path in candidates)
        }

    @property
    def suggested(self) -> Mapping[str, str]:
        """The choices to offer ready-made to somebody who has to choose.

        There are none where stages are numbered otherwise: a student's `map1.py` may be the second.
        """
        for role, candidates in self.unclear_roles.items():
            if all(is_for_another_stage(role, path) for path in candidates):
                return {}
        return self.chosen

    def with_choices(self, choices: Mapping[str, str]) -> "Selection":
        """Takes a person's choice of a path for each role, or of the main class under `MAIN`."""
        if self.rules.has_main_class:
            answer = choices.get(MAIN)
            return replace(self, main=answer) if answer in self.unclear_mains else self
        chosen = {
            role: choices[role] for role in self.rules.roles if choices.get(role) in self.files
        }
        return replace(self, chosen=chosen, unclear_roles={})

    def ask_for_main(self, how: str) -> str:
        """Words the question of which class to run. `how` says how to answer, with `{main}`."""
        mains = list(self.unclear_mains)
        named = mains[:_MAX_MAINS_NAMED]
        if len(mains) > len(named):
            named.append(f"one of {len(mains) - len(named)} more")
        example = shlex.quote(f"{MAIN}={mains[0]}")
        noun = self.rules.language.main_noun
        return f"Which {noun} is to be run: {listed(named, 'or')}? {how.format(main=example)}"

    def explain(self, report: AnyReport) -> AnyReport:
        """Adds to a report what became of the files that were left out."""
        return with_left_out(report, self.unused, self.ignored, self.rules.language)


def select(
    sources: Sequence[Source],
    rules: UploadRules,
    not_sent: Sequence[str] = (),
    assigned: Mapping[str, Source] | None = None,
    main: str | None = None,
) -> Selection:
    """Unpacks an upload and matches its scripts to roles. Raises if it holds no script.

    `not_sent` names the files that the sender had and did not send. `assigned` holds the files
    that the sender gave for a role, whatever they are called, and `main` is their main class.
    """
    assigned = assigned or {}
    language = rules.language
    other_roles = [role for role in rules.roles if role not in assigned]
    found, matching = _unpack_and_match(sources, replace(rules, roles=other_roles))
    chosen = dict(matching.chosen)
    for role, source in assigned.items():
        chosen[role] = _add_assigned(source, found)
    named = [shown_name(name) for name in not_sent[:MAX_LEFT_OUT] if name.strip()]
    found.ignored |= {name: None for name in named if not language.is_source(name)}
    require_scripts(found, language)
    if MAIN_CHOICE in found.build_files:  # as `mapgrade submit` sends a choice
        del found.ignored[MAIN_CHOICE]
    return Selection(
        rules=rules,
        files=found.scripts | found.build_files,
        chosen=chosen,
        ignored=ignored_names(found, language),
        main=main,
        unclear_roles=matching.open,
        unsent=shortened(name for name in named if language.is_source(name)),
    )


def select_among(files: Mapping[str, bytes], ignored: list[str], rules: UploadRules) -> Selection:
    """Matches to roles the scripts of an upload that was unpacked earlier."""
    matching = _match(files, rules)
    return Selection(rules, files, matching.chosen, ignored, matching.open)


def _unpack_and_match(sources: Sequence[Source], rules: UploadRules) -> tuple[Unpacked, Matching]:
    """Unpacks and matches an upload, and opens its inner archives only if a script is missing.

    They often hold only data, or an old version.
    """
    found = unpack(sources, opens_inner=False, language=rules.language)
    matching = _match(found.scripts, rules)
    if rules.takes_whole_tree:
        lacks_a_script = not found.scripts
    else:
        lacks_a_script = len(matching.chosen) < len(rules.roles)
    if found.has_inner_archives and lacks_a_script:
        found = unpack(sources, language=rules.language)
        matching = _match(found.scripts, rules)
    possible = {*matching.chosen, *matching.open}
    missing = [role for role in rules.roles if role not in possible]
    if rules.takes_whole_tree and not found.scripts and found.faults:
        raise UploadError(f"There is no {rules.language.full_noun} here. {found.faults[0]}")
    if missing and found.faults:
        raise UploadError(f"No file is {listed(missing, 'or')}. {found.faults[0]}")
    _refuse_unread_notebooks(found)
    return found, matching


def _refuse_unread_notebooks(found: Unpacked) -> None:
    """Raises for a notebook that may be the program, so that no other file is graded for it."""
    stems = set(map(script_stem, found.scripts))
    for name, error in found.unread_notebooks.items():
        if not isinstance(error, NoPythonError) and script_stem(name) not in stems:
            raise UploadError(f"{error} If it is not your program, leave it out.")


def _match(files: Mapping[str, bytes], rules: UploadRules) -> Matching:
    """Matches files to roles. A file that a script imports is no candidate for another role."""
    matching = match_roles(files, rules.roles)
    if not matching.open:
        return matching
    certain = matching.chosen | {role: role for role in rules.roles if role in files}
    modules = set(imported_files(files, certain, rules.reserved).values()) - set(certain.values())
    return match_roles({path: files[path] for path in files if path not in modules}, rules.roles)


def _add_assigned(source: Source, found: Unpacked) -> str:
    """Adds a file to the scripts, unless it is among them already, and returns its path there."""
    with source.open() as file:
        content = read_script(source.name, file)
    file_name = source.name.rpartition("/")[2]
    for path, known in found.scripts.items():
        if known == content and path.rpartition("/")[2] == file_name:
            return path
    path = shown_name(source.name)
    while path in found.scripts:
        path = f"another/{path}"
    found.scripts[path] = content
    found.ignored.pop(path, None)
    return path
