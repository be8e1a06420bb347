"""A Spark upload on the pages and in the API, up to the point at which it is stored."""

import json

import pytest

from core.db.grading import Submission
from core.jobs.limits import MB
from tests.support.api import api_of, submit_by_api
from tests.support.factories import make_problem
from tests.support.notebooks import code_cell, notebook, picture, prose
from tests.support.pages import heading, said, soup
from tests.support.spark_uploads import pyspark, scala_main, starter

TWO = {"hw/task1 (2).py": pyspark("a"), "hw/Task2.scala": scala_main("Task2")}


@pytest.fixture
def problem(portal):
    return make_problem(portal, "trips", starter())


def test_the_problems_page_gives_the_command_and_keeps_hidden_values(student, problem):
    text = soup(student.get(problem.url)).select_one("main").text
    for words in ("spark-submit program.py {input} {output} {least}", "least = 2", "pandas"):
        assert words in text
    for words in ("least = 20", "mapper", "reducer", "Hadoop", "#!/usr/bin/env"):
        assert words not in text


def test_the_student_is_asked_which_program_to_run(portal, student, problem):
    asked = student.submit("trips", TWO)
    assert heading(asked) == "Which program is to be run?"
    refused = student.post(asked.url.path, main="other")
    assert (refused.status_code, said(refused, "alert")) == (422, "Choose the program to run.")

    page = soup(student.post(asked.url.path, main="hw/task1 (2).py"))
    assert [each.text for each in page.select("section.card h3")] == ["task1.py"]
    assert "Not run: hw/Task2.scala" in page.text
    assert portal.count(Submission) == 1


def test_a_notebook_is_stored_without_outputs_and_shown_by_cell(student, problem):
    def upload(last_line):
        cells = [prose("<b>Notes</b>"), "!ls <b>\nx = 1", code_cell(last_line, [picture(2 * MB)])]
        return soup(student.submit("trips", {"work.ipynb": notebook(*cells)}))

    page = upload("print(x)")
    shown = [each.text.strip() for each in page.select("pre.code > span")]
    assert shown == ["Cell 2", "!ls <b>", "x = 1", "Cell 3", "print(x)"]
    assert page.find(id="work.ipynb-3").text.strip() == "print(x)"
    download = student.get(page.find("a", string="Download")["href"]).content
    assert len(download) < 1000
    assert json.loads(download)["cells"][2]["source"] == "print(x)"

    changes = upload("print(x + 1)").select_one("pre.changes").text
    assert changes.splitlines()[-3:] == [" # Cell 3", "-print(x)", "+print(x + 1)"]


def test_the_api_lists_the_languages_and_says_how_to_name_the_main(portal, problem):
    api, _ = api_of(portal, "student")
    listed = {each["slug"]: each["languages"] for each in api.get("/api/v1/problems").json()}
    assert listed == {"copy": [], "trips": ["Python", "Scala", "Java"]}

    refused = submit_by_api(api, problem, TWO)
    assert refused.status_code == 422
    assert refused.json()["detail"].endswith("Add the field main=Task2.")
    created = submit_by_api(api, problem, TWO, data={"main": "task1"})
    assert (created.status_code, created.json()["unused"]) == (201, ["hw/Task2.scala"])
    (finding,) = created.json()["findings"]
    assert finding["message"].startswith("Not run: hw/Task2.scala. Only one program")
