"""Tells the language and the main of a whole program, from the files that were kept of it."""

from collections.abc import Collection, Mapping

from core.uploads.errors import UploadError
from core.uploads.java.main_choice import MAIN_CHOICE, chosen_main
from core.uploads.languages import JAVA, PYTHON, SCALA, SourceLanguage, any_of
from core.uploads.rules import UploadRules
from core.uploads.varying import PIPELINE_FILE

NO_CODE = (MAIN_CHOICE, PIPELINE_FILE)
"""The files of a submission that only say what is to be run."""


def language_of_submission(files: Collection[str]) -> SourceLanguage:
    """Gives the one language of a submission. One without any source counts as Python."""
    return next((each for each in (SCALA, JAVA) if any(map(each.is_source, files))), PYTHON)


def main_script(files: Mapping[str, bytes], preferred: str | None) -> str | None:
    """Names the script or notebook to run, unless there is none or it is in doubt."""
    rules = UploadRules(language=any_of([PYTHON.name]), main=preferred)
    try:
        program = rules.find_program(files)
    except UploadError:
        return None
    return program.names[program.main] if program.main else None


def main_class(files: Mapping[str, bytes], preferred: str | None) -> str | None:
    """Names the Scala object or Java class to run, unless the text leaves that in doubt."""
    rules = UploadRules(language=any_of([SCALA.name, JAVA.name]), main=preferred)
    try:
        return rules.find_program(files).main or chosen_main(files)
    except UploadError:
        return chosen_main(files)
