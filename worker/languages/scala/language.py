"""Scala, as a language that kinds of job share."""

from worker.languages.java import failures
from worker.languages.language import Language
from worker.languages.scala.checks import check_sources
from worker.languages.scala.similarity.features import features_of


class Scala(Language):
    """Scala's checks, crash messages and form for similarity."""

    lexer = "scala"
    line_comment = "//"
    similarity_form = staticmethod(features_of)
    check = staticmethod(check_sources)
    describe_failure = staticmethod(failures.describe_failure)


SCALA = Scala()
