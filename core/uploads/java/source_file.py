"""One uploaded Java file: what it declares, and what its path says about it."""

import re

from core.uploads.java.decoding import java_text
from core.uploads.java.source_search import SourceSearch
from core.uploads.languages import JAVA
from core.uploads.trees import plain_parts

# What browsers, editors and course sites make of `.java`: `A (1).java`, `A-2.java`, `A.java.txt`.
_ENDING = re.compile(r"( ?\(\d+\)|-\d+)?(\.(java|scala)( ?\(\d+\))?)+(\.txt)?$", re.IGNORECASE)
_PLAIN_NAME = re.compile(r"[\w$][\w$-]{0,49}")
# The folders that keep two files of one name apart, in an upload and in what is graded of it.
_SECOND_FILE = re.compile(r"^upload \d+/|(?<![^/])file \d+/(?=[^/]+$)")


class SourceFile:
    """A file that may be part of the program."""

    ending = ".java"
    search_type = SourceSearch

    def __init__(self, path: str, content: bytes) -> None:
        self.path = path
        self.text = java_text(content)
        """Equal for two copies that differ only in how they were saved."""
        self.search = self.search_type(content)
        # Two different files that were sent under one name lie side by side, as far as is known.
        self.parts = plain_parts(_SECOND_FILE.sub("", path))
        self.stem = _ENDING.sub("", self.parts[-1].strip())

    @property
    def is_the_authors_own(self) -> bool:
        """Whether it is neither a test, nor something that a build has copied or generated."""
        return not self.is_test and JAVA.build_folder_of(self._source_root()) is None

    @property
    def is_test(self) -> bool:
        return self.search.is_test or "/src/test/" in f"/{self._source_root()}"

    @property
    def describes_the_build(self) -> bool:
        """Whether this is the file that Eclipse adds, with which javac would not see Hadoop."""
        return self.stem == "module-info"

    @property
    def graded_path(self) -> str:
        """Its path, with the name that javac wants: that of its public class."""
        types = self.search.types
        stem = self.search.public_type
        if stem is None and _PLAIN_NAME.fullmatch(self.stem):
            stem = self.stem
        stem = stem or (types[0] if types else "Source")
        return "/".join([*self.parts[:-1], stem + self.ending])

    def is_named_after(self, class_name: str) -> bool:
        """Whether this is that class's own file, as it was sent or as it will be renamed."""
        return class_name == (self.search.public_type or self.stem)

    def _source_root(self) -> str:
        """Gives the folders above those that spell its package, with a slash after each."""
        folders = self.parts[:-1]
        package = self.search.package.split(".")
        if folders[-len(package) :] == package:
            folders = folders[: -len(package)]
        return "".join(f"{folder}/" for folder in folders)
