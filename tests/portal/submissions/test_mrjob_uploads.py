"""An mrjob job, from its upload to the page of its result."""

from problems.kinds.table import STARTERS
from problems.loader import load_folder
from tests.support.factories import make_problem
from tests.support.pages import soup


def test_a_job_is_picked_from_a_folder_and_its_crash_is_shown(portal, student):
    starter = load_folder(STARTERS["mrjob"]).with_only(["sample"])
    problem = make_problem(portal, "books", starter)
    text = soup(student.get(problem.url)).select_one("main").text
    assert "mrjob 0.7.4" in text
    assert "#!/usr/bin/env" not in text

    source = starter.reference["popular_books.py"].replace(b"sum(ones)", b"len(ones)")
    result = student.submit("books", {"hw/job (1).py": source, "hw/plot.py": b"print(1)\n"})
    portal.work()
    page = soup(student.get(result.url.path)).text
    for words in ("Runtime error", "job.py, line 13", "That was in reducer", "no length"):
        assert words in page
    assert "Not run: hw/plot.py" in page
