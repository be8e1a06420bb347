"""Decides what of an upload is graded. The portal, the API and the terminal all ask here."""

import shlex
from collections.abc import Collection, Mapping, Sequence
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
from core.uploads.matching import match_files, rules_for_upload
from core.uploads.notebooks.document import NoPythonError
from core.uploads.program import FoundProgram
from core.uploads.python_project import script_stem
from core.uploads.roles import Matching, is_for_another_stage
from core.uploads.rules import UploadRules
from core.uploads.unpack import Source, Unpacked, read_script, shown_name, unpack
from core.uploads.varying import PIPELINE_FILE

MAIN = "main"
"""The name under which a form, the API or the terminal says which class is run."""
_MAX_MAINS_NAMED = 20
MAX_LEFT_OUT = 1000
"""How many names are read of the files that a sender had and did not send."""


@dataclass(frozen=True)
class Selection:
    """An upload, sorted into what is graded, what is left out, and what is still in doubt."""

    rules: UploadRules
    """Where scripts vary between submissions, its roles are those of this upload."""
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
        return [path for path in self.sources if path not in used] + list(self.unsent)

    @property
    def missing(self) -> list[str]:
        """The roles that need a file, and have none yet."""
        settled = {*self.chosen, *self.rules.may_lack}
        return [role for role in self.rules.roles if role not in settled]

    @property
    def is_in_doubt(self) -> bool:
        """Whether somebody has to choose a role's file, or the main class."""
        return bool(self.unclear_roles or self.unclear_mains)

    @property
    def sources(self) -> list[str]:
        """The paths that a person may choose for a role."""
        return [path for path in self.files if not self.rules.language.is_build_file(path)]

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
    def naming_advice(self) -> list[str]:
        """Says how to hand in more jobs than a question has room for, where students choose."""
        varying = self.rules.varying
        if varying is None or self.rules.pipeline_path:
            return []
        advice = [
            f"Name each job's scripts {listed(list(chain.needed or chain.optional))}, "
            "with the job's number for #."
            for chain in varying.chains
        ]
        if varying.takes_pipeline_file:
            advice.append(f"If you have a {PIPELINE_FILE}, send it with the scripts.")
        return advice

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
        sources = self.sources
        chosen = {role: choices[role] for role in self.rules.roles if choices.get(role) in sources}
        return replace(self, chosen=chosen, unclear_roles={})

    def without(self, roles: Collection[str]) -> "Selection":
        """Takes a person's word that no file is meant for these roles."""
        chosen = {role: path for role, path in self.chosen.items() if role not in roles}
        unclear = {role: paths for role, paths in self.unclear_roles.items() if role not in roles}
        return replace(self, chosen=chosen, unclear_roles=unclear)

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
    found, rules, matching = _unpack_and_match(sources, rules, assigned)
    chosen = dict(matching.chosen)
    for role, source in assigned.items():
        path = _add_assigned(source, found)
        if role in rules.roles:
            chosen[role] = path
    named = [shown_name(name) for name in not_sent[:MAX_LEFT_OUT] if name.strip()]
    found.ignored |= {name: None for name in named if not language.is_source(name)}
    require_scripts(found, language)
    if MAIN_CHOICE in found.build_files:  # as `mapgrade submit` sends a choice
        del found.ignored[MAIN_CHOICE]
    if rules.pipeline_path:
        del found.ignored[rules.pipeline_path]
    elif rules.varying and any(map(language.is_build_file, named)):
        raise UploadError(
            f"Your {PIPELINE_FILE} was not sent. Update mapgrade, or upload it in the browser."
        )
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
    rules = rules_for_upload(rules, files)
    matching = match_files(files, rules)
    return Selection(rules, files, matching.chosen, ignored, matching.open)


def _unpack_and_match(
    sources: Sequence[Source], of_problem: UploadRules, assigned: Mapping[str, Source]
) -> tuple[Unpacked, UploadRules, Matching]:
    """Unpacks and matches an upload, and opens its inner archives only if a script is missing.

    They often hold only data, or an old version.
    """

    def match(found: Unpacked) -> tuple[UploadRules, Matching]:
        free = dict(found.scripts)
        if of_problem.varying:  # a file that was given for a role makes no job of its own
            for source in assigned.values():
                free.pop(_add_assigned(source, found), None)
        rules = rules_for_upload(of_problem, free | found.build_files, assigned)
        other_roles = [role for role in rules.roles if role not in assigned]
        return rules, match_files(free, replace(rules, roles=other_roles))

    found = unpack(sources, opens_inner=False, language=of_problem.language)
    rules, matching = match(found)
    if rules.takes_whole_tree:
        lacks_a_script = not found.scripts
    else:
        lacks_a_script = not {*matching.chosen, *assigned, *rules.may_lack} >= set(rules.roles)
    if found.has_inner_archives and lacks_a_script:
        found = unpack(sources, language=rules.language)
        rules, matching = match(found)
    possible = {*matching.chosen, *matching.open, *assigned, *rules.may_lack}
    missing = [role for role in rules.roles if role not in possible]
    if rules.takes_whole_tree and not found.scripts and found.faults:
        raise UploadError(f"There is no {rules.language.full_noun} here. {found.faults[0]}")
    if missing and found.faults:
        raise UploadError(f"No file is {listed(missing, 'or')}. {found.faults[0]}")
    _refuse_unread_notebooks(found)
    return found, rules, matching


def _refuse_unread_notebooks(found: Unpacked) -> None:
    """Raises for a notebook that may be the program, so that no other file is graded for it."""
    stems = set(map(script_stem, found.scripts))
    for name, error in found.unread_notebooks.items():
        if not isinstance(error, NoPythonError) and script_stem(name) not in stems:
            raise UploadError(f"{error} If it is not your program, leave it out.")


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
