"""Finds the program in a Java or Scala project: its main class, and the files that it needs."""

from collections.abc import Mapping, Sequence

from core.uploads.errors import UploadError
from core.uploads.java import mains
from core.uploads.java.build_files import mains_named_in
from core.uploads.java.main_choice import MAIN_CHOICE, choice_file, chosen_main
from core.uploads.java.reach import ClassIndex
from core.uploads.java.source_file import SourceFile
from core.uploads.languages import JAVA, SCALA, SourceLanguage
from core.uploads.mains import Likelihood, Main, labels_of, meant_by, no_such_main
from core.uploads.program import FoundProgram
from core.uploads.scala.source_file import ScalaFile
from core.uploads.trees import tree_names

MAX_MAINS = 200


def find_program(
    files: Mapping[str, bytes],
    required: str | None = None,
    answer: str | None = None,
    language: SourceLanguage = JAVA,
) -> FoundProgram:
    """Finds what to grade among sources and build files, by their paths.

    `required` is the main class that the problem asks for, and `answer` a person's choice.
    """
    sources = _sources_among(files, language)
    if not sources:
        setup = "module-info.java" if language is JAVA else "sbt's own code"
        raise UploadError(f"{setup} holds no class. Send the other {language.ending} files too.")
    index = ClassIndex(sources)
    every_main = mains.main_classes(sources, required)
    if not every_main:  # the compiler says best what is wrong
        return FoundProgram(_graded_names(_own(sources)))
    _refuse_too_many(every_main)
    # Two copies of a main class are one program only if what they use is alike too.
    merges_copies = not index.has_differing_copies
    likely = mains.likely_mains(every_main, merges_copies)
    if answer:
        candidates = mains.likely_mains(meant_by(answer, every_main), merges_copies)
    else:
        candidates = _candidates(files, every_main, merges_copies)
    if not candidates:
        raise no_such_main(answer or "", likely, "main class")
    if len(candidates) > 1:
        return FoundProgram(unclear_mains=labels_of(candidates))
    (main,) = candidates
    is_a_choice = len(every_main) > 1 or MAIN_CHOICE in files
    added_files = {MAIN_CHOICE: choice_file(main.name)} if is_a_choice else {}
    return FoundProgram(_graded_names(index.used_by(main.file)), added_files, main=main.name)


def rated_mains(files: Mapping[str, bytes], language: SourceLanguage) -> dict[Main, Likelihood]:
    """Lists every class with a `main`, and how likely it is to be the one that is meant."""
    sources = _sources_among(files, language)
    every_main = mains.main_classes(sources, None)
    _refuse_too_many(every_main)
    merges_copies = not ClassIndex(sources).has_differing_copies
    rated: dict[Main, Likelihood] = dict.fromkeys(every_main, Likelihood.UNLIKELY)
    rated.update(dict.fromkeys(mains.likely_mains(every_main, merges_copies), Likelihood.POSSIBLE))
    rated.update(dict.fromkeys(_candidates(files, every_main, merges_copies), Likelihood.LIKELY))
    return rated


def own_sources(files: Mapping[str, bytes], language: SourceLanguage = JAVA) -> dict[str, bytes]:
    """Gives one author's sources by path, without tests, a build's files and second copies."""
    return {file.path: files[file.path] for file in _own(_sources_among(files, language))}


def _sources_among(files: Mapping[str, bytes], language: SourceLanguage) -> list[SourceFile]:
    read = ScalaFile if language is SCALA else SourceFile
    sources = [read(path, files[path]) for path in sorted(files) if language.is_source(path)]
    return [file for file in sources if not file.describes_the_build]


def _refuse_too_many(every_main: Sequence[Main]) -> None:
    if len(every_main) > MAX_MAINS:
        raise UploadError(
            f"More than {MAX_MAINS} classes here have a main. Send only this problem's program."
        )


def _own(sources: Sequence[SourceFile]) -> list[SourceFile]:
    own = [file for file in sources if file.is_the_authors_own] or sources
    by_text: dict[str, SourceFile] = {}
    for file in sorted(own, key=lambda file: len(file.path)):
        by_text.setdefault(file.text, file)
    return list(by_text.values())


def _candidates(
    files: Mapping[str, bytes], every_main: Sequence[mains.MainClass], merges_copies: bool
) -> list[mains.MainClass]:
    """Lists the classes that could be meant, going by what the upload's own files name."""
    likely = mains.likely_mains(every_main, merges_copies)
    names = _named_in_build_files(files)
    # A recorded choice holds even for a class that looks like a test or a build's copy.
    chosen = mains.named_among(every_main, [chosen_main(files) or ""])
    own = [main for main in likely if main.file.is_the_authors_own] or likely
    named = [*mains.likely_mains(chosen, merges_copies), *mains.named_among(own, names)]
    if named:
        return list(dict.fromkeys(named))
    # A pom that names such a class may be out of date, so somebody has to choose.
    doubtful = mains.likely_mains(mains.named_among(every_main, names), merges_copies)
    return list(dict.fromkeys(likely + doubtful))


def _named_in_build_files(files: Mapping[str, bytes]) -> set[str]:
    build_files = [path for path in files if SCALA.is_build_file(path)]
    return {name for path in build_files for name in mains_named_in(path, files[path])}


def _graded_names(sources: Sequence[SourceFile]) -> dict[str, str]:
    """Gives each file's path by its name. Of two that need one name, the second gets a folder."""
    paths: dict[str, str] = {}
    for number, file in enumerate(sources, 1):
        place = file.graded_path
        if place in paths:
            folder, slash, name = place.rpartition("/")
            place = f"{folder}{slash}file {number}/{name}"
        paths[place] = file.path
    return {name: paths[place] for name, place in tree_names(paths).items()}
