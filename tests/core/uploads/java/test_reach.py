"""Which files are kept with a main class."""

import pytest

from core.uploads.errors import UploadError
from core.uploads.java.main_choice import chosen_main
from tests.support.java_uploads import java_class, main_class, selected


def kept(files, **choices):
    return sorted(selected(files, **choices).names.values())


def differing(name, body="", package=""):
    """Two copies of a class, neither of which is nearer than the other."""
    return {
        f"{each}/{name}.java": java_class(name, f"int {each}; {body}", package) for each in "ab"
    }


@pytest.mark.parametrize("other_package", ["", "old"])
def test_a_files_own_class_brings_no_namesake(other_package):
    files = {
        "v1/Top.java": main_class("Top", package=other_package),
        "v2/Top.java": main_class("Top", "old", "films"),
    }
    assert kept(files, required="Top", main="films.Top") == ["v2/Top.java"]


@pytest.mark.parametrize(
    ("heading", "use"),
    [
        ("import a.b.Pair;", "Pair"),
        ("import a.b.*;", "Pair"),
        ("import a.b.Pair.Inner;", "Inner"),
        ("import static a.b.Pair.*;", "Inner"),
        ("import java.util.Pair;", "a . b\n.Pair.Inner"),
        ("class Pair {}", "a.b.Pair"),
    ],
)
def test_every_way_of_naming_another_packages_class_counts(heading, use):
    main = {"Top.java": heading.encode() + main_class("Top", use)}
    assert kept(main | {"x/P.java": java_class("Pair", package="a.b")}) == ["Top.java", "x/P.java"]
    with pytest.raises(UploadError, match="each hold the class Pair"):
        kept(main | differing("Pair", package="a.b"))


def test_a_name_that_is_imported_from_elsewhere_means_no_file_here():
    main = {"Top.java": b"import java.util.Map;" + main_class("Top", "Map")}
    assert kept(main | differing("Map")) == ["Top.java"]


@pytest.mark.parametrize("use", ['Job("Count")', "other.Count", "Object(); } class Count { //\n"])
def test_a_doubtful_mention_keeps_every_copy_and_refuses_nothing(use):
    files = {"Top.java": main_class("Top", use)} | differing("Count", "Pair p;")
    files |= {"Pair.java": java_class("Pair"), "Pair (1).java": java_class("Pair", "int a;")}
    assert kept(files) == sorted(files)


@pytest.mark.parametrize("use", ["Old(); new Pair", 'Pair("Old"); new Object'])
def test_a_file_that_is_kept_for_another_class_does_not_push_out_this_ones(use):
    files = {
        "Top.java": main_class("Top", use),
        "Old.java": b"class Old {} class Pair { int old; }",
        "Pair.java": java_class("Pair"),
    }
    assert kept(files) == sorted(files)


def test_copies_are_no_doubt_when_one_of_their_files_is_needed_anyway():
    files = {f"{name}.java": java_class(name) + b"class Pair {}" for name in ("Old", "Types")}
    files["Top.java"] = main_class("Top", "Pair(); new Types")
    assert kept(files) == ["Top.java", "Types.java"]


def test_a_member_class_does_not_hide_its_namesake_from_the_files_other_classes():
    files = {
        "Top.java": main_class("Top", "Job(); } class Pair {") + b"class Job { Pair p; }",
        "Types.java": b"class Pair {} class Other {}",
    }
    assert kept(files) == sorted(files)


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8", "utf-16"])
def test_accented_names_are_read_as_the_compiler_reads_them(encoding):
    sources = {
        "a.java": main_class("Película", "PelículaMapper"),
        "b.java": java_class("PelículaMapper"),
        "c.java": main_class("PelículaVieja"),
    }
    files = {path: code.decode().encode(encoding) for path, code in sources.items()}
    selection = selected(files, main="Película")
    assert selection.names == {"Película.java": "a.java", "PelículaMapper.java": "b.java"}
    assert chosen_main(selection.scripts) == "Película"


def test_many_packages_with_classes_of_the_same_names_are_all_found():
    classes = "".join(f"class C{number} {{}}" for number in range(5))
    files = {f"F{n}.java": f"package {'a.' * 90}p{n}; {classes}".encode() for n in range(890)}
    words = " ".join(f"p{n}" for n in range(890))
    files["Top.java"] = main_class("Top", f'Job("a C0 {words}"); new Object')
    assert kept(files) == sorted(files)
