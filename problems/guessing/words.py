"""The words by which instructors name their files and folders."""

import re

_WORD = re.compile(r"[^\W\d_]+|[0-9]{1,9}")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


def words_in(name: str) -> list[str]:
    """Gives `sample`, `input`, `1` and `txt` for `SampleInput_01.TXT`."""
    found = _WORD.findall(_HUMP.sub(" ", name).lower())
    return [str(int(word)) if word.isdecimal() else word for word in found]


def has(name: str, words: frozenset[str]) -> bool:
    """Whether a name or a path has any of these words."""
    return not words.isdisjoint(words_in(name))


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


INPUT = word_set("in input inputs data dataset datasets")
OUTPUT = word_set(
    "out output outputs expected exp ans answer answers result results gold golden correct truth"
)
VISIBLE = word_set("sample samples example examples public visible")
HIDDEN = word_set(
    "hidden secret private grading grader autograder staff instructor instructors ta tas teacher "
    "holdout exam confidential internal not dont unreleased nonpublic"
)
SIZES = word_set("tiny toy mini small short medium big large huge long full final demo")
TESTS = word_set("test tests testcase testcases case cases")
SOLUTION = word_set("solution solutions soln solns sol sols solved reference ref model key")
STARTER = word_set(
    "starter starters skeleton template templates stub stubs scaffold boilerplate handout student"
)
SUBMISSIONS = word_set("submissions students handins")
FORMATS = word_set("txt text csv tsv json jsonl dat log xml gz bz parquet")
SECRET = HIDDEN | SOLUTION | SUBMISSIONS
"""Whatever lies under such a name is never guessed to be for students."""
