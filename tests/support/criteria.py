"""A small problem with criteria: one stage prints each word, and the next counts them."""

from problems.loader import load_folder
from tests.support.problems import COPY, filed, script, write_files

SAMPLE_WORDS = "fig pear fig\nplum fig\npear kiwi\nfig lime\n"
HIDDEN_WORD = "onlyinhiddendata"

STAGES = """
[[stage]]
name = "words"
mapper = "words.py"

[[stage]]
name = "count"
mapper = "keys.py"
reducer = "count.py"
reducers = 2
"""
DATASETS = """
[[dataset]]
name = "sample"
visible = true
points = 4
input = "sample.txt"

[[dataset]]
name = "hidden"
points = 6
input = "hidden.txt"
"""
WORDS = '[[criterion]]\nname = "words"\nstage = "words"\npoints = 1\n'
SEEN = '[[criterion]]\nname = "seen"\ncounters = ["Fruit,Seen"]\n'
PLACING = '[[criterion]]\nname = "placing"\npart_files = true\n'

COUNTING = 'print("reporter:counter:Fruit,Seen,1", file=sys.stderr)'


def words_mapper(each_word=COUNTING, printed="word"):
    """The first stage's mapper, which does `each_word` before it prints."""
    return script(f"""
        import sys
        for word in sys.stdin.read().split():
            {each_word}
            print({printed})
    """)


RIGHT = {
    "words.py": words_mapper(),
    "keys.py": script(COPY),
    "count.py": script("""
        import collections, sys
        words = (line.split()[-1] for line in sys.stdin)
        for word, count in collections.Counter(words).items():
            print(word, count, sep="\\t")
    """),
}
UNCOUNTED = RIGHT | {"words.py": words_mapper("pass")}
ONE_KEY = RIGHT | {
    "keys.py": script("import sys\nfor line in sys.stdin: print(0, line.split()[0], sep='\\t')")
}
LAST_STAGE_CRASHES = RIGHT | {"count.py": script("1 / 0")}


def fruit_files(criteria, settings="", stages=STAGES, datasets=DATASETS, reference=RIGHT):
    """The problem's files, by path."""
    return {
        "problem.toml": f'title = "Fruit"\n{settings}\n{stages}\n{criteria}\n{datasets}'.encode(),
        "sample.txt": SAMPLE_WORDS.encode(),
        "hidden.txt": f"{HIDDEN_WORD} lime\nlime fig date\n".encode(),
        **filed("accepted/reference", reference),
    }


def fruit_problem(folder, criteria, files=None, **more):
    return load_folder(write_files(folder, fruit_files(criteria, **more) | (files or {})))


def earned(report):
    """The names whose points a report earns."""
    return [name for dataset in report.datasets for name in dataset.passed]
