"""A Java upload on the pages and in the API, up to the point at which it is stored."""

import pytest

from core.db.grading import Submission
from core.uploads.java.main_choice import MAIN_CHOICE
from tests.support.api import api_of, submit_by_api
from tests.support.factories import make_problem
from tests.support.java_uploads import CLASS_FILE, java_class, main_class, starter
from tests.support.pages import heading, said, soup
from tests.support.visitor import submission_at

TWO_MAINS = {
    "hw/One.java": main_class("One"),
    "hw/Two (1).java": main_class("Two", "Pair"),
    "hw/Pair.java": java_class("Pair"),
    "hw/bin/One.class": CLASS_FILE,
}


@pytest.fixture
def problem(portal):
    return make_problem(portal, "words", starter())


def test_the_problems_page_says_how_main_is_called_and_keeps_hidden_values(student, problem):
    text = soup(student.get(problem.url)).select_one("main").text
    assert "main {input} {output} {least}" in text
    assert "least = 2" in text
    assert "least = 40" not in text
    for word in ("Python", "python", "script", ".py"):
        assert word not in text


def test_the_student_is_asked_for_the_main_and_sees_only_their_own_files(portal, student, problem):
    asked = student.submit("words", TWO_MAINS)
    assert heading(asked) == "Which class is to be run?"
    assert [each["value"] for each in soup(asked).select("[name=main] option")] == [
        "",
        "One",
        "Two",
    ]
    refused = student.post(asked.url.path, main="Pair")
    assert (refused.status_code, said(refused, "alert")) == (422, "Choose the main class to run.")
    assert portal.count(Submission) == 0

    page = student.post(asked.url.path, main="Two")
    text = soup(page).select_one("main").text
    assert [each.text for each in soup(page).select("section.card h3")] == ["Pair.java", "Two.java"]
    for words in ("The main class is Two.", "hw/Two (1).java", "hw/One.java", "hw/bin/"):
        assert words in text
    assert "MANIFEST" not in text
    blob = portal.get(Submission, submission_at(page).id).scripts[MAIN_CHOICE]
    assert portal.services.blobs.read(blob) == b"Main-Class: Two\n"


def test_a_choice_that_meets_two_copies_of_a_class_is_explained(portal, student, problem):
    asked = student.submit("words", TWO_MAINS | {"hw/Pair (1).java": java_class("Pair", "int a;")})
    refused = student.post(asked.url.path, main="Two")
    assert refused.status_code == 422
    assert "each hold the class Pair" in said(refused, "alert")
    assert portal.count(Submission) == 0


def test_the_api_says_how_to_name_the_main(portal, problem):
    api, _ = api_of(portal, "student")
    listed = {each["slug"]: each["language"] for each in api.get("/api/v1/problems").json()}
    assert listed == {"copy": "Python", "words": "Java"}

    refused = submit_by_api(api, problem, TWO_MAINS)
    assert refused.status_code == 422
    assert refused.json()["detail"].endswith("One or Two? Add the field main=One.")

    key = {"Idempotency-Key": "a"}
    created = submit_by_api(api, problem, TWO_MAINS, data={"main": "Two"}, headers=key)
    assert (created.status_code, created.json()["unused"]) == (201, ["hw/One.java"])
    other = submit_by_api(api, problem, TWO_MAINS, data={"main": "One"}, headers=key)
    assert other.status_code == 422
    assert portal.count(Submission) == 1
