"""Tells from their paths whose scripts are whose."""

import re
from collections import defaultdict
from collections.abc import Mapping

from core.uploads.download_names import are_mapgrade_authors, lms_authors
from core.uploads.java.class_layout import (
    are_separate_programs,
    is_named_after_its_class,
    is_one_project,
)
from core.uploads.languages import PYTHON, SourceLanguage

PathParts = tuple[str, ...]
"""A path, cut at its slashes."""
ClassScripts = dict[str, dict[str, bytes]]
"""Each author's scripts by their paths."""

_SCRIPT = re.compile(
    r"(.*?)(?:(?:^|[\W_]+)(?:map|red|reduce|combine|m|r)|[\W_]*(?:mapper|reducer|combiner))"
    r"[\d\W_]*(?:\.py3?)?(?:\.txt)?",
    re.IGNORECASE,
)
_STAGE = re.compile(r"(stage|step|job|phase)[ _-]?\d", re.IGNORECASE)
_CLASS_SIZE = 3


def by_author(
    files: Mapping[PathParts, bytes],
    name: str,
    slug: str | None = None,
    language: SourceLanguage = PYTHON,
    is_one_of_several_archives: bool = False,
) -> ClassScripts:
    """Sorts a class's files by author.

    A zip counts as a folder. `name` is for scripts that lie in no author's folder. One of several
    archives is more likely an author's than a class's, so its loose programs stay together.
    """
    authors: ClassScripts = defaultdict(dict)
    while not _is_one_work(files, language) and (wrapper := _wrapper(files, slug)):
        # An assignment's own download has a folder for each problem, and the others do not count.
        strays: dict[PathParts, bytes] = {
            path: text for path, text in files.items() if len(path) == 1
        }
        _add(authors, strays, name, language, is_one_of_several_archives)
        files = {
            path[1:]: text for path, text in files.items() if len(path) > 1 and path[0] == wrapper
        }
        name = wrapper
        if wrapper == slug:
            slug = None
    if _is_one_work(files, language):
        authors[name] |= {"/".join(path): text for path, text in files.items()}
    elif _has_a_folder_per_problem(files):
        for (problem, author, *rest), text in files.items():
            authors[author]["/".join([problem, *rest])] = text
    else:
        _add(authors, files, name, language, is_one_of_several_archives)
    return dict(authors)


def separate_works(author: str, scripts: Mapping[str, bytes]) -> list[Mapping[str, bytes]]:
    """An author's scripts as one work, or as one for each problem of an assignment's download."""
    if not (are_mapgrade_authors([author]) and all("/" in path for path in scripts)):
        return [scripts]
    works: dict[str, dict[str, bytes]] = defaultdict(dict)
    for path, text in scripts.items():
        works[path.partition("/")[0]][path] = text
    return list(works.values())


def _is_one_work(files: Mapping[PathParts, bytes], language: SourceLanguage) -> bool:
    """Whether the folders are those of one project, and so name no authors."""
    return bool(language.compiled) and is_one_project(files)


def _has_a_folder_per_problem(files: Mapping[PathParts, bytes]) -> bool:
    """Whether this is an assignment's own download, in which no folder is known as the problem."""
    if not all(len(path) > 2 for path in files):
        return False
    students = {path[1] for path in files}
    return len(students) > 1 and are_mapgrade_authors(students)


def _wrapper(files: Mapping[PathParts, bytes], slug: str | None) -> str | None:
    """The folder that holds the class, if these are not the class itself."""
    folders = {path[0] for path in files if len(path) > 1}
    if slug in folders:
        return slug
    if len(folders) != 1:
        return None
    loose = sum(len(path) == 1 for path in files)
    within = {path[1] for path in files if len(path) > 2 and not _STAGE.fullmatch(path[1])}
    return folders.pop() if not loose or len(within) >= max(_CLASS_SIZE, loose) else None


def _add(
    authors: ClassScripts,
    files: Mapping[PathParts, bytes],
    name: str,
    language: SourceLanguage,
    keeps_programs_together: bool,
) -> None:
    """Adds each file to its author, who is told from the first parts of its path."""
    named = lms_authors({path[0] for path in files})
    downloads = _downloads_among(files)
    loose = {
        path[0]: text
        for path, text in files.items()
        if len(path) == 1 and any(each.is_source(path[0]) for each in language.compiled)
    }
    is_a_file_each = not keeps_programs_together and are_separate_programs(loose)
    for (first, *rest), text in files.items():
        if first in named:
            author = named[first]
            is_own_folder = author == first
        elif first in downloads:
            author = f"{first}, {downloads[first][rest[0]]}"
            is_own_folder = True
        elif rest:
            author = name if _STAGE.fullmatch(first) else first
            is_own_folder = author == first
        elif first in loose:
            author = first if is_a_file_each or not is_named_after_its_class(first, text) else name
            is_own_folder = False
        else:
            author = _author_of_loose_file(first, name)
            is_own_folder = False
        own_path = rest if rest and is_own_folder else [first, *rest]
        authors[author]["/".join(own_path)] = text


def _author_of_loose_file(file_name: str, default: str) -> str:
    """`ann` for `ann_mapper.py`, and `default` for a plain `mapper.py`."""
    script = _SCRIPT.fullmatch(file_name)
    if script is None:
        return file_name
    return script[1] or default


def _downloads_among(files: Mapping[PathParts, bytes]) -> dict[str, dict[str, str]]:
    """The folders that each hold a download, as of one section, with the author of each entry."""
    entries = defaultdict(set)
    for first, *rest in files:
        if rest:
            entries[first].add(rest[0])
    downloads = {}
    for folder, names in entries.items():
        authors = lms_authors(names)
        if len(authors) == len(names) and len(set(authors.values())) >= _CLASS_SIZE:
            downloads[folder] = authors
    return downloads
