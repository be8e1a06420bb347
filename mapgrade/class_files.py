"""Reads a class's work from a folder or an archive, and tells which language it is in."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from core.jobs.limits import MB
from core.text.display import one_row
from core.uploads.budget import Budget
from core.uploads.class_layout import ClassScripts, by_author
from core.uploads.classes import ClassReader, is_work
from core.uploads.errors import OverBudgetError
from core.uploads.languages import LANGUAGES, PYTHON, SourceLanguage, any_of, language_of
from core.uploads.members import is_clutter
from core.uploads.unpack import MAX_NAME
from mapgrade.script_files import files_under

# Far above the portal's limits, since each author's archive in a folder may hold their data too.
MAX_LISTED = 5_000_000
MAX_UNPACKED = 100_000 * MB

_ANY = any_of(LANGUAGES)
_SPARK = re.compile(rb"pyspark|apache\.spark|spark\.read|sc\.textFile")


@dataclass(frozen=True)
class ClassFiles:
    """What a folder or an archive holds in one language, or in all that Spark takes."""

    language: SourceLanguage
    works: ClassScripts
    left_out: list[str]
    """The reason for whatever was skipped."""
    refusal: OverBudgetError | None
    """Set if there was too much to read it all."""


def read_class_files(place: Path, language: SourceLanguage | None = None) -> ClassFiles:
    """Reads each author's sources, in a language that is given or else told from the files."""
    files = list(files_under(place)) if place.is_dir() else [(place.name, place)]
    found = _read(place, files, language) if language else _read_any(place, files)
    if found.refusal:
        raise found.refusal
    return found


def _read_any(place: Path, files: list[tuple[str, Path]]) -> ClassFiles:
    """Reads a class of Spark programs in every language, and any other in that of most authors.

    So a few scripts that plot results do not make a class of Java programs a Python one.
    """
    of_all = (each for each in LANGUAGES.values() if all(each.is_source(n) for n, _ in files))
    first = _read(place, files, next(of_all, _ANY))
    on_spark = [any(map(_SPARK.search, work.values())) for work in first.works.values()]
    if 2 * sum(on_spark) > len(on_spark):
        return replace(first, language=_ANY)
    if first.language is not _ANY:
        return first
    present = {language_of(path) for work in first.works.values() for path in work}
    possible = [each for each in LANGUAGES.values() if each in present or first.refusal]
    readings = [_read(place, files, each) for each in possible or [PYTHON]]
    return max(readings, key=lambda each: (len(each.works), _size(each.works)))


def _size(works: ClassScripts) -> int:
    return sum(len(text) for work in works.values() for text in work.values())


def _read(place: Path, files: list[tuple[str, Path]], language: SourceLanguage) -> ClassFiles:
    reader = ClassReader(Budget(MAX_LISTED, MAX_UNPACKED), language)
    refusal = None
    for name, path in files:
        if path != place and not is_work(name, language):
            continue
        try:
            with path.open("rb") as file:
                reader.add(name, file)
        except OSError as error:
            reader.left_out.append(one_row(f"{name} cannot be read: {error.strerror}."))
        except OverBudgetError as error:
            refusal = error
            break
    works = by_author(reader.files, one_row(place.resolve().name), language=language)
    holding = {path[0] for path in reader.files}
    folders = [each for each in place.glob("*/") if not is_clutter(each.name)]
    empty = sorted({one_row(each.name)[:MAX_NAME] for each in folders} - holding)
    left_out = reader.left_out + [f"{name} holds no {language.full_noun}." for name in empty]
    return ClassFiles(language, dict(sorted(works.items())), left_out, refusal)
