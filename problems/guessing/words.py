"""The words by which instructors name their files and folders."""

import re
import unicodedata

_WORD = re.compile(r"[^\W\d_]+|[0-9]{1,9}")
_ACCENT = re.compile("[\u0300-\u036f]")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


def words_in(name: str) -> list[str]:
    """Gives `sample`, `input`, `1` and `txt` for `SampleInput_01.TXT`."""
    without_accents = _ACCENT.sub("", unicodedata.normalize("NFKD", name))
    found = _WORD.findall(_HUMP.sub(" ", without_accents).lower())
    return [str(int(word)) if word.isdecimal() else word for word in found]


def has(name: str, words: frozenset[str]) -> bool:
    """Whether a name or a path has any of these words."""
    return not words.isdisjoint(words_in(name))


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


INPUT = word_set("in input inputs data dataset datasets entrada datos eingabe daten entree donnees")
OUTPUT = word_set(
    "out output outputs expected exp ans answer answers result results gold golden correct truth "
    "salida saida respuestas ausgabe sortie"
)
VISIBLE = word_set(
    "sample samples example examples public visible ejemplo exemplo beispiel exemple"
)
HIDDEN = word_set(
    "hidden secret private grading grader autograder staff instructor instructors ta tas teacher "
    "holdout exam confidential internal not dont unreleased nonpublic"
)
SIZES = word_set("tiny toy mini small short medium big large huge long full final demo")
GRADED = word_set(
    "full final large big huge complete graded marking eval evaluation unseen withheld restricted"
)
"""With one of these, even a file among the samples may be the data that gives the marks."""
TESTS = word_set("test tests testcase testcases case cases")
SOLUTION = word_set(
    "solution solutions soln solns sol sols solved reference ref model key solucion soluciones "
    "solucao gabarito losung losungen loesung musterlosung corrige"
)
STARTER = word_set(
    "starter starters skeleton template templates stub stubs scaffold boilerplate handout student"
)
OUTDATED = word_set("old backup backups obsolete")
SUBMISSIONS = word_set("submissions students handins")
FORMATS = word_set("txt text csv tsv json jsonl dat log xml gz bz parquet")
SECRET = HIDDEN | SOLUTION | SUBMISSIONS
"""Whatever lies under such a name is never guessed to be for students."""
