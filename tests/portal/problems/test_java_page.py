"""The page of a Java problem speaks of Java, and says when no worker can grade it."""

from core.db.grading import ProblemVersion
from tests.support.factories import make_problem
from tests.support.problems import bundled


def test_it_names_the_arguments_and_says_nothing_of_python(portal, student):
    problem = make_problem(portal, "films", bundled("movielens-favourites-java"))
    page = student.get(problem.url).text
    assert "How your program is run" in page
    assert "<code>{output}/job3</code>" in page
    assert [word for word in ("Python", "python3", "your scripts") if word in page] == []


def test_only_staff_are_told_how_to_get_a_worker_with_java(portal, student, instructor):
    problem = make_problem(portal, "films", bundled("movielens-top-ten-java"))
    portal.change(ProblemVersion, {"problem_id": problem.id}, engine="java", python="3.10")
    page = student.get(problem.url).text
    assert "waits for a worker that has Java" in page
    assert "Reload in a moment" not in page
    assert "mapgrade hadoop install" not in page
    assert "mapgrade hadoop install" in instructor.get(problem.url).text
