"""Tells one author's Java or Scala project from a class of authors: both are trees of folders."""

import re
from collections.abc import Mapping

from core.uploads.java.decoding import java_text
from core.uploads.java.source_search import SourceSearch
from core.uploads.languages import JAVA, SCALA
from core.uploads.scala.source_search import ScalaSearch

_PROJECT_FOLDERS = {"src", "test", "tests", "lib", "project", *JAVA.build_folders}
_PACKAGE = re.compile(r"^[ \t]*package[ \t]+([\w.]+)[ \t]*(;|$)", re.MULTILINE)


def is_one_project(files: Mapping[tuple[str, ...], bytes]) -> bool:
    """Whether these files lie in a project's own folders: `src`, or those of one package."""
    folders = {path[0] for path in files if len(path) > 1}
    if "src" in folders:
        return folders <= _PROJECT_FOLDERS
    return len(folders) == 1 and any(_spells_its_package(*each) for each in files.items())


def is_named_after_its_class(name: str, content: bytes) -> bool:
    """Whether a loose file has its own name, and not that of an author, as `ann.java` has."""
    stem = re.split(r"[ (.]", name)[0]
    declaration = rf"\b(class|interface|enum|object|trait)\s+{re.escape(stem)}\b"
    return re.search(declaration, java_text(content)) is not None


def are_separate_programs(files: Mapping[str, bytes]) -> bool:
    """Whether there are several files, and each has a `main`."""
    searches = (
        ScalaSearch(content) if SCALA.is_source(name) else SourceSearch(content)
        for name, content in files.items()
    )
    return len(files) > 1 and all(search.main_classes for search in searches)


def _spells_its_package(path: tuple[str, ...], content: bytes) -> bool:
    package = _PACKAGE.search(java_text(content))
    return package is not None and package[1] == ".".join(path[:-1])
