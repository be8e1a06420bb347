"""What is graded of a Java upload, and what its sender is told of the rest."""

import io
import random

import pytest

from core.uploads.classes import read_class
from core.uploads.errors import UploadError
from core.uploads.java.main_choice import MAIN_CHOICE, chosen_main
from core.uploads.languages import JAVA
from core.uploads.rules import UploadRules
from core.uploads.selection import select
from core.uploads.unpack import Source
from tests.support.java_uploads import CLASS_FILE, java_class, main_class, pom, selected
from tests.support.zips import zipped

TWO_TASKS = {
    "src/one/Main.java": main_class("Main", "Helper", "one"),
    "src/one/Helper.java": java_class("Helper", package="one"),
    "src/two/Top.java": main_class("Top", "Helper", "two"),
    "src/two/Helper.java": java_class("Helper", package="two"),
}


def test_of_a_maven_project_only_the_program_is_graded_and_the_rest_is_named():
    project = {
        "pom.xml": pom("absent.Main"),
        "src/main/java/films/Top.java": main_class("Top", "films.build.Pair", "films"),
        "src/main/java/films/build/Pair.java": java_class("Pair", package="films.build"),
        "src/main/java/films/Scrap.java": b"class Scrap { // Top\n",
        "src/main/java/module-info.java": b"module films {}",
        "src/test/java/films/TopTest.java": main_class("TopTest", "Top", "films"),
        "target/sources/films/Top.java": main_class("Top", package="films"),
        "target/classes/films/Top.class": CLASS_FILE,
        "target/top.jar": b"PK",
        ".mvn/wrapper/Downloader.java": main_class("Downloader"),
        "data/ratings.csv": b"1",
    }
    selection = selected({"hw.zip": zipped({f"hw/{path}": project[path] for path in project})})
    assert sorted(selection.names) == ["Top.java", "build/Pair.java"]
    assert selection.scripts["Top.java"] == project["src/main/java/films/Top.java"]
    assert len(selection.unused) == 4
    assert selection.ignored == ["hw/pom.xml", "hw/target/", "hw/data/ratings.csv"]
    notes = " ".join(selection.notes)
    assert "Not compiled: hw/src/main/java/films/Scrap.java" in notes
    assert "Python" not in notes
    assert "script" not in notes


@pytest.mark.parametrize(
    "name", ["Task2 (1).java", "Task2.java.txt", "task2.JAVA", "ann_12_345_Task2-1.java", "@a.java"]
)
def test_a_renamed_file_gets_the_name_that_javac_wants(name):
    selection = selected({name: main_class("Task2")})
    assert selection.names == {"Task2.java": name}
    assert list(selection.scripts) == ["Task2.java"]


def test_several_mains_are_a_question_whose_answer_is_stored():
    selection = selected(TWO_TASKS)
    assert selection.unclear_mains == ["one.Main", "two.Top"]
    assert selection.with_choices({"main": "other"}).unclear_mains == ["one.Main", "two.Top"]
    answered = selection.with_choices({"main": "two.Top"})
    assert sorted(answered.names.values()) == ["src/two/Helper.java", "src/two/Top.java"]
    assert chosen_main(answered.scripts) == "two.Top"


@pytest.mark.parametrize("answer", ["two.Top", "Top", "Top.java", "./hw/src/two/Top.java"])
def test_the_main_may_be_named_by_its_class_or_its_file(answer):
    assert chosen_main(selected(TWO_TASKS, main=answer).scripts) == "two.Top"


def test_an_answer_that_names_no_main_is_refused_with_the_choices():
    with pytest.raises(UploadError, match=r"Helper is no main class here. Choose one.Main or two"):
        _ = selected(TWO_TASKS, main="Helper").names


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("pom.xml", b"<!-- <mainClass>one.Main</mainClass> -->" + pom("\n two.Top\n")),
        ("pom.xml", b"<groupId>two</groupId>" + pom("${project.groupId}.Top")),
        ("pom.xml", pom("two.Top").decode().encode("utf-16")),
        ("build.gradle", b"// mainClass = 'one.Main'\nmainClassName = 'two.Top'"),
        ("build.gradle", b"exclude 'META-INF/*.SF'\nattributes('Main-Class': 'two.Top')"),
        ("app/build.gradle.kts", b'application { mainClass.set("two.Top") }'),
        ("src/META-INF/MANIFEST.MF", b"Manifest-Version: 1.0\r\nMain-Class: two.T\r\n op\r\n"),
    ],
)
def test_a_build_file_may_answer(name, content):
    assert chosen_main(selected(TWO_TASKS | {name: content}).scripts) == "two.Top"


@pytest.mark.parametrize("content", [pom("Absent"), pom("one.Main") + pom("two.Top"), b"\xff<"])
def test_a_pom_that_does_not_settle_it_leaves_the_question(content):
    assert selected(TWO_TASKS | {"pom.xml": content}).unclear_mains == ["one.Main", "two.Top"]


def test_the_problem_and_the_person_outweigh_a_pom():
    files = TWO_TASKS | {"pom.xml": pom("two.Top")}
    assert "Main.java" in selected(files, required="Main").names
    assert "Main.java" in selected(files, main="Main").names


def test_copies_that_are_alike_count_once():
    code = main_class("Task2")
    selection = selected({"Task2 (1).java": code.replace(b"\n", b"\r\n"), "Task2.java": code})
    assert (selection.names, selection.unused) == ({"Task2.java": "Task2.java"}, ["Task2 (1).java"])


def test_copies_that_differ_are_never_guessed_between():
    files = {"Task.java": main_class("Task"), "Task (1).java": main_class("Task", "Object")}
    assert selected(files).unclear_mains == ["Task in Task (1).java", "Task in Task.java"]
    assert selected(files, main="Task in Task (1).java").names == {"Task.java": "Task (1).java"}

    helpers = {"Pair.java": java_class("Pair"), "Pair (1).java": java_class("Pair", "int a;")}
    with pytest.raises(UploadError, match=r"Pair \(1\).java and Pair.java each hold the class"):
        _ = selected(helpers | {"Task.java": main_class("Task", "Pair")}).names


def test_each_main_gets_the_copy_that_lies_beside_it():
    files = {}
    for folder in ("v1", "v2"):
        files[f"{folder}/Task.java"] = main_class("Task", "Pair")
        files[f"{folder}/Pair.java"] = java_class("Pair", f"int {folder};")
    assert len(selected(files).unclear_mains) == 2
    assert selected(files, main="v2/Task.java").names["Pair.java"] == "v2/Pair.java"


def test_exercises_may_each_have_a_helper_of_one_name():
    files = {f"{name}.java": main_class(name, "Map") + b"class Map {}" for name in ("A", "B")}
    assert list(selected(files, main="B").names) == ["B.java"]


def test_a_class_that_is_only_named_in_a_string_or_is_garbled_is_compiled():
    files = {
        "A.java": main_class("A", 'Garbled("jobs.ByName"); new Object'),
        "ByName.java": java_class("ByName", package="jobs"),
        "Garbled.java": b"public clas Garbled {}",
    }
    assert sorted(selected(files).names) == sorted(files)


def test_a_file_that_is_named_after_another_class_does_not_stand_for_it():
    files = {"Pair.java": main_class("Top", "Pair"), "Other.java": java_class("Pair")}
    assert selected(files).names == {"Top.java": "Pair.java", "Pair.java": "Other.java"}


def test_without_a_main_every_source_goes_to_the_compiler():
    files = {"A.java": java_class("A"), "B.java": b""}
    assert selected(files).scripts == files


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"mapper.py": b"import sys"}, "mapper.py is a Python script, but this problem takes Java"),
        ({"top.jar": zipped({"META-INF/MANIFEST.MF": ""})}, "Send the .java files that it was"),
        ({"Top.class": CLASS_FILE}, "Send the .java files that it was made from"),
        ({"a.zip": zipped({"bin/Top.class": CLASS_FILE})}, "bin/ is a folder that a build fills"),
        ({"pom.xml": pom("A")}, "Send the project's folder, with its .java files"),
        ({"Top.txt": main_class("Top")}, "If it is one, end its name in .java"),
        ({"work.rar": b"Rar!\x1a\x07"}, "Send the .java files themselves"),
        ({"module-info.java": b"module a {}"}, "module-info.java holds no class"),
        ({f"A{n}.java": b"" for n in range(JAVA.max_sources + 1)}, "more than 900 source files"),
        ({f"A{n}.java": b" " * 250_000 for n in range(20)}, "more than 4 MB of source files"),
        ({f"A{n}.java": main_class(f"A{n}") for n in range(201)}, "More than 200 classes"),
    ],
)
def test_what_cannot_be_graded_is_refused_with_what_to_do(files, words):
    with pytest.raises(UploadError) as caught:
        _ = selected(files).names
    assert words in str(caught.value)
    assert ".py " not in str(caught.value).replace("mapper.py ", "")


def test_java_sent_to_a_python_problem_is_named():
    sources = [Source("Top.java", io.BytesIO(main_class("Top")))]
    with pytest.raises(UploadError, match=r"Top.java is Java .* takes Python scripts \(.py\)"):
        select(sources, UploadRules(["mapper.py"]))


def test_what_was_selected_is_selected_again_unchanged():
    """`mapgrade submit` sends its selection to the portal, which selects once more."""
    chance = random.Random(1)
    choices = 0
    for _ in range(400):
        files = {}
        for _ in range(chance.randint(1, 7)):
            name, uses = chance.sample("ABCDE", 2)
            package = chance.choice(["", "", "p", "build"])
            folder = chance.choice(["", "src/", "src/p/", "old/", "bin/"])
            is_main = chance.random() < 0.4 or not files
            used = f"{chance.choice(['', 'p.', 'build.'])}{uses}"
            code = main_class(name, used, package) if is_main else java_class(name, used, package)
            files.setdefault(f"{folder}{name}{chance.choice(['', ' (1)'])}.java", code)
        try:
            first = selected(files)
            if first.unclear_mains:
                first = first.with_choices({"main": chance.choice(first.unclear_mains)})
            scripts = first.scripts
        except UploadError:
            continue
        choices += MAIN_CHOICE in scripts
        assert sorted([*first.names.values(), *first.unused]) == sorted(files)
        again = selected(scripts)
        assert sorted(again.scripts.values()) == sorted(scripts.values()), files
        assert again.ignored == []
    assert choices > 50


@pytest.mark.parametrize("stray", [b"import org.junit.Test;", b"import junit.framework.*;"])
def test_a_stray_import_makes_no_test_of_a_driver(stray):
    files = {"Driver.java": stray + main_class("Driver", "Pair"), "Pair.java": main_class("Pair")}
    assert selected(files).unclear_mains == ["Driver", "Pair"]


def test_a_choice_holds_over_every_main_and_when_it_is_sent_on():
    test = b"import org.junit.Test;" + main_class("Driver", "Pair").replace(b"{", b"{@Test", 1)
    files = {"Driver.java": test, "Pair.java": main_class("Pair")}
    assert chosen_main(selected(files).scripts) == "Pair"
    assert selected(files | {"pom.xml": pom("Driver")}).unclear_mains == ["Driver", "Pair"]
    files["old/Driver.java"] = main_class("Driver", package="old")
    sent = selected(files, main="Driver").scripts
    assert chosen_main(sent) == "Driver"
    assert selected(sent).scripts == sent


def test_loose_programs_are_an_author_each_but_not_in_an_authors_own_archive():
    def authors(uploads):
        files = [(name, io.BytesIO(content)) for name, content in uploads.items()]
        return sorted(read_class(files, "top", JAVA)[0])

    loose = {"ann.java": main_class("ann"), "bob.java": main_class("bob")}
    assert authors(loose) == authors({"class.zip": zipped(loose)}) == ["ann.java", "bob.java"]
    assert len(authors(loose | {"Pair.java": java_class("Pair")})) == 1
    tasks = zipped({f"{name}.java": main_class(name) for name in ("Task1", "Task2")})
    assert authors({"ann.zip": tasks, "bob.zip": tasks}) == ["ann", "bob"]


def test_a_class_is_read_by_author_and_a_project_is_one_author():
    project = {"src/main/java/a/A.java": main_class("A", package="a"), "src/test/T.java": b"t"}
    loose = {"A.java": main_class("A"), "B.java": java_class("B")}
    packaged = {f"org/{name}/A.java": java_class("A", package=f"org.{name}") for name in "ab"}
    works = {"ann": project, "bob": loose, "cy": packaged}
    whole = {f"{author}/{path}": works[author][path] for author in works for path in works[author]}
    for uploads in ({"class.zip": whole}, {f"{author}.zip": works[author] for author in works}):
        archives = [(name, io.BytesIO(zipped(files))) for name, files in uploads.items()]
        assert read_class(archives, "top", JAVA) == (works, [])


@pytest.mark.parametrize(
    "driver",
    [
        {"out/Driver.java": main_class("Driver")},
        {"src/Driver.java": main_class("Driver").replace(b"static ", b"")},
    ],
    ids=["in a build's folder", "not static"],
)
def test_a_doubtful_main_does_not_lose_without_a_question(driver):
    files = driver | {"src/Scrap.java": main_class("Scrap")}
    assert list(selected(files).unclear_mains) == ["Driver", "Scrap"]
    assert chosen_main(selected(files, main="Driver").scripts) == "Driver"
