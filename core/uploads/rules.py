"""What a problem takes from an upload, and the name that each such file is graded under.

An upload is a tree of files. A kind of job either matches its files to roles, such as `mapper.py`,
takes the tree as it is, or looks in it for a main class.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from core.uploads.any_language import find_in_any_language
from core.uploads.errors import UploadError
from core.uploads.import_paths import files_seen_by, top_name
from core.uploads.java import project
from core.uploads.languages import JAVA, PYTHON, SourceLanguage
from core.uploads.modules import imported_files
from core.uploads.pipeline_file import scripts_named_in
from core.uploads.program import FoundProgram
from core.uploads.trees import tree_names
from core.uploads.varying import PIPELINE_FILE, VaryingScripts


@dataclass(frozen=True)
class UploadRules:
    """The files that a problem takes."""

    roles: Sequence[str] = ()
    """The scripts that a student hands in."""
    reserved: Collection[str] = ()
    """The names of the problem's own files, which no uploaded file may take."""
    helpers: Collection[str] = ()
    """Those of the roles that are only imported, and never run by themselves."""
    takes_whole_tree: bool = False
    """There are no roles, and every script is graded under its own path."""
    language: SourceLanguage = PYTHON
    main: str | None = None
    """The main class or script, where the problem names it."""
    varying: VaryingScripts | None = None
    """The scripts that students choose. `matching.rules_for_upload` makes roles of them."""
    may_lack: Collection[str] = ()
    """Those of one upload's roles that need no file for it to be taken."""
    pipeline_path: str | None = None
    """Where one upload has its `pipeline.toml`."""

    @property
    def script_names(self) -> list[str]:
        """Every script that a student may hand in, a chain's with `#` for the job's number."""
        if self.varying is None:
            return list(self.roles)
        return [*self.roles, *self.varying.optional, *self.varying.patterns]

    def may_take(self, name: str) -> bool:
        """Whether some submission could have a script of this name."""
        return name in self.roles or bool(self.varying and self.varying.may_take(name))

    def with_pipeline_file(self, path: str, content: bytes) -> "UploadRules":
        """Copies the rules for an upload whose own stages take the place of the problem's."""
        assert self.varying is not None
        named = [script for script in scripts_named_in(content) if script not in self.reserved]
        kept = [role for role in self.roles if role not in self.varying.replaced]
        return replace(
            self,
            roles=list(dict.fromkeys([*named, *kept])),
            varying=self.varying.beside_pipeline_file(),
            pipeline_path=path,
        )

    @property
    def has_main_class(self) -> bool:
        """Whether only a main class or script is graded, with the files that it uses."""
        return self.language is JAVA or bool(self.language.choices)

    def find_program(self, files: Mapping[str, bytes], answer: str | None = None) -> FoundProgram:
        """Looks for the main class, if `has_main_class`. `answer` is a person's choice of one."""
        if choices := self.language.choices:
            return find_in_any_language(files, choices, self.main, answer, self.reserved)
        return project.find_program(files, self.main, answer)

    def graded_paths(self, files: Mapping[str, bytes], chosen: Mapping[str, str]) -> dict[str, str]:
        """Finds the path of each file that is graded, by the name that it is graded under.

        `chosen` is the path for each role. The files that those scripts import come with them.
        """
        if self.takes_whole_tree:
            return tree_names(files, self.reserved)
        if self.varying:  # a combiner whose job was left out is not run
            run = self.varying.named_exactly(chosen)
            chosen = {
                role: path
                for role, path in chosen.items()
                if role in run or role not in self.may_lack
            }
        pipeline = {PIPELINE_FILE: self.pipeline_path} if self.pipeline_path else {}
        return {**chosen, **imported_files(files, chosen, self.reserved), **pipeline}

    def take_by_exact_names(self, files: Mapping[str, bytes]) -> dict[str, bytes]:
        """Takes the files of a problem's own solution, whose names are never guessed at."""
        if self.has_main_class:
            return self._take_program(files)
        rules = self
        if self.varying and self.varying.takes_pipeline_file and PIPELINE_FILE in files:
            rules = self.with_pipeline_file(PIPELINE_FILE, files[PIPELINE_FILE])
        varying = rules.varying.named_exactly(files) if rules.varying else []
        chosen = {role: role for role in [*rules.roles, *varying] if role in files}
        return {name: files[path] for name, path in rules.graded_paths(files, chosen).items()}

    def files_in_jail_of(self, script: str, names: Collection[str]) -> dict[str, str]:
        """Lists the files that a script sees, without any that would hide one of the problem's own.

        It gives the name of each within the submission, by its name in the script's jail.
        """
        reserved = {top_name(name) for name in self.reserved}
        return {
            name: stored
            for name, stored in files_seen_by(script, names).items()
            if name in self.roles or top_name(name) not in reserved
        }

    def _take_program(self, files: Mapping[str, bytes]) -> dict[str, bytes]:
        """Takes a solution's program. In any doubt it takes every source, for grading to refuse."""
        try:
            program = self.find_program(files)
        except UploadError:
            program = FoundProgram()
        if not program.names:
            return {path: files[path] for path in files if self.language.is_source(path)}
        return {name: files[path] for name, path in program.names.items()} | {**program.added_files}
