"""Java's rules on imports and forbidden names."""

import random
import re

import pytest

from benchmarks.planting import load_class
from problems.loader import LIBRARY, load_folder
from problems.rules import Rules
from worker.languages.highlights import highlights_of
from worker.languages.java.jailed.inspector import breaches_in
from worker.languages.java.jailed.tokens import code_tokens
from worker.languages.java.language import JAVA

ALLOWED = ["java.io", "java.util.HashMap", "java.util.Map", "org.apache.hadoop"]
OWN = "package my.app; public class Util { static int MAX; static void sort(int[] a) {} }"


def program(head, body):
    return f"{head}\nclass Main {{ void go(String line, Job job) {{\n{body}\n}} }}"


def checked(files, sandbox, compiled=(), **rules):
    manifest = load_folder(LIBRARY / "strike-rate").manifest
    manifest = manifest.model_copy(update={"rules": Rules(**rules)})
    files = {name: text.encode() for name, text in files.items()}
    return JAVA.check(files, compiled, manifest, sandbox).findings


@pytest.mark.parametrize(
    ("head", "body", "refused"),
    [
        ("import java.io.*; import org.apache.hadoop.io.Text;", "", None),
        ("import java.util.Map.Entry; import static java.util.Map.*;", "", None),
        ("import static java.lang.Math.max; import java.lang.*;", "java.lang.Math.abs(1);", None),
        ("import my.app.*; import static my.app.Util.sort;", "int a = my.app.Util.MAX;", None),
        ("", "int n = job.NUM_REDUCES + line.length(); job.conf.Get();", None),
        ("// import java.net.URL;", 'line = "java.net.URL"; /* java.net.URL */', None),
        ("class q1 { int Count; }", "run(q1.Inner.class, e -> e.Count);", None),
        ("import java.util.TreeMap;", "", (1, "java.util.TreeMap")),
        ("import java.util.HashMapper;", "", (1, "java.util.HashMapper")),
        ("import java.util.*;", "", (1, "java.util.*")),
        ("import static java.util.Arrays.sort;", "", (1, "java.util.Arrays")),
        ("import java.lang.reflect.Method;", "", (1, "java.lang.reflect.Method")),
        ("import java . /* */ net.URL;", "", (1, "java.net.URL")),
        ("", "int java; new java.util.TreeMap<>();", (3, "java.util.TreeMap")),
        ("", "java.util.@Marked(1) TreeSet<Long> s;", (3, "java.util.TreeSet")),
        ("", "okio.Buffer b;", (3, "okio.Buffer")),
        ("", "run(java.util.Arrays::sort);", (3, "java.util.Arrays")),
        ("", r"// \u000a java.net.URL u;", (3, "java.net.URL")),
    ],
)
def test_imports(head, body, refused):
    found, in_own = breaches_in([program(head, body), OWN], ALLOWED, [])
    assert [(line, name) for line, _, name in found] == ([refused] if refused else [])
    assert in_own == []


@pytest.mark.parametrize(
    ("word", "head", "body", "lines"),
    [
        ("while", "", "do {} while (true);", [3]),
        ("while", "// while", 'line = "while"; char q = \'"\'; int meanwhile;', []),
        ("while", "", r"\u0077hile (true) {}", [3]),
        ("while", "", r'line = "\u0022; while (true) {} //";', [3]),
        ("while", "", r'line = "\\u0022; while (true) {} //";', []),
        ("TreeMap", "import java.util.TreeMap;", "new TreeMap<>();", [1, 3]),
        ("TreeMap", "", "new Tree\u200bMap<>();", [3]),
        ("TreeMap", "class TreeMap {}", "new TreeMap();", []),
        ("TreeMap", "class TreeMap {}", "new java.util.TreeMap();", [3]),
        ("java.util.TreeMap", "import java.util.*;", "TreeMap<A, B> m;", [3]),
        ("java.util.TreeMap", "import java.util.*;", "HashMap<A, B> m;", []),
        ("java.util.stream", "import java.util.stream.*;", "line.trim();", [1]),
        ("sort", "", "int sort = 1; sort++;", []),
        ("sort", "", "List<A> all; all.sort(null);", [3]),
        ("sort", "", "make()\n.<A>sort(null);", [4]),
        ("sort", "", "run(Collections::sort);", [3]),
        ("sort", "", "Util.sort(a); Util u; u.sort(a);", []),
        ("sort", "class B { void sort() { sort(); this.sort(); } }", "", []),
        ("sort", "class B { void sort() {} }", "Arrays.sort(a);", [3]),
        ("Collections.sort", "", "Collections.<A>sort(a);\nArrays.sort(b);", [3]),
        ("Collections.sort", "import static java.util.Collections.*;", "sort(a);", [3]),
        ("Collections.sort", "import static java.util.Collections.sort;", "sort(a);", [1, 3]),
        ("java.lang.System.exit", "", "System.exit(0);", [3]),
        ("String.split", "", 'line.split(",");\njob.split();', [3]),
    ],
)
def test_forbidden_words(word, head, body, lines):
    found, _ = breaches_in([program(head, body), OWN], None, [word])
    assert found == [(line, "forbidden", word) for line in lines]


def test_escaping_any_characters_changes_no_token():
    rng = random.Random(1)
    source = program("import java.util.*; /* a */", "s = \"a // b\" + 'c'; // d")
    for _ in range(50):
        escaped = "".join(
            rf"\u{ord(each):04x}" if each != "\n" and rng.random() < 0.3 else each
            for each in source
        )
        assert code_tokens(escaped) == code_tokens(source)


def test_no_jumble_of_tokens_raises():
    rng = random.Random(2)
    pieces = [*"ab.<>()[]@*;\"'\\", "::", "import", "static", "package", "class", "X", r"\ud800"]
    for _ in range(3000):
        source = " ".join(rng.choices(pieces, k=rng.randrange(12)))
        assert all(line == 1 for line, _, _ in breaches_in([source], ["a"], ["X", "a.b"])[0])


def test_findings_name_the_file_the_line_and_the_rule(local):
    files = {"Main.java": "class Main {", "a/B.java": "\r\nimport java.util.*;\r\n\r\nwhile"}
    found = checked(files, local, imports=["java.util.Map"], forbid=["while"])
    assert [(each.code, each.place) for each in found] == [
        ("import", "a/B.java, line 2"),
        ("forbidden", "a/B.java, line 4"),
    ]
    assert "Name each class. This problem allows only `java.util.Map` and" in found[0].message


def test_only_compiled_files_are_held_to_the_rules(local):
    files = {"Main.java": program("", "new TreeMap();"), "Old.java": "class TreeMap { TreeMap t; }"}
    files["Other.java"] = program("import java.util.TreeMap;", "")
    found = checked(files, local, compiled=["Main.java"], forbid=["TreeMap"])
    assert [each.file for each in found] == ["Main.java"]


def test_a_problem_without_rules_needs_no_jail():
    assert checked({"Main.java": "import any.Thing; while"}, sandbox=None) == ()


def test_hostile_source_is_checked_all_the_same(local):
    hostile = [
        "(<" * 20_000,
        "/*" * 20_000,
        '"\\' * 20_000,
        "\\" + "u" * 50_000,
        "a." * 20_000,
        "\0",
    ]
    files = {f"F{number}.java": "while " + text for number, text in enumerate(hostile)}
    found = checked(files, local, imports=[], forbid=["while", "a.b"])
    assert [each.file for each in found] == list(files)


def test_java_is_coloured():
    (found,) = highlights_of({"A.java": b'class A { String s = "x"; } // y'}, JAVA.lexer).values()
    assert [style for *_, style in found] == ["keyword", "string", "comment"]


def test_honest_programs_break_no_rule_that_allows_what_they_import():
    for work in load_class("flight-delays").values():
        imported = re.findall(r"^import ([\w.]+?)(?:\.\*)?;", "".join(work.values()), re.M)
        assert not any(breaches_in(list(work.values()), imported, ["goto", "Thread", "exec"]))
        assert any(breaches_in(list(work.values()), imported[1:2], []))


@pytest.mark.parametrize("left_over", ["import my.app.Util;", "import my.app.*;"])
def test_a_left_over_import_may_name_an_own_class_that_is_not_compiled(left_over, local):
    files = {"Main.java": program(left_over, ""), "Util.java": OWN}
    assert checked(files, local, ["Main.java"], imports=ALLOWED) == ()
    del files["Util.java"]
    assert [each.code for each in checked(files, local, ["Main.java"], imports=ALLOWED)] == [
        "import"
    ]
