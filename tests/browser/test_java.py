"""A Java problem is set in the editor, and a student's Maven project gets each sort of report."""

from playwright.sync_api import expect

from core.db.grading import CourseProblem
from tests.support.browser.actions import click
from tests.support.browser.dropping import drop
from tests.support.browser.editor import Editor
from tests.support.factories import make_assignment, make_item
from tests.support.handles import ProblemHandle
from tests.support.java_uploads import CLASS_FILE, main_class, starter
from tests.support.portal import seed_data
from tests.support.problems import write_files
from tests.support.server import serving

REFERENCE = starter().reference
RIGHT = b"package words;\n\n" + REFERENCE["FrequentWords.java"]
WRONG = RIGHT.replace(b"total >= ", b"total > ")
BROKEN = RIGHT.replace(b"total += count.get();", b"total += cuont.get();")
BROKEN_LINE = BROKEN.partition(b"cuont")[0].count(b"\n") + 1
DATASETS = {
    "sample": ({"part-0": b"map the keys\n", "part-1": b"sort the keys\nthe end\n"}, "least=2"),
    "secret": ({"text.txt": b"a b a c a b\n"}, "least=3"),
}


def maven_project(folder, code):
    """A project as an IDE leaves it, with its template's `App` and a pom that names no main."""
    files = {
        "pom.xml": "<project><artifactId>words</artifactId></project>",
        "src/main/java/words/FrequentWords.java": code,
        "src/main/java/words/App.java": main_class("App", package="words"),
        "src/test/java/words/AppTest.java": "import org.junit.Test; class AppTest {}",
        "target/classes/words/App.class": CLASS_FILE,
        ".idea/workspace.xml": "",
    }
    return write_files(folder / "words", files)


def set_problem(page, screenshot):
    editor = Editor(page, screenshot, "java", "Frequent words", starter().statement)
    editor.set_rules({"Arguments of main": "{input} {output} {least}"})
    for name, (files, values) in DATASETS.items():
        editor.add_dataset(name, files, values)
    editor.add_reference(REFERENCE)
    editor.publish()


def test_a_maven_project_is_rejected_then_wrong_then_accepted(tmp_path, open_page, screenshot):
    with serving(seed_data(tmp_path), MAPGRADE_ENGINE="local") as server:
        set_problem(open_page(server, "instructor"), screenshot)
        row = server.first(CourseProblem, slug="frequent-words")
        problem = ProblemHandle(server.course, row.id, row.slug)
        make_item(server, make_assignment(server, attempt_limit=2), problem)
        page = open_page(server, "student")

        def hand_in(name, code, attempts):
            page.goto(problem.url)
            expect(page.locator("form[data-upload]")).to_contain_text(attempts)
            drop(page, maven_project(tmp_path / name, code))
            expect(page.locator(".picked li")).to_have_count(4)
            screenshot(page, "java-problem")
            click(page, "Submit for grading")
            page.get_by_label("Main class").select_option("words.FrequentWords")
            screenshot(page, "java-which-main")
            click(page, "Submit for grading")
            expect(page.locator("h1")).to_have_text(name)
            expect(page.locator("#progress[hx-get]")).to_have_count(0)
            screenshot(page, f"java-{name.lower().replace(' ', '-')}")

        hand_in("Rejected", BROKEN, "2 attempts left")
        note = page.locator(f'[id="FrequentWords.java-{BROKEN_LINE}"] + .note')
        expect(note).to_contain_text("cuont")
        for name in ("words/App.java", "words/AppTest.java", "words/pom.xml", "words/target/"):
            expect(page.locator(".findings")).to_contain_text(name)

        hand_in("Wrong answer", WRONG, "2 attempts left")
        expect(page.locator(".steps")).to_contain_text("keys→2")

        hand_in("Accepted", RIGHT, "1 attempt left")
        text = page.locator("main").inner_text()
        assert "The main class is words.FrequentWords." in text
        for word in ("Python", "script", "MANIFEST"):
            assert word not in text
