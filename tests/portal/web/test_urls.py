"""Addresses that are built from the names of routes."""

import re

import pytest
from jinja2 import UndefinedError

from core.db.assignments import Assignment, Item
from core.db.grading import CourseProblem
from core.storage.remote_blobs import BLOBS
from portal.app import create_app
from portal.web.paths import PATHS
from portal.web.templating import templates
from portal.web.urls import url_for


def test_each_path_of_the_application_has_exactly_one_name():
    served = set(create_app(services=None).openapi()["paths"]) - {BLOBS + "/{digest}"}
    named = [re.sub(r":\w+}", "}", path) for name, path in PATHS.items() if name != "static_file"]
    assert sorted(named) == sorted(served)


def test_a_row_supplies_the_parameters_that_lead_to_it():
    item = Item(id=5, assignment=Assignment(id=4, course_id=3))
    assert url_for("regrade", item) == "/courses/3/assignments/4/items/5/regrade"
    assert url_for("team", item.assignment, team_id=7) == "/courses/3/assignments/4/teams/7"
    assert url_for("gradebook", item) == "/courses/3/gradebook"


def test_text_is_quoted_and_only_a_path_keeps_its_slashes():
    problem = CourseProblem(course_id=3, slug="a/b?c#{d}")
    assert url_for("problem", problem) == "/courses/3/problems/a%2Fb%3Fc%23%7Bd%7D"
    script = url_for("download_script", submission_id=2, role="lib/é 1%.py")
    assert script == "/submissions/2/scripts/lib/%C3%A9%201%25.py"


def test_a_query_repeats_a_list_and_leaves_out_none():
    query = {"assignment": [1, 2], "key": None, "without": "a&b c"}
    address = url_for("download_marks", course_id=3, name="m.csv", query=query, fragment="a b")
    assert address == "/courses/3/export/m.csv?assignment=1&assignment=2&without=a%26b+c#a%20b"
    assert url_for("sign_in", query={"next": None}) == "/sign-in"


@pytest.mark.parametrize(
    ("route", "parameters", "message"),
    [
        ("nowhere", {}, "No route is named"),
        ("course", {}, "needs a number or text for 'course_id'"),
        ("course", {"course_id": None}, "needs a number or text for 'course_id'"),
        ("course", {"course_id": 1, "page": 2}, "has no parameter 'page'"),
    ],
)
def test_a_mistake_raises(route, parameters, message):
    with pytest.raises(LookupError, match=message):
        url_for(route, **parameters)


def test_a_template_escapes_an_address_and_fails_on_an_undefined_row():
    link = templates.from_string("{{ url_for('audit_log', query={'who': who, 'before': 9}) }}")
    assert link.render(who='"<') == "/admin/audit?who=%22%3C&amp;before=9"
    with pytest.raises((TypeError, UndefinedError)):
        templates.from_string("{{ url_for('course', course) }}").render()
