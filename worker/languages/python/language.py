"""Python, as a language that kinds of job share."""

from worker.languages.language import Language
from worker.languages.python import crash_hints, failures, rounding
from worker.languages.python.checks.scripts import check_scripts
from worker.languages.python.similarity.features import features_of


class Python(Language):
    """Python's checks, crash messages, rounding and form for similarity."""

    lexer = "python"
    line_comment = "#"
    similarity_form = staticmethod(features_of)
    check = staticmethod(check_scripts)
    describe_failure = staticmethod(failures.describe_failure)
    crash_hint = staticmethod(crash_hints.crash_hint)
    with_rounding_nudged = staticmethod(rounding.with_rounding_nudged)


PYTHON = Python()
