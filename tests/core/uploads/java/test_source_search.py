"""The loose search of a Java file's text."""

import random

import pytest

from core.uploads.java.source_search import SourceSearch

MAIN = "public static void main(String[] args) {}"


def mains_in(text):
    return SourceSearch(text.encode()).main_classes


@pytest.mark.parametrize(
    "method",
    [
        MAIN,
        "static public void main ( final String args [] ) throws Exception {}",
        "public void main(String[] args) {}",
        "public static void main(String... a) throws A, B {}",
        "public static\nvoid /* here */ main(java.lang.String[]a) {}",
        '@SuppressWarnings({"a", "b"}) public static void main(@Raw String[] a) {}',
        '@SuppressWarnings("a") public static void main(String[] a) {}',
        f"char quote = '\"', brace = '{{'; String url = \"hdfs://a/*\\\\\"; {MAIN}",
        f"Runnable r = wrap(new Runnable() {{ public void run() {{ go(A.class); }} }}); {MAIN}",
    ],
)
def test_a_main_is_found_however_it_is_written(method):
    assert mains_in(f"package a.b; class A extends B<C> {{ {method} }}") == ["a.b.A"]


@pytest.mark.parametrize(
    "body",
    [
        f"// {MAIN}\n",
        f"/* {MAIN} */",
        f'String s = "\\" {MAIN}";',
        f'String s = """\n" {MAIN}\n""";',
        "public static void main(String text) {}",
        "public static void main(String[] a, int b) {}",
        "static { Other.main(new String[] {}); }",
    ],
)
def test_what_only_looks_like_a_main_is_none(body):
    assert mains_in(f"class A {{ {body} }}") == []


def test_classes_are_named_as_the_jvm_names_them():
    search = SourceSearch(
        f"""// package wrong;
        package films; import org.junit.Test;
        @Uses(Other.class) class First {{ static class Inner {{ {MAIN} }} }}
        public final class Second {{ void go() {{ for (Text record : all) {{}} }} {MAIN} }}
        """.encode()
    )
    assert search.main_classes == ["films.First$Inner", "films.Second"]
    assert (search.types, search.public_type) == (["First", "Second"], "Second")


@pytest.mark.parametrize(
    ("text", "is_test"),
    [
        ("import org.junit.Test; class A { @Test void t() {} }", True),
        ("import org.junit.jupiter.params.*; class A { @ParameterizedTest void t() {} }", True),
        ("import junit.framework.*; class A extends TestCase {}", True),
        ("class A { @org.testng.annotations.Test void t() {} }", True),
        ('import org.junit.Test; class A { String s = "@Test"; /* @Test */ }', False),
        ("import junit.framework.TestCase; import static org.junit.Assert.*; class A {}", False),
        ("class A extends TestCase {}", False),
    ],
)
def test_only_a_file_that_declares_a_test_is_one(text, is_test):
    assert SourceSearch(text.encode()).is_test is is_test


@pytest.mark.parametrize(
    "broken", ["void go() {", "void go() {}}", "void go( {}", 'String s = "a;']
)
def test_a_main_is_still_found_after_a_slip(broken):
    assert mains_in(f"class A {{ {broken}\n {MAIN} }}") == ["A"]


@pytest.mark.parametrize("slip", [(")", ""), ("{", ""), ("String", "string")])
def test_a_main_with_a_slip_of_its_own_is_still_found(slip):
    assert mains_in(f"class A {{ {MAIN.replace(*slip)} }}") == ["A"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
def test_the_way_of_saving_does_not_matter(encoding):
    text = f"package a;\r// caf\xe9\rpublic class A {{ {MAIN} }}"
    assert SourceSearch(text.encode(encoding)).main_classes == ["a.A"]


def test_any_text_gives_only_names_that_can_be_stored():
    pieces = [
        *"{}();.\"'\\\n ",
        "/*",
        "*/",
        "//",
        "class ",
        "package ",
        "public ",
        "A",
        "../",
        MAIN,
    ]
    chance = random.Random(1)
    found = 0
    for _ in range(2000):
        for name in mains_in("".join(chance.choices(pieces, k=30))):
            assert name.replace(".", "").replace("$", "").isalnum()
            found += 1
    assert found > 100
