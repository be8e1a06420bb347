"""Finds the program in an upload whose author chose the language. It is in exactly one."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from core.uploads.errors import UploadError
from core.uploads.java import project
from core.uploads.java.main_choice import (
    MAIN_CHOICE,
    chosen_main,
    chosen_script,
    script_choice_file,
)
from core.uploads.languages import PYTHON_PROGRAM, SourceLanguage
from core.uploads.mains import Likelihood, Main, labels_of, meant_by, no_such_main
from core.uploads.notebooks.written_files import written_beside
from core.uploads.program import FoundProgram
from core.uploads.python_project import MainScript, PythonProject, script_stem

_Rated = Mapping[Main, Likelihood]


def find_in_any_language(
    files: Mapping[str, bytes],
    languages: Sequence[SourceLanguage],
    preferred: str | None = None,
    answer: str | None = None,
    reserved: Collection[str] = (),
) -> FoundProgram:
    """Finds what to grade among sources and build files, by their paths.

    `preferred` is the name that the problem gives to the main, and `answer` a person's choice.
    """
    present = [each for each in languages if any(map(each.is_source, files))]
    if not present:
        raise UploadError("There is no program here.")
    compiled = [each for each in present if each is not PYTHON_PROGRAM]
    python = PythonProject(files if PYTHON_PROGRAM in present else {})
    rated = python.rated_mains()
    for language in compiled:
        rated |= project.rated_mains(files, language)
    if compiled and Likelihood.LIKELY not in rated.values():  # the compiler says what is wrong
        return project.find_program(files, language=compiled[0])
    candidates = _candidates(files, rated, preferred, answer)
    if len(candidates) > 1:
        return FoundProgram(unclear_mains=labels_of(candidates))
    (main,) = candidates
    if isinstance(main, MainScript):
        return _with_choice(python.program_of(main, reserved), files, preferred)
    language = next(each for each in compiled if each.is_source(main.path))
    return project.find_program(files, answer=main.name_and_path, language=language)


def _candidates(
    files: Mapping[str, bytes], rated: _Rated, preferred: str | None, answer: str | None
) -> list[Main]:
    """Lists the mains that could be meant: by the problem's name, a choice, and their looks."""
    mains = (_named_like(preferred, rated) if preferred else None) or list(rated)
    if answer:
        if meant := meant_by(answer, mains):
            return _likeliest(meant, rated)
        raise no_such_main(answer, _likeliest(mains, rated), "program")
    recorded = chosen_script(files) or chosen_main(files)
    return _likeliest([main for main in mains if main.name == recorded] or mains, rated)


def _likeliest(mains: Sequence[Main], rated: _Rated) -> list[Main]:
    best = max(rated[main] for main in mains)
    return [main for main in mains if rated[main] == best]


def _named_like(name: str, rated: _Rated) -> list[Main]:
    """Lists the mains that fit a name best. `TopTen` fits `top_ten.py`, and `asha_topten.py`."""
    wanted = _letters(script_stem(name).rpartition(".")[2])
    within = re.compile(rf"{re.escape(wanted)}(?!\d)")
    same = [main for main in rated if _letters(main.short_name) == wanted]
    # A name with a package or an ending tells apart those that are otherwise alike.
    in_full = [main for main in same if "." in name and main.is_called(name)]
    likely = (main for main in rated if rated[main] is Likelihood.LIKELY)
    return in_full or same or [main for main in likely if within.search(_letters(main.short_name))]


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


def _with_choice(
    program: FoundProgram, files: Mapping[str, bytes], preferred: str | None
) -> FoundProgram:
    """Records which script is run, if the graded files would leave that in doubt."""
    assert program.main is not None
    graded = {name: files[path] for name, path in program.names.items()}
    graded |= written_beside(graded)  # as the portal finds them when `mapgrade submit` sends these
    found_again = _candidates(graded, PythonProject(graded).rated_mains(), preferred, None)
    if [main.name for main in found_again] == [program.main]:
        return program
    return replace(program, added_files={MAIN_CHOICE: script_choice_file(program.main)})
