"""A Spark problem is set in the editor. A notebook crashes on it, and then a script passes."""

from playwright.sync_api import expect

from core.db.grading import CourseProblem
from core.jobs.limits import MB
from tests.support.browser.actions import click
from tests.support.browser.dropping import drop
from tests.support.browser.editor import Editor
from tests.support.factories import make_assignment, make_item
from tests.support.handles import ProblemHandle
from tests.support.notebooks import code_cell, notebook, picture, prose
from tests.support.portal import seed_data
from tests.support.problems import write_files
from tests.support.server import serving
from tests.support.spark_uploads import pyspark, starter

REFERENCE = starter().reference
SAMPLE = {"trips.txt": starter().files["data/sample.txt"].read_bytes()}
CRASHING = notebook(
    prose("# Busy stations"),
    "!pip install pyspark\nimport sys\nfrom pyspark import SparkContext\n\nsc = SparkContext()",
    # More than an upload may have, so it passes only if the browser drops it.
    code_cell("%%time\nlines = sc.textFile(sys.argv[1])", [picture(21 * MB)]),
    'fields = lines.map(lambda line: line.split(","))\n'
    # One record crashes, so it does not matter which task gets to it first.
    'trips = fields.map(lambda trip: ["harbour", "market"].index(trip[0]))\n'
    "trips.saveAsTextFile(sys.argv[2])",
)


def set_problem(page, screenshot):
    editor = Editor(page, screenshot, "spark", "Busy stations", starter().statement)
    rules = {"Arguments of the program": "{input} {output} {least}", "May not use": "collect"}
    editor.set_rules(rules, unticked=["Also try other numbers of partitions"])
    editor.add_dataset("sample", SAMPLE, "least=2")
    editor.add_reference(REFERENCE)
    editor.publish()


def wait_for_verdict(page, verdict):
    expect(page.locator("#progress")).to_be_visible()
    expect(page.locator("#progress[hx-get]")).to_have_count(0, timeout=600_000)
    assert page.locator("h1").inner_text().strip() == verdict


def test_a_notebook_crashes_and_then_a_script_is_accepted(tmp_path, open_page, screenshot):
    with serving(seed_data(tmp_path), MAPGRADE_ENGINE="local") as server:
        set_problem(open_page(server, "instructor"), screenshot)
        row = server.first(CourseProblem, slug="busy-stations")
        problem = ProblemHandle(server.course, row.id, row.slug)
        make_item(server, make_assignment(server), problem)
        page = open_page(server, "student")

        page.goto(problem.url)
        expect(page.locator(".facts")).to_contain_text("program.py {input} {output} {least}")
        drop(page, write_files(tmp_path / "draft", {"stations.ipynb": CRASHING}))
        expect(page.locator(".picked li")).to_have_count(1)
        screenshot(page, "spark-problem")
        click(page, "Submit for grading")
        wait_for_verdict(page, "Runtime error")
        screenshot(page, "spark-notebook-crash")
        steps = page.locator(".steps")
        text = steps.inner_text()
        for words in ("!pip install pyspark (cell 2, line 1)", "ValueError", "library"):
            assert words in text
        assert "py4j" not in text.lower()
        steps.get_by_role("link", name="stations.ipynb, cell 4, line 2").click()
        expect(page.locator(".line:target")).to_contain_text("index(trip[0])")

        page.goto(problem.url)
        files = {**REFERENCE, "scratch.py": pyspark("scratch"), "output/part-00000": ""}
        drop(page, write_files(tmp_path / "final", files))
        expect(page.locator(".picked li")).to_have_count(2)
        click(page, "Submit for grading")
        page.get_by_role("combobox", name="Program").select_option("final/busy_stations.py")
        screenshot(page, "spark-which-program")
        click(page, "Submit for grading")
        wait_for_verdict(page, "Accepted")
        screenshot(page, "spark-accepted")
        text = page.locator("main").inner_text()
        assert "on Spark" in text
        for word in ("mapper", "reducer", "Hadoop", "MANIFEST"):
            assert word not in text

        page.get_by_role("link", name="See the data flow").click()
        expect(page.locator("main")).to_contain_text("reduceByKey")
        screenshot(page, "spark-flow")
