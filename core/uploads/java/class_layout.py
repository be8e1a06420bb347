"""Tells one author's Java project from a class of authors, since both are trees of folders."""

import re
from collections.abc import Mapping

from core.uploads.languages import JAVA
from core.uploads.mend import plain_text

_PROJECT_FOLDERS = {"src", "test", "tests", "lib", *JAVA.build_folders}
_PACKAGE = re.compile(rb"^[ \t]*package[ \t]+([\w.]+)[ \t]*;", re.MULTILINE)


def is_one_project(files: Mapping[tuple[str, ...], bytes]) -> bool:
    """Whether these files lie in a project's own folders: `src`, or those of one package."""
    folders = {path[0] for path in files if len(path) > 1}
    if "src" in folders:
        return folders <= _PROJECT_FOLDERS
    return len(folders) == 1 and any(_spells_its_package(*each) for each in files.items())


def is_named_after_its_class(name: str, content: bytes) -> bool:
    """Whether a loose file has its own name, and not that of an author, as `ann.java` has."""
    stem = re.split(r"[ (.]", name)[0].encode()
    declaration = rb"\b(class|interface|enum)\s+%b\b" % re.escape(stem)
    return re.search(declaration, plain_text(content)) is not None


def _spells_its_package(path: tuple[str, ...], content: bytes) -> bool:
    package = _PACKAGE.search(plain_text(content))
    return package is not None and package[1] == ".".join(path[:-1]).encode()
