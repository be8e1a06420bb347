"""The same small task, set as a problem of each kind: print every row with its number doubled."""

from dataclasses import dataclass

from problems.problem import REFERENCE
from tests.support.problems import script

HIDDEN_MARKER = "only-in-the-hidden-data"
LARGE_ROWS = 120_000

_DATASETS = """
[[dataset]]
name = "sample"
visible = true
input = "sample.txt"

[[dataset]]
name = "hidden"
input = "hidden.txt"
"""
_DOUBLE = "def double(number):\n    return 2 * int(number)\n"


@dataclass(frozen=True)
class KindSample:
    keys: str
    """The kind's own keys of `problem.toml`."""
    script_name: str

    def solution(self, for_each_row="", printed="f'{key}\\t{double(number)}'", start=""):
        """A right solution in two files, but for whatever else it is given to do."""
        rows = f"""
            import sys
            from lib.arithmetic import double
            for line in sys.stdin:
                key, number = line.split()
                {for_each_row}
                print({printed})
            """
        return {self.script_name: script(start, rows), "lib/arithmetic.py": _DOUBLE.encode()}

    def problem_files(self, settings=""):
        """The problem's folder, by path."""
        return {
            "problem.toml": f'title = "Double"\n{settings}\n{self.keys}\n{_DATASETS}',
            "statement.md": "Print each row with its number doubled.",
            "sample.txt": "pear\t2\nfig\t10\nplum\t7\n",
            "hidden.txt": f"{HIDDEN_MARKER}\t4\nlime\t5\n",
            **{f"{REFERENCE}/{name}": code for name, code in self.solution().items()},
        }


KIND_SAMPLES = {
    "streaming": KindSample('[[stage]]\nmapper = "mapper.py"', "mapper.py"),
    "filter": KindSample(
        'kind = "filter"\nentry = "run.py"\nmarking_notes = "Watch for eval"', "run.py"
    ),
}
