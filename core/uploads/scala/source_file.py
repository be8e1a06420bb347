"""One uploaded Scala file."""

from core.uploads.java.source_file import SourceFile
from core.uploads.scala.source_search import ScalaSearch


class ScalaFile(SourceFile):
    """A file that may be part of a Scala program. Its name need not be that of any class."""

    ending = ".scala"
    search_type = ScalaSearch

    @property
    def describes_the_build(self) -> bool:
        """Whether it is code for sbt itself, which lies in a folder `project`."""
        return self.parts[-2:-1] == ["project"] and "sbt._" in self.search.names
