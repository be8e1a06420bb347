"""Which class is run, and which file stands for a class."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.uploads.mend import plain_text
from worker.kinds.compiled.compilable import compilable
from worker.kinds.compiled.sources import Sources


def with_main(name, package=""):
    return f"{package} class {name} {{ public static void main(String[] a) {{}} }}".encode()


TWO_MAINS = {"a.java": with_main("Top", "package films;"), "b.java": with_main("Count")}


@pytest.mark.parametrize(
    ("named", "found"), [("Top", "films.Top"), ("films.Top", "films.Top"), ("Count", "Count")]
)
def test_a_named_main_class_is_found_in_any_package(named, found):
    assert Sources(TWO_MAINS).main_class(named) == found


@pytest.mark.parametrize(
    ("files", "named", "code"),
    [
        (TWO_MAINS, None, "several-mains"),
        (TWO_MAINS, "op", "no-main"),
        ({"a.java": b"class A {}"}, None, "no-main"),
        ({}, None, "no-main"),
    ],
)
def test_a_missing_or_unclear_main_class_blocks(files, named, code):
    finding = Sources(files).main_class(named)
    assert (finding.code, finding.blocks) == (code, True)


def test_of_two_copies_the_one_beside_main_and_with_the_right_name_counts():
    files = {
        "Pair.java": b"class Pair { int old; }",
        "src/Main.java": with_main("Main"),
        "src/Main (1).java": with_main("Main") + b"\n",
        "src/Pair.java": b"class Pair {}",
    }
    sources = Sources(files)
    main_file = sources.file_of_main(sources.main_class(None))
    homes = sources.homes(main_file)
    assert homes == {"Main": "src/Main.java", "Pair": "src/Pair.java"}
    assert {each.file for each in sources.unused_copies(homes)} == set(homes.values())


def test_a_chosen_class_that_inherits_main_beats_its_namesake_in_a_package():
    sources = Sources(TWO_MAINS | {"c.java": b"class Top extends Count {}"})
    assert sources.main_class("Top", is_chosen=True) == "Top"
    assert sources.main_class("Top") == "films.Top"


def test_a_class_loaded_by_a_name_in_latin_1_is_found():
    texts = {"a.java": 'class A { Object o = Class.forName("Año"); }', "b.java": "class Año {}"}
    sources = Sources({path: text.encode("latin-1") for path, text in texts.items()})
    assert sources.loaded_by_name(sources.homes("a.java")) == ["b.java"]


def test_unused_imports_of_a_test_library_are_dropped():
    source = b"import org.junit.Test;\nimport static org.junit.Assert.*;\nclass A {}"
    assert compilable(source) == b"\n\nclass A {}"


def test_an_import_that_only_a_comment_or_a_string_uses_is_dropped():
    kept = b'\nimport javafx.util.*;\nclass A { String s = "import a.Log;"; } // Log.info(s);'
    assert compilable(b"import org.mortbay.log.Log;" + kept) == kept


def test_only_calls_of_hadoops_copy_merge_are_redirected():
    source = b'class A { { FileUtil.copyMerge("FileUtil.copyMerge"); FileUtil.copy(); } }'
    assert compilable(source) == source.replace(b"FileUtil", b"mapgrade.older.HadoopTwo", 1)
    assert compilable(source, ["util.FileUtil"]) == source


def test_a_main_that_is_not_static_is_rejected_if_it_is_the_one_to_run():
    sources = Sources({"a.java": with_main("A").replace(b"static", b""), "b.java": with_main("B")})
    finding = sources.main_class("A", is_chosen=True)
    assert (finding.file, finding.blocks) == ("a.java", True)
    assert "is not static" in finding.message
    assert sources.main_class(None) == "B"


def test_loading_a_resource_gets_a_warning_at_its_line():
    source = b'class A { /* getResource(\n */\n Object o = A.class.getResourceAsStream("/s"); }'
    (finding,) = Sources({"A.java": source}).resource_uses(["A.java"])
    assert (finding.code, finding.line, finding.blocks) == ("own-resource", 3, False)


def test_only_unused_imports_are_dropped():
    source = b"import javafx.util.Pair;\nimport sun.misc.Unsafe;\nclass A { Unsafe u; }"
    assert compilable(source) == b"\nimport sun.misc.Unsafe;\nclass A { Unsafe u; }"


PIECES = [b"\r\n", b"\r", b"\n", b"\xe9", b"\xc3\xa9", b"\xef\xbb\xbf", b"import sun.a.B;", b" x"]


@given(st.lists(st.sampled_from(PIECES)).map(b"".join))
def test_any_source_becomes_utf_8_with_the_same_lines(source):
    assert compilable(source).decode().count("\n") == plain_text(source).count(b"\n")


def test_a_wildcard_of_the_students_own_package_stays_whatever_it_is_called():
    source = b"import com.sun.util.*; import static com.sun.util.Help.*; class A {}"
    assert compilable(source, ["com.sun.util.Help"]) == source
    assert b"import" not in compilable(source, ["com.moon.Help"])
