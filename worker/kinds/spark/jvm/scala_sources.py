"""Finds a Scala submission's main object, and the files to compile with it."""

from collections.abc import Iterator, Mapping

from core.results.report import Finding
from core.text.display import one_row
from core.uploads.java.decoding import java_text
from core.uploads.scala.source_search import ScalaSearch
from worker.kinds.compiled.sources import Sources

_TAKES_STRINGS = b"([Ljava/lang/String;)"
"""How a class file starts the type of a method that takes the arguments."""


class ScalaSources(Sources):
    """The `.scala` files of a submission."""

    ending = ".scala"
    search_type = ScalaSearch
    main_owner = "object"
    main_declaration = "def main(args: Array[String]): Unit"

    def to_compile(self, main_file: str) -> dict[str, str]:
        """Gives the text of each file, but for those whose every class has a better copy."""
        homes = dict.fromkeys([main_file, *self.homes(main_file).values()])
        return {path: java_text(self.files[path]) for path in homes}

    def unstartable(self, main_class: str, classes: Mapping[str, bytes]) -> Iterator[Finding]:
        """Says so if what has been compiled has no `main` that `spark-submit` could call."""
        name = one_row(main_class.rpartition(".")[2])
        if f"{main_class}$" not in classes:
            message = (
                f"`{name}` is not an object at the top of its file, so Spark cannot start it. "
                f"Declare it as `object {name}`, and not as a class."
            )
        elif _TAKES_STRINGS not in classes.get(main_class, b""):
            message = (
                f"The `main` of `{name}` does not take the arguments, so Spark cannot start it. "
                f"Declare it as `{self.main_declaration}`."
            )
        else:
            return
        yield Finding(code="no-main", file=self.file_of_main(main_class), message=message)
