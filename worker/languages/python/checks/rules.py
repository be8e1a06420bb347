"""Holds a file to a script's rules: what it may import, and the constructs that it may not use."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from core.results.report import Finding
from core.text.display import listed, printable
from core.uploads.import_paths import PACKAGE_FILE, absolute_name, files_loaded, top_name
from problems.manifest import Manifest
from worker.languages.forbidden import refusal
from worker.languages.python.checks import python2
from worker.languages.python.checks.facts import FileFacts
from worker.languages.python.checks.reach import ReachedFile

_ALWAYS_ALLOWED = ("__future__", "__main__")
_STANDARD_LIBRARY = "Python's standard library"
_THIRD_PARTY = {
    "bs4",
    "dateutil",
    "findspark",
    "matplotlib",
    "mrjob",
    "networkx",
    "nltk",
    "numpy",
    "pandas",
    "pyspark",
    "pytz",
    "requests",
    "scipy",
    "six",
    "sklearn",
    "tqdm",
    "yaml",
}


def rule_findings(
    reached: ReachedFile,
    facts: FileFacts,
    submission: Mapping[str, FileFacts],
    roles: Sequence[str],
    manifest: Manifest,
    installed: Collection[str],
) -> Iterator[Finding]:
    """Finds where a file breaks the rules of the script that runs it.

    `submission` has the facts about every file, for what a package's `__init__.py` defines.
    `installed` names the modules of the problem's packages.
    """
    imports = _ImportRule(reached, facts, submission, roles, manifest, installed)
    for code, mistakes in (
        ("import", imports.mistakes()),
        ("forbidden", _forbidden(reached, facts)),
    ):
        for line, message in mistakes:
            yield Finding(code=code, file=reached.file, line=line, message=printable(message))


def _forbidden(reached: ReachedFile, facts: FileFacts) -> Iterator[tuple[int, str]]:
    for line, word, used in facts.banned:
        yield line, refusal(word, used, _where(reached))
    reported = {word for _, word, _ in facts.banned}
    for line, word in facts.forbidden:
        if word not in reported:
            yield line, refusal(word, where=_where(reached))


def _where(reached: ReachedFile) -> str:
    if reached.name == reached.ruled_by:
        return reached.ruled_by
    return f"{reached.ruled_by}, which imports this file"


class _ImportRule:
    """Judges one file's imports by what its script may import."""

    def __init__(
        self,
        reached: ReachedFile,
        facts: FileFacts,
        submission: Mapping[str, FileFacts],
        roles: Sequence[str],
        manifest: Manifest,
        installed: Collection[str],
    ) -> None:
        self._reached = reached
        self._facts = facts
        self._submission = submission
        self._manifest = manifest
        self._roles = roles
        self._allowed = manifest.rules.imports_for(reached.ruled_by)
        self._given = {*_ALWAYS_ALLOWED, *manifest.own_modules, *manifest.framework_modules}
        self._installed = installed
        self._own = {top_name(name) for name in reached.jail}

    def mistakes(self) -> Iterator[tuple[int, str]]:
        """Gives each mistake, at its first line only."""
        reported = set()
        for line, module, how in self._facts.imports:
            mistake = None if self._may_go_unused(module) else self._mistake(module, how)
            if mistake and mistake not in reported:
                reported.add(mistake)
                yield line, mistake

    def _may_go_unused(self, module: str) -> bool:
        """Whether a program for Spark or mrjob may be right though the module is missing.

        Where no list bans anything, an import that is only tried, or never reached, does no harm.
        """
        if not self._manifest.framework_modules or self._allowed != "stdlib":
            return False
        is_main = self._reached.name == self._reached.ruled_by
        return not (is_main and module in (self._facts.needed or ()))

    def _mistake(self, written: str, how: str) -> str | None:
        """Says what is wrong with one import, if anything is."""
        if not written:
            # A jail holds only what that rule allows, so any name will do.
            if self._allowed == "stdlib":
                return None
            return f"`{how}` could import anything here. Use a plain `import`. {self._rule()}"
        module = absolute_name(written, self._reached.name)
        if module is None:
            if self._has_fallback(written):
                return None
            return "A relative import works only inside a package. Import the module by its name."
        top = module.split(".")[0]
        # A role that was not uploaded has a finding of its own.
        if top in self._given or f"{top}.py" in self._roles or self._is_allowed(module):
            return None
        if top not in self._own:
            return self._refusal(top[:80], how)
        # Python could be led to load its own module of that name, and not the student's.
        if self._facts.in_stdlib(top):
            return (
                f"`{top}` is also a module of Python's standard library. "
                f"Give your file another name. {self._rule()}"
            )
        if missing := self._missing_from_package(module):
            return f"{missing} is not among the files that you sent. Upload it too."
        return None

    def _has_fallback(self, relative: str) -> bool:
        """Whether the module is also imported by its name, as after `except ImportError`."""
        top = relative.lstrip(".").split(".")[0]
        return any(module and module.split(".")[0] == top for _, module, _ in self._facts.imports)

    def _is_allowed(self, module: str) -> bool:
        if self._allowed == "stdlib":
            top = module.split(".")[0]
            return self._facts.in_stdlib(top) or top in self._installed
        return any(f"{module}.".startswith(f"{name}.") for name in self._allowed)

    def _refusal(self, top: str, how: str) -> str:
        """Says why a module that is neither allowed nor the student's cannot be imported."""
        if f"{top}.py" in self._manifest.supplied:
            return (
                f"{top}.py is the instructor's script, which yours cannot import. "
                "If you mean a file of your own, give it another name."
            )
        if top in python2.MODULES:
            return (
                f"`{top}` is a module of Python 2, and scripts are run as Python "
                f"{self._manifest.python}, which has `{python2.MODULES[top]}` in its place."
            )
        if self._facts.in_stdlib(top) or top in _THIRD_PARTY:
            through = f", through `{how}` or any other way" if how else ""
            return f"`{top}` may not be imported here{through}. {self._rule()}"
        return (
            f"`{top}` is not among the files that you sent. If it is your own, upload it too, as "
            f"{top}.py or as a folder beside your scripts. "
            f"If not, it may not be imported here. {self._rule()}"
        )

    def _missing_from_package(self, module: str) -> str | None:
        """Names the file that a dotted name needs, if its package lacks it."""
        jail = self._reached.jail
        folder = ""
        loaded = files_loaded(module, jail)
        for part in module.split("."):
            if f"{folder}{part}.py" in loaded or part == "*" or part.startswith("__"):
                return None
            if not any(name.startswith(f"{folder}{part}/") for name in jail):
                package = jail.get(folder + PACKAGE_FILE)
                bound = self._submission[package].bound if package else frozenset()
                may_have_it = bound is None or part in bound or "__getattr__" in bound
                return None if may_have_it else f"{folder}{part}.py"
            folder += f"{part}/"
        return None

    def _rule(self) -> str:
        """States the rule in a sentence."""
        manifest = self._manifest
        given = manifest.framework_modules[:1]
        if self._allowed == "stdlib":
            more = [f"`{name}`" for name in (*given, *manifest.all_packages)]
            return f"This problem allows only {listed([_STANDARD_LIBRARY, *more])}."
        if not (self._allowed or given):
            return f"This problem allows no imports in {_where(self._reached)}."
        names = listed([f"`{name}`" for name in dict.fromkeys((*self._allowed, *given))])
        return f"This problem allows only {names} in {_where(self._reached)}."
