"""Which files of an upload are sources, in each language that a kind of job may take."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from core.jobs.limits import MB
from core.text.display import listed
from core.uploads.members import is_clutter

_NEVER = r"(?!)"
NOTEBOOK_PATTERN = r"\.ipynb( ?\(\d+\))?(\.txt|\.json)?$"


@dataclass(frozen=True)
class SourceLanguage:
    """How a language's files are named, how many are taken, and how messages speak of them.

    The patterns are for a file's name in lower case. The upload form uses them too, so each must
    also be valid JavaScript.
    """

    name: str
    noun: str
    """What one of its files is called: "script"."""
    endings: tuple[str, ...]
    source_pattern: str
    max_sources: int
    max_code: int
    """How many bytes the sources of one upload may have together."""
    unused_note: str
    """Lists the `{names}` of sources that are not graded, and says why."""
    build_file_pattern: str = _NEVER
    """Files that are not graded, but are read because they may name the program to run."""
    build_folders: tuple[str, ...] = ()
    """The folders that build tools fill."""
    main_noun: str = "main class"
    """What is chosen where an upload has several things that could be run."""
    choices: tuple["SourceLanguage", ...] = ()
    """The languages that this one stands for, where students choose in which to write."""

    @property
    def ending(self) -> str:
        """The endings of its files, as a sentence lists them."""
        return listed(list(self.endings), "or")

    @property
    def full_noun(self) -> str:
        return f"{self.name} {self.noun}"

    @property
    def takes_notebooks(self) -> bool:
        return ".ipynb" in self.endings

    @property
    def compiled(self) -> list["SourceLanguage"]:
        """Those of the languages that it is, or stands for, which are compiled for the JVM."""
        return [each for each in self.choices or [self] if each in (SCALA, JAVA)]

    def is_source(self, path: str) -> bool:
        """Whether a path names a source, however a browser or an editor has renamed it."""
        return _has_name(path, self.source_pattern)

    def is_build_file(self, path: str) -> bool:
        return _has_name(path, self.build_file_pattern) and not self.build_folder_of(path)

    def build_folder_of(self, path: str) -> str | None:
        """Finds the folder of a build's output that holds this path, with a slash at its end."""
        folders = path.split("/")[:-1]
        for depth, folder in enumerate(folders, 1):
            if folder == "src":  # below it, `build` is the name of a package
                break
            if folder in self.build_folders:
                return "/".join([*folders[:depth], ""])
        return None


def _has_name(path: str, pattern: str) -> bool:
    name = PurePosixPath(path).name.lower().strip()
    return re.search(pattern, name) is not None and not is_clutter(path)


PYTHON = SourceLanguage(
    name="Python",
    noun="script",
    endings=(".py",),
    source_pattern=r"\.py3?(\.txt)?$|^(mapper|reducer|combiner)[\d_ ()-]*(\.txt)?$",
    max_sources=100,
    max_code=25 * MB,
    unused_note="Not run: {names}. Only the scripts that the problem asks for are run, with the "
    "files that they import.",
)
JAVA = SourceLanguage(
    name="Java",
    noun="source file",
    endings=(".java",),
    source_pattern=r"\.java( ?\(\d+\))?(\.txt)?$",
    max_sources=900,
    max_code=4 * MB,
    unused_note="Not compiled: {names}. Only the main class is compiled, with the files that it "
    "uses.",
    build_file_pattern=r"^(pom\.xml|build\.gradle(\.kts)?|manifest\.mf)$",
    build_folders=("target", "build", "bin", "out"),
)
SCALA = replace(
    JAVA,
    name="Scala",
    endings=(".scala",),
    source_pattern=r"\.scala( ?\(\d+\))?(\.txt)?$",
    unused_note="Not compiled: {names}. Only the main object is compiled, with the files that it "
    "uses.",
    build_file_pattern=rf"^build\.sbt$|{JAVA.build_file_pattern}",
)
PYTHON_PROGRAM = replace(
    PYTHON,
    endings=(".py", ".ipynb"),
    source_pattern=rf"\.py3?(\.txt)?$|{NOTEBOOK_PATTERN}",
    # It holds nothing but a choice of the script to run.
    build_file_pattern=r"^manifest\.mf$",
)
"""Python, where a submission is a whole program. That may be a notebook."""

LANGUAGES = {language.name: language for language in (PYTHON, JAVA, SCALA)}


def any_of(names: Collection[str]) -> SourceLanguage:
    """Stands for a whole program in any one of the named languages."""
    choices = tuple(each for each in (PYTHON_PROGRAM, SCALA, JAVA) if each.name in names)
    folders = (folder for each in choices for folder in each.build_folders)
    return SourceLanguage(
        name=listed([each.name for each in choices], "or"),
        noun="file",
        endings=tuple(ending for each in choices for ending in each.endings),
        source_pattern="|".join(each.source_pattern for each in choices),
        max_sources=max(each.max_sources for each in choices),
        max_code=min(each.max_code for each in choices),
        unused_note="Not run: {names}. Only one program is run, with the files that it uses.",
        main_noun="program",
        build_file_pattern="|".join(each.build_file_pattern for each in choices),
        build_folders=tuple(dict.fromkeys(folders)),
        choices=choices,
    )


def language_of(path: str) -> SourceLanguage | None:
    """Finds the language of which a path names a source. A notebook counts as Python."""
    if PYTHON_PROGRAM.is_source(path):
        return PYTHON
    return next((each for each in LANGUAGES.values() if each.is_source(path)), None)
