"""Tells one author's Java project from a class of authors, since both are trees of folders."""

import re
from collections.abc import Collection, Mapping

from core.uploads.java.decoding import java_text
from core.uploads.java.source_search import SourceSearch
from core.uploads.languages import JAVA

_PROJECT_FOLDERS = {"src", "test", "tests", "lib", *JAVA.build_folders}
_PACKAGE = re.compile(r"^[ \t]*package[ \t]+([\w.]+)[ \t]*;", re.MULTILINE)


def is_one_project(files: Mapping[tuple[str, ...], bytes]) -> bool:
    """Whether these files lie in a project's own folders: `src`, or those of one package."""
    folders = {path[0] for path in files if len(path) > 1}
    if "src" in folders:
        return folders <= _PROJECT_FOLDERS
    return len(folders) == 1 and any(_spells_its_package(*each) for each in files.items())


def is_named_after_its_class(name: str, content: bytes) -> bool:
    """Whether a loose file has its own name, and not that of an author, as `ann.java` has."""
    stem = re.split(r"[ (.]", name)[0]
    declaration = rf"\b(class|interface|enum)\s+{re.escape(stem)}\b"
    return re.search(declaration, java_text(content)) is not None


def are_separate_programs(contents: Collection[bytes]) -> bool:
    """Whether there are several files, and each has a `main`."""
    return len(contents) > 1 and all(SourceSearch(each).main_classes for each in contents)


def _spells_its_package(path: tuple[str, ...], content: bytes) -> bool:
    package = _PACKAGE.search(java_text(content))
    return package is not None and package[1] == ".".join(path[:-1])
