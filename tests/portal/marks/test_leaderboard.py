"""An assignment's leaderboard."""

import re

from tests.support.assignments import assign
from tests.support.scripts import RIGHT


def test_the_leaderboard_names_nobody(portal, instructor, student):
    assignment = assign(instructor, has_leaderboard="on")
    for visitor in (student, portal.visitor("classmate"), instructor):
        visitor.submit("copy", RIGHT)
    portal.work()
    page = student.get(assignment.url).text
    assert len(re.findall(r"<span>\d\. \w+ \w+ \d+", page)) == 2
    assert page.count("(you)") == 1
    assert "classmate" not in page
