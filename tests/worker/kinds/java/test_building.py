"""Compiling sources as students hand them in."""

import codecs

import pytest

from tests.support.java_programs import ROWS, Compiled, line_of, program
from tests.support.slow import slow


def test_an_untidy_project_compiles_and_runs(tmp_path, local):
    main = program(
        "int _ = 0; context.write(new Text(Tidy.same(line.toString())), null); // café",
        imports="package org.apache.hadoop.examples; import javafx.util.Pair; import util.Tidy;",
        start='Class.forName("util.Plugin");',
    ).replace(b"Main", b"WordCount")  # as Hadoop's own example is called
    files = {
        "x/Task2 (1).java": codecs.BOM_UTF8
        + main.decode().encode("latin-1").replace(b"\n", b"\r\n"),
        "x/t.java": b"package util; public class Tidy { public static String same(String s) {"
        b" return s; } }",
        "old/Tidy.java": b"package util; public class Tidy { broken",
        "Plugin.java": b"package util; public class Plugin {}",
        "Stray.java": b"class Stray { int x = ; }",
        "TidyTest.java": b"import org.junit.Test; class TidyTest { @Test void t() {} }",
    }
    compiled = Compiled(tmp_path, local, files)
    assert compiled.answer() == ROWS
    assert set(compiled.built.scripts) == {"x/Task2 (1).java", "x/t.java", "Plugin.java"}
    assert [(each.code, each.blocks) for each in compiled.built.findings] == [
        ("duplicate-class", False)
    ]


def test_errors_stand_at_their_files_and_lines(tmp_path, local):
    main = program('int count = "none"; new Helper();')
    files = {"src/Main.java": main, "src/h.java": b"\r\n\r\nclass Helper { Absent absent; }"}
    findings = Compiled(tmp_path, local, files).built.findings
    assert all(each.blocks for each in findings)
    assert {(each.file, each.line): each.message for each in findings} == {
        ("src/h.java", 3): "It does not compile: cannot find symbol "
        "(symbol: class Absent; location: class Helper).",
        ("src/Main.java", line_of(main, "none")): "It does not compile: incompatible types: "
        "String cannot be converted to int.",
    }


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("int x = switch (1) { default -> 2; };", "compiled as Java 11"),
        pytest.param('" x".stripIndent();', "cannot find symbol", marks=slow),
    ],
)
def test_a_newer_java_is_refused_whatever_the_jdk(tmp_path, local, statement, words):
    finding = Compiled(tmp_path, local, program(statement)).built.findings[0]
    assert finding.blocks
    assert words in finding.message


def _nested_generic_calls(depth):
    pair = "static <A, B> Map<A, B> f(A a, B b) { return null; }"
    chain = "".join(f"var v{n + 1} = f(v{n}, v{n});" for n in range(depth))
    return program(f"var v0 = 1; {chain}", members=pair)


@pytest.mark.parametrize(
    "source",
    [
        program("int x = " + "(" * 200_000 + "1" + ")" * 200_000 + ";"),
        pytest.param(_nested_generic_calls(40), marks=slow),
        pytest.param(program("try {} finally {" * 40 + "int x = 1; x++;" + "}" * 39), marks=slow),
        pytest.param(program("\0\\u00"), marks=slow),
    ],
    ids=["deep", "exponential", "unclosed", "not text"],
)
def test_source_that_defeats_the_compiler_is_rejected(tmp_path, local, source):
    findings = Compiled(tmp_path, local, source).built.findings
    assert {(each.code, each.blocks) for each in findings} == {("compile-error", True)}


@pytest.mark.parametrize(
    ("members", "each_line", "shares_state"),
    [
        (
            "static final Text ONE = new Text(); static int k; static Set<String> stop;",
            'if (k > 0 && !stop.contains("a")) context.write(line, ONE);',
            False,
        ),
        ("static final Text WORD = new Text(); static int k;", "WORD.set(line);", True),
        pytest.param("static int k;", "k++;", True, marks=slow),
        pytest.param("static int k;", 'new FileWriter("notes").close();', True, marks=slow),
        pytest.param(
            "static int k; static Map<String, List<Text>> seen;",
            'seen.get("a").add(line);',
            True,
            marks=slow,
        ),
    ],
)
def test_state_that_tasks_could_share_is_found(tmp_path, local, members, each_line, shares_state):
    built = Compiled(tmp_path, local, program(each_line, members=members, start="k = 3;")).built
    assert built.classes
    assert built.shares_state is shares_state


def test_a_file_that_came_with_the_sources_is_explained_as_missing(tmp_path, local):
    outcome = Compiled(tmp_path, local, program(start='new FileReader("stop.txt");')).run()
    assert "only the `.java` files are kept" in outcome.result.failure.message
