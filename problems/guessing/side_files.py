"""Tells side files from inputs. Students can download a side file, so it matters."""

import re
from collections import Counter

from problems.guessing import words
from problems.guessing.data_names import Data
from problems.guessing.words import has, word_set

_SIDE_WORDS = word_set("stop stopwords stoplist lookup dictionary lexicon delimiters")
_COMMENT = re.compile(r"^[ \t]*(#|//).*", re.MULTILINE)
_SHIPPED = re.compile(r"(?:-files?[ =]|CacheFile\(.{0,20}?\"|addFile\(|SparkFiles\.get\()(\S+)")
_OPENED = re.compile(r"""(?:open\(|FileReader\(|fromFile\(|^[A-Z_]+ *=) *['"]([^'"\n]+)""", re.M)


class SideFileSigns:
    """The names of the files that some code sends with its job, and of those that it opens."""

    def __init__(self, code: str) -> None:
        live = _COMMENT.sub("", code)
        self._shipped = set(re.findall(r"[\w.-]+", " ".join(_SHIPPED.findall(live))))
        self._opened = {path.removeprefix("./") for path in _OPENED.findall(live)}

    def part(self, data: list[Data]) -> tuple[list[Data], list[Data]]:
        """Gives the side files, and the rest."""
        sizes = Counter(each.name for each in data if has(each.path, words.VISIBLE | words.SIZES))
        sides: list[Data] = []
        others: list[Data] = []
        for each in data:
            # Beside `ratings_sample.csv`, `ratings.csv` is the graded data, whoever opens it.
            is_opened = each.file_name in self._opened and not sizes[each.name]
            may_be = each.files == (each.path,) and not has(
                each.file_name, words.INPUT | words.OUTPUT
            )
            is_side_file = may_be and (is_opened or self._is_plainly_one(each))
            (sides if is_side_file else others).append(each)
        return sides, others

    def is_doubtful(self, side_file: Data) -> bool:
        """Whether students might not be meant to have it."""
        return side_file.is_secret or not self._is_plainly_one(side_file)

    def _is_plainly_one(self, data: Data) -> bool:
        return has(data.file_name, _SIDE_WORDS) or data.file_name in self._shipped
