"""The Java programs of tests/corpus/java/faulty.

`python -m tests.support.faulty_java [SET ...]` prints each program's hint, and each set's score.
"""

import sys

from tests.support.faulty_programs import CORPORA, Corpus

CORPUS = Corpus(CORPORA / "java/faulty")
FOLDER = CORPUS.folder

if __name__ == "__main__":
    CORPUS.print_scores(sys.argv[1:])
