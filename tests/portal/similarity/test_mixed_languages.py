"""A report on a class that wrote Spark programs in several languages, and in notebooks."""

from benchmarks.disguises.spark.python import as_notebook
from benchmarks.planting import load_class
from core.db.grading import Submission
from tests.support.assignments import assign
from tests.support.pages import soup
from tests.support.scripts import ODD
from tests.support.similarity import compared, first_pair, latest_pair


def test_each_language_is_compared_and_a_notebook_is_shown_by_cell(portal):
    script = load_class("bike-stations")["r07"]["bikes.py"]
    scala = load_class("bike-stations-scala")["a03"]
    attempts = {
        "student": [{"bikes.py": script}, {"hw3.scala": scala["hw3.scala"][:900]}],
        "classmate": [scala, {"work.ipynb": as_notebook(script), "META-INF/MANIFEST.MF": "x"}],
    }
    instructor = portal.visitor("instructor")
    assignment = assign(instructor)
    # A report reads only the stored files, so no Spark is needed to grade them.
    stored = {
        portal.visitor(name).hand_in("copy", ODD).id: work
        for name, works in attempts.items()
        for work in works
    }
    portal.work()
    for number, work in stored.items():
        blobs = {name: portal.services.blobs.put(text.encode()) for name, text in work.items()}
        portal.change(Submission, {"id": number}, scripts=blobs)

    report = compared(portal, instructor, assignment)
    assert "2 authors, by their closest match" in report
    assert "1 pair flagged" in report
    assert first_pair(portal, assignment) == latest_pair(portal, assignment)
    page = soup(instructor.get(first_pair(portal, assignment)))
    assert page.select("pre.code .cell")[0].text == "Cell 1"
    assert sum("takeOrdered" in line.text for line in page.select(".line.match")) == 2
