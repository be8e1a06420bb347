"""The Spark programs of tests/corpus/spark/faulty.

`python -m tests.support.faulty_spark [SET ...]` prints each program's hint, and each set's score.
"""

import sys
from contextlib import contextmanager
from unittest.mock import patch

from problems.loader import load_folder
from sandbox.jvm.pool import Pool
from tests.support.faulty_programs import CORPORA, Corpus
from tests.support.problems import write_files

CORPUS = Corpus(CORPORA / "spark/faulty")
FOLDER = CORPUS.folder


@contextmanager
def one_jail():
    """Lets a jail serve every program, since starting one costs more than diagnosing any."""
    borrowed = Pool.borrowed

    def for_anybody(pool, sandbox, spec, owner, **options):
        return borrowed(pool, sandbox, spec, CORPUS, **options)

    with patch.object(Pool, "borrowed", for_anybody):
        yield


def problem_like(name, folder, files=None, *replacements):
    """A problem of the corpus with other files, and with pieces of its manifest replaced."""
    own = {path.name: path.read_text() for path in (FOLDER / name).iterdir()}
    for old, new in replacements:
        assert old in own["problem.toml"]
        own["problem.toml"] = own["problem.toml"].replace(old, new)
    return load_folder(write_files(folder, own | (files or {})))


if __name__ == "__main__":
    with one_jail():
        CORPUS.print_scores(sys.argv[1:])
