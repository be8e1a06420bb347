"""Each script really crashes in a jail, and the hint is drawn from the failure that it gives."""

import pytest

from core.results.report import Verdict
from tests.support.problems import copy_problem, copy_scripts, diagnosed
from worker.grading.data_files import DataFile
from worker.grading.execution import Execution
from worker.kinds.streaming.diagnosis.own_paths import own_path_hint
from worker.kinds.table import runner_for
from worker.languages.python.crash_hints import crash_hint

BY_NAME = 'open("skip.txt")'
PATHS = {
    'open("/Users/ann/lab/skip.txt")': BY_NAME,
    r'open(r"C:\Users\Ann Lee\skip.txt")': BY_NAME,
    'import pathlib; pathlib.Path("../data/Skip.TXT").read_text()': BY_NAME,
    'open("in.txt")': "`in.txt` is the input",
    'open("/home/ann/lab/words.csv")': "holds `skip.txt`",
    'import os; os.chdir("/content/drive")': "your own computer",
    "import sys; open(sys.argv[1])": "no arguments",
}
PYTHON_2 = {
    "xrange(3)": "use `range`",
    "raw_input()": "use `input`",
    "isinstance('', unicode)": "use `str`",
    "long('1')": "use `int`",
    "{}.iteritems()": "use `items`",
    "{}.has_key(1)": "`key in mapping`",
    "from itertools import izip": "`zip`",
    "import sys; sys.maxint": "`sys.maxsize`",
    "import sys; reload(sys)": "Take out `reload(sys)`",
    "import sys\nprint >> sys.stderr, 'x'": "file=sys.stderr",
    "print('%s') % 1": "inside its brackets",
    "'x'.decode('utf-8')": "take out `decode`",
    "'a,b'.encode('utf-8').split(',')": "take out `encode`",
    "range(4 / 2)": "write `//`",
    "import sys; sys.stdin.next()": "`next(lines)`",
    "{}.keys().sort()": "`list(...)`",
    "map(int, '1')[0]": "`list(...)`",
    "sorted([], cmp=max)": "`key`",
    "import string; string.maketrans('', '')": "methods of `str`",
    "'x'.translate(None, '.')": "str.maketrans",
}
RECURSION = [
    "def down(n): return down(n + 1)\ndown(0)",
    "import sys; sys.setrecursionlimit(10**7)\ndef down(n): return down(n + 1)\ndown(0)",
]
OTHER_CAUSES = [
    "print(lat, long) if (lat := 1) else 0",
    "for line in file: pass",
    "reduce([])\ndef reduce(rows): pass",
    "int('x')",
    "import os; os.remove('skip.txt'); open('skip.txt')",
    "import os, signal; os.kill(os.getpid(), signal.SIGSEGV)",
    "raise ValueError('RecursionError')",
    "int(\"name 'xrange' is not defined, and has no attribute 'has_key'\")",
]


@pytest.fixture(scope="module")
def problem(tmp_path_factory):
    settings = 'side_files = ["skip.txt"]\n[limits]\nmemory_mb = 32'
    return copy_problem(tmp_path_factory.mktemp("problem"), settings, files={"skip.txt": "kiwi"})


@pytest.fixture
def hint_for(problem, local, tmp_path):
    """Runs a mapper that crashes, and asks the language and then the kind for a hint."""

    def run(code):
        inputs = {"input": DataFile(problem.files["in.txt"], "in.txt")}
        runner = runner_for(problem.manifest, local)
        built = runner.build(problem, copy_scripts(code))
        execution = Execution(problem, built, problem.manifest.dataset[0], inputs)
        failure = runner.run(execution, tmp_path).result.failure
        source = built.files[failure.script]
        return crash_hint(failure, source) or own_path_hint(execution, failure)

    return run


@pytest.mark.parametrize("code", PATHS)
def test_a_path_that_is_not_there(code, hint_for):
    hint = hint_for(code)
    assert (hint.code, hint.severity, hint.file, hint.line) == ("own-path", "hint", "mapper.py", 2)
    assert PATHS[code] in hint.message


@pytest.mark.parametrize("code", PYTHON_2)
def test_python_2(code, hint_for):
    message = hint_for(code).message
    assert message.startswith("This is Python 2, and the script was run as Python 3. ")
    assert PYTHON_2[code] in message


@pytest.mark.parametrize("code", RECURSION)
def test_deep_recursion(code, hint_for):
    hint = hint_for(code)
    assert (hint.code, hint.line) == ("deep-recursion", code.count("\n") + 1)


@pytest.mark.parametrize("code", OTHER_CAUSES)
def test_another_cause_gets_none_of_these_hints(code, hint_for):
    assert hint_for(code) is None


def test_a_wrong_answer_after_a_refused_command_names_the_rule(problem, local):
    report = diagnosed(problem, copy_scripts(reducer="import os; os.system('sort'); exit()"), local)
    assert report.verdict is Verdict.WRONG_ANSWER
    assert [(hint.code, hint.file) for hint in report.hints] == [("refused-command", "reducer.py")]


def test_the_hint_reaches_the_report(problem, local):
    report = diagnosed(problem, copy_scripts(reducer="{}.iterkeys()"), local)
    assert report.verdict is Verdict.RUNTIME_ERROR
    assert [(hint.code, hint.file) for hint in report.hints] == [("python-2", "reducer.py")]
