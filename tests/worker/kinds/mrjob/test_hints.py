"""mrjob's usual mistakes each get their hint, at their line."""

import pytest

from tests.support.mrjob_jobs import MAPPER, REDUCER, SUMS, job, line_of, sums_problem
from tests.support.problems import diagnosed
from tests.support.slow import slow

_MEANS = '"fig"\t4.0\n"pear"\t20.0\n"plum"\t7.0\n'
_MEAN = "def reducer(self, key, values):\n    v = list(values)\n    yield key, sum(v) / len(v)"
_ALL_IN_ONE = """
    def reducer_init(self):
        self.total = 0
    def reducer(self, key, values):
        self.total += sum(values)
    def reducer_final(self):
        yield None, self.total
"""
_FIRST_LINE_SKIPPED = """
    def mapper(self, _, line):
        if hasattr(self, 'seen'):
            yield line.split()[0], int(line.split()[1])
        self.seen = True
"""


def reducer(*lines, name="reducer"):
    return "\n    ".join([f"def {name}(self, key, values):", *lines])


def case(code, text, *members, expected=SUMS, marks=slow):
    return pytest.param(code, text, members, expected, id=code, marks=marks)


@pytest.mark.parametrize(
    ("code", "text", "members", "expected"),
    [
        case(
            "return-for-yield", "def reducer", MAPPER, reducer("return key, sum(values)"), marks=()
        ),
        case("return-for-yield", "def reducer", MAPPER, reducer("return sum(values)")),
        case("method-arguments", "def mapper", MAPPER.replace("_, ", ""), REDUCER),
        case(
            "method-called",
            "MRStep(",
            MAPPER,
            "def steps(self):\n    return [MRStep(mapper = self.mapper())]",
            marks=(),
        ),
        case("not-a-pair", "yield sum", MAPPER, reducer("yield sum(values)")),
        case(
            "values-read-twice",
            "yield key, sum",
            MAPPER,
            reducer("count = len(list(values))", "yield key, sum(values)"),
            marks=(),
        ),
        case("values-not-a-list", "len(", MAPPER, reducer("yield key, len(values)")),
        case("not-json", "set(", MAPPER, reducer("yield key, set(values)"), marks=()),
        case(
            "tuple-became-list",
            "yield (key,)",
            MAPPER.replace("yield key", "yield (key,)"),
            reducer("totals = {key: sum(values)}", "yield key[0], totals[key]"),
        ),
        case("print-in-task", "print", MAPPER.replace("yield", "print(line); yield"), REDUCER),
        case(
            "shared-state",
            "self.totals.get",
            "totals = {}",
            MAPPER.replace("yield", "self.totals[key] = 1; yield"),
            reducer("yield key, sum(values) * self.totals.get(key, 0)"),
            marks=(),
        ),
        case(
            "combiner-changes-answer",
            "def combiner",
            MAPPER,
            _MEAN.replace("reducer", "combiner"),
            _MEAN,
            expected=_MEANS,
        ),
        case(
            "combiner-changes-type",
            "def combiner",
            MAPPER,
            reducer("yield key, list(values)", name="combiner"),
            reducer("yield key, sum(map(sum, values))"),
        ),
        case(
            "combiner-unsorts-values",
            "def combiner",
            "SORT_VALUES = True",
            MAPPER,
            reducer("yield key, min(values)", name="combiner"),
            reducer("yield key, next(values)"),
            expected='"fig"\t1\n"pear"\t10\n"plum"\t7\n',
        ),
        case(
            "reducer-count",
            "def reducer(",
            "JOBCONF = {'mapreduce.job.reduces': 3}",
            MAPPER,
            _ALL_IN_ONE,
            expected="null\t67\n",
        ),
        case(
            "value-order",
            None,
            MAPPER,
            reducer("yield key, next(values)"),
            expected='"fig"\t1\n"pear"\t10\n"plum"\t7\n',
        ),
        case(
            "split-dependent", None, _FIRST_LINE_SKIPPED, REDUCER, expected=SUMS.replace("20", "19")
        ),
        case("own-path", "open(", MAPPER, reducer("yield key, open('C:/mine.txt').read()")),
    ],
)
def test_a_mistake_is_explained(code, text, members, expected, tmp_path, local):
    files = job(*members)
    report = diagnosed(sums_problem(tmp_path, expected=expected, varies=True), files, local)
    (hint,) = report.hints
    assert (hint.code, hint.line) == (code, text and line_of(files, text))
    assert not {"script", "stdin", "tab"} & set(hint.message.split())


def test_harmless_habits_are_not_blamed_for_a_wrong_sum(tmp_path, local):
    mapper = MAPPER.replace("yield key", "self.n = 1; print(line, file=sys.stderr); yield (key,)")
    files = job(mapper, reducer("for value in values: pass", "yield key[0], -1"))
    report = diagnosed(sums_problem(tmp_path), files, local)
    assert (report.verdict, report.hints) == ("wrong_answer", [])
