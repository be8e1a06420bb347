"""Reads a class's work from a folder or an archive, and tells which language it is in."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from core.jobs.limits import MB
from core.text.display import one_row
from core.uploads.budget import Budget
from core.uploads.class_layout import ClassScripts, by_author
from core.uploads.classes import ClassReader, is_work
from core.uploads.errors import OverBudgetError
from core.uploads.languages import LANGUAGES, SourceLanguage
from core.uploads.members import is_clutter
from core.uploads.unpack import MAX_NAME
from mapgrade.script_files import files_under

# Far above the portal's limits, since each author's archive in a folder may hold their data too.
MAX_LISTED = 5_000_000
MAX_UNPACKED = 100_000 * MB


@dataclass(frozen=True)
class ClassFiles:
    """What a folder or an archive holds in one language."""

    language: SourceLanguage
    works: ClassScripts
    left_out: list[str]
    """The reason for whatever was skipped."""
    refusal: OverBudgetError | None
    """Set if there was too much to read it all."""


def read_class_files(
    place: Path, languages: Iterable[SourceLanguage] = LANGUAGES.values()
) -> ClassFiles:
    """Reads each author's sources, in whichever of the languages most authors wrote.

    So a few scripts that plot results do not make a class of Java programs a Python one.
    """
    files = list(files_under(place)) if place.is_dir() else [(place.name, place)]
    readings = [_read(place, files, language) for language in _possible(languages, files)]
    found = max(readings, key=lambda each: (len(each.works), _size(each.works)))
    if found.refusal:
        raise found.refusal
    return found


def _possible(
    languages: Iterable[SourceLanguage], files: list[tuple[str, Path]]
) -> list[SourceLanguage]:
    """Narrows the languages to one if every file is its source, so that the class is read once."""
    languages = list(languages)
    for language in languages:
        if all(language.is_source(name) for name, _ in files):
            return [language]
    return languages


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
