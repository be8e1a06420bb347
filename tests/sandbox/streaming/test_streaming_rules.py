"""Hadoop Streaming's behaviour, case by case. Real Hadoop and the local engine both must agree."""

import gzip

import pytest

from core.jobs.limits import Limits
from sandbox.jail.program import Ending
from tests.support.jobs import COPY, program, run_job

BOM = b"\xef\xbb\xbf"
SHOW = "print(stdin.read())"
ONE_MAP = {"maps": 1}
MAP_ONLY = {"maps": 1, "reducers": 0}


def shown(*inputs):
    """The output of tasks that each printed their input with SHOW."""
    return [b"%a\t\n" % each for each in inputs]


def prints(data):
    return f"stdout.write({data!r})"


def lines(words):
    return "".join(f"{word}\n" for word in words.split("|")).encode()


def keys_only(words):
    return lines(words).replace(b"\n", b"\t\n")


SEES = MAP_ONLY | {"mapper": SHOW}
RECORDS = b"k\nk\t\nk\ta\tb\n\n\tv\nk\tx\ry\r\nbad\xff\t\xfe\nlast"
AS_WRITTEN = b"k\t\nk\t\nk\ta\tb\n\t\n\tv\nk\tx\ny\t\nbad\xff\t\xfe\nlast\t\n"
COUNT = "print('k', sum(1 for _ in stdin), sep='\\t')"

# name: (input, the job, its part files in order)
CASES = {
    # Input lines
    "LF, CRLF and CR end lines": (b"a\r\nb\rc\n", SEES, shown(b"a\nb\nc\n")),
    "CR before CRLF": (b"a\r\r\n", SEES, shown(b"a\n\n")),
    "no final newline": (b"z", SEES, shown(b"z\n")),
    "one mark goes": (BOM + b"a\n" + BOM + b"z", SEES, shown(b"a\n" + BOM + b"z\n")),
    "only a mark": (BOM, SEES, shown(b"")),
    "a mark on a line of its own": (BOM + b"\na", SEES, shown(b"\na\n")),
    "nothing is decoded": (
        b"\xff\0d\te\v\f\xc2\x85\n\n",
        SEES,
        shown(b"\xff\0d\te\v\f\xc2\x85\n\n"),
    ),
    "gzip is unpacked and never split": (
        {"a.gz": gzip.compress(BOM + b"a\r\nb\nc") + gzip.compress(b"d\n")},
        SEES | {"maps": 4},
        shown(b"a\nb\ncd\n"),
    ),
    "names that Hadoop would skip or misread": (
        {"_a:b,c*.txt": b"1\n", ".x.bz2": b"2\n"},
        SEES,
        shown(b"1\n", b"2\n"),
    ),
    # Splits
    "a line on the boundary goes to the earlier split": (
        b"aa\nbb\ncc\ndd\n",
        SEES | {"maps": 2},
        shown(b"aa\nbb\ncc\n", b"dd\n"),
    ),
    "seven bytes make three splits": (
        b"a\nb\ncd\n",
        SEES | {"maps": 2},
        shown(b"a\nb\n", b"cd\n", b""),
    ),
    "a boundary within CRLF": (b"ab\r\nc\n", SEES | {"maps": 2}, shown(b"ab\n", b"c\n")),
    "a split that owns no line": (
        b"abcdefgh\n",
        SEES | {"maps": 3},
        shown(b"abcdefgh\n", b"", b""),
    ),
    "files are never joined": (
        {"a": b"1\n", "b": b"", "c": b"2\n"},
        SEES,
        shown(b"1\n", b"", b"2\n"),
    ),
    # Keys and values
    "map-only output": (b"", MAP_ONLY | {"mapper": prints(RECORDS)}, [AS_WRITTEN]),
    "reducer output": (b"x\n", {"reducer": prints(RECORDS)}, [AS_WRITTEN]),
    "the reducer sees the added tab": (b"k\n\n", {"reducer": SHOW}, shown(b"\t\nk\t\n")),
    "two key fields": (
        b"a\t2\tv\na\t1\n",
        {"keys": {"key_fields": 2}, "reducer": SHOW},
        shown(b"a\t1\t\na\t2\tv\n"),
    ),
    "another separator": (b"a,1,2\n", {"keys": {"separator": ","}}, [b"a\t1,2\n"]),
    "a separator of two characters": (
        b"a:::1::2\n",
        {"keys": {"separator": "::", "key_fields": 2, "reducer_input_separator": " "}},
        [b"a:::1 2\t\n"],
    ),
    "the output's separator": (b"a\t1\t2\n", {"keys": {"output_separator": ","}}, [b"a,1\t2\n"]),
    "the reducer's own fields": (
        b"a;1;2\n",
        {"keys": {"reducer_separator": ";", "reducer_key_fields": 2}},
        [b"a;1\t2\t\n"],
    ),
    # Sorting
    "keys sort as unsigned bytes": (
        lines("é|b|a b|a\x01|a|B|9|10"),
        {},
        [keys_only("10|9|B|a|a\x01|a b|b|é")],
    ),
    "a few values arrive reversed": (lines("k\t0|k\t2|k\t1"), ONE_MAP, [lines("k\t1|k\t2|k\t0")]),
    "numbers, descending": (
        lines("2.5|-2|10|1e3|9|-2.5|007"),
        {"keys": {"sort": "-k1,1nr"}},
        [keys_only("10|9|007|2.5|1e3|-2|-2.5")],
    ),
    "text, descending": (lines("a|ab|b"), {"keys": {"sort": "-r"}}, [keys_only("b|ab|a")]),
    "secondary sort": (
        lines("b\t1\tw|a\t9\tx|a\t10\ty|a"),
        {"keys": {"key_fields": 2, "sort": "-k1,1 -k2,2nr"}},
        [lines("a\t10\ty|a\t9\tx|a\t|b\t1\tw")],
    ),
    "keys that tie keep their own text": (
        lines("a\t1\tx|a\t2\ty"),
        ONE_MAP | {"keys": {"key_fields": 2, "sort": "-k1,1"}},
        [lines("a\t2\ty|a\t1\tx")],
    ),
    # Partitioning
    "the hash of the whole key": (
        lines("|a|b|c|hello|é|the quick brown"),
        {"reducers": 3},
        [keys_only("b|the quick brown"), keys_only("|c"), keys_only("a|hello|é")],
    ),
    "the hash of key fields": (
        lines("a\t1\t|a\t2\t|b\t1\t|c\t1\t"),
        {"reducers": 3, "keys": {"key_fields": 2, "partition": "-k1,1"}},
        [lines("c\t1\t"), lines("a\t1\t|a\t2\t"), lines("b\t1\t")],
    ),
    # Combiners
    "once for each mapper": (
        lines("k|k|k|k"),
        {"combiner": COUNT, "reducer": "print(sorted(stdin))"},
        [b"[b'k\\t1\\n', b'k\\t3\\n']\t\n"],
    ),
    "fed sorted lines": (lines("b|a"), ONE_MAP | {"combiner": SHOW}, shown(b"a\t\nb\t\n")),
    "not for an empty partition": (
        lines("b"),
        ONE_MAP | {"reducers": 3, "combiner": "print('c')"},
        [b"c\t\n", b"", b""],
    ),
    "not sorted again": (lines("k"), ONE_MAP | {"combiner": prints(b"z\ny\n")}, [b"z\t\ny\t\n"]),
    "not without reducers": (lines("k"), MAP_ONLY | {"combiner": "exit(1)"}, [b"k\t\n"]),
    # Output and empty input
    "no reducer script still sorts": (
        lines("b\t1|a"),
        {"reducer": None, "keys": {"output_separator": "="}},
        [lines("a=|b=1")],
    ),
    "a mapper with no input is heard": (b"", {"mapper": "print('m')"}, [b"m\t\n"]),
    "a reducer with no input is not": (b"", {"reducer": "print('total')"}, [b""]),
    # Failures
    "input may be left unread": (
        b"a\n" * 200_000,
        ONE_MAP | {"mapper": "stdout.write(stdin.readline())"},
        [b"a\t\n"],
    ),
    # Files and arguments
    "arguments arrive as given": (
        b"",
        MAP_ONLY
        | {"mapper": program("print(sys.argv[1:])", ("a b", "", '"$HOME" | *', "{channel}"))},
        [b"['a b', '', '\"$HOME\" | *', '{channel}']\t\n"],
    ),
    "shipped files can be read and imported": (
        b"",
        MAP_ONLY
        | {
            "mapper": program(
                "import h; print(h.X, open('s.txt').read())",
                files={"h.py": b"X = 1", "s.txt": b"side"},
            )
        },
        [b"1 side\t\n"],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_part_files(name, engine):
    files, options, expected = CASES[name]
    outcome = run_job(engine, files, **options)
    assert outcome.result.failure is None
    assert list(outcome.parts.values()) == expected


def test_map_tasks_are_numbered_from_the_longest_split(engine):
    outcome = run_job(engine, {"short": b"a\n", "long": b"bbb\n"}, **MAP_ONLY)
    assert outcome.parts == {"part-00001": b"a\t\n", "part-00000": b"bbb\t\n"}


@pytest.mark.parametrize(
    ("files", "options", "phase", "exit_code"),
    [
        (b"a\n", {"mapper": "exit(7)"}, "map", 7),
        (b"a\n", {"mapper": "os.kill(os.getpid(), 9)"}, "map", 137),
        (b"a\n", {"combiner": "exit(2)"}, "combine", 2),
        (b"", {"reducer": "exit(3)"}, "reduce", 3),
    ],
)
def test_an_exit_code_fails_the_job(files, options, phase, exit_code, engine):
    failure = run_job(engine, files, **options).result.failure
    assert (failure.ending, failure.phase, failure.exit_code) == (Ending.CRASH, phase, exit_code)


def test_counters_and_status_lines(engine):
    said = (
        b"reporter:counter:G,a,+4\nreporter:counter:G,a,-1\rreporter:counter:G, b,1\n"
        b"reporter:counter:G,c, 1\nreporter:counter:G,d,e,1\n reporter:counter:G,f,1\n"
        b"reporter:status:half way\nreporter:other\nplain"
    )
    say = f"os.write(2, {said!r})"
    mapper, idle_reducer = run_job(engine, b"", say, say).result.script_runs
    assert mapper.counters == {(b"G", b"a"): 3, (b"G", b" b"): 1}
    assert (mapper.status, mapper.stderr) == (b"half way", b" reporter:counter:G,f,1\nplain\n")
    assert idle_reducer.counters == {}


def test_task_variables_are_the_same_on_both_engines(local, hadoop):
    say = f"print(sorted(os.environ.items()), file=sys.stderr); {COPY}"

    def variables(engine):
        outcome = run_job(engine, b"a\nb\nc\nd\ne\n", say, say, say, reducers=2)
        return [(task.phase, dict(eval(task.stderr))) for task in outcome.result.script_runs]

    seen = variables(hadoop)
    assert variables(local) == seen
    assert seen[0][1]["map_input_file"] == "file:/input/input/in.txt"
    assert (seen[1][0], seen[1][1]["mapreduce_task_ismap"]) == ("combine", "true")
    assert (seen[-1][1]["mapreduce_task_partition"], seen[-1][1]["mapreduce_job_maps"]) == (
        "1",
        "2",
    )
    assert "map_input_file" not in seen[-1][1]


@pytest.mark.parametrize(
    ("code", "written"),
    [
        ("open('f', 'w').write(os.environ['mapreduce_task_partition'])", b"0\n1"),
        ("pass", None),
        ("os.symlink('s.py', 'f')", None),
        ("os.mkdir('f')", None),
        ("open('f', 'w').truncate(1 << 26)", None),
    ],
    ids=["plain", "absent", "a link", "a folder", "holes"],
)
def test_only_a_plain_file_is_collected(code, written, engine):
    outcome = run_job(engine, b"a\nb\n", reducer=program(code, writes="f"), reducers=2)
    assert outcome.result.failure is None
    assert outcome.written == written


def test_a_combiner_gets_no_new_allowance_each_time_it_runs(engine):
    flood = "print(('x' * 999 + '\\n') * 800)"
    keys = "".join(f"{number}\n" for number in range(50)).encode()
    outcome = run_job(engine, keys, combiner=flood, reducers=5, limits=Limits(output_mb=1))
    assert (outcome.result.failure.phase, outcome.result.failure.ending) == ("combine", "output")
