"""The loose search of Scala text."""

import random

import pytest

from core.uploads.scala.source_search import ScalaSearch

MAIN = "def main(args: Array[String]): Unit = {}"


@pytest.mark.parametrize(
    ("text", "mains"),
    [
        ("object A { def main(args: Array[String]) { } }", ["A"]),
        ("package a.b\nobject A extends App { println(1) }", ["a.b.A"]),
        (f"package a\npackage b\n\nobject A extends Serializable {{ {MAIN} }}", ["a.b.A"]),
        (f"package a {{\n  object A {{ {MAIN} }}\n}}", ["a.A"]),
        (f"import x.{{Y, Z}}\ncase class R(n: Int)\nobject A {{ class B {{ }}\n {MAIN} }}", ["A"]),
        (f"/* /* */ object Old {{ {MAIN} }} */ object A {{ {MAIN} }}", ["A"]),
        (f'object A {{ val s = """\\"""; val c = \'{{\'; df.select(\'a, \'b)\n {MAIN} }}', ["A"]),
        (f"object A {{ {MAIN} }}\nobject B extends Job with App", ["A", "B"]),
        (f"class A {{ {MAIN} }}", ["A"]),
        (f'object A {{ val s = "{MAIN}" }} // {MAIN}', []),
        (f"trait Job {{ {MAIN} }}\nobject A extends Apple", []),
    ],
)
def test_mains_are_found(text, mains):
    assert ScalaSearch(text.encode()).main_classes == mains


def test_only_code_counts_as_a_use():
    text = 'object A { class Own; f(Own, s"${Filled.in}", "Task2", "my.Registrator") } // Noted'
    words = ScalaSearch(text.encode()).words
    assert words >= {"Filled", "Registrator"}
    assert words.isdisjoint({"Own", "Task2", "Noted"})


def test_any_text_gets_some_answer():
    chance = random.Random(4)
    pieces = [*"{}\"'\n`$ ", "/*", "*/", '"""', "object A", "package p", MAIN, "extends App"]
    for _ in range(2000):
        search = ScalaSearch(" ".join(chance.choices(pieces, k=15)).encode())
        assert set(search.main_classes) <= set(map(search.full_name, search.types))
