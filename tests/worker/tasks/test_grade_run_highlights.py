"""The grading task stores highlights, and the result page shows them."""

import pytest
from bs4 import BeautifulSoup

from tests.support.problems import copy_scripts


@pytest.mark.parametrize(
    ("code", "verdict"), [("while 0: pass", "Accepted"), ("while 0 pass", "Rejected")]
)
def test_a_result_page_shows_the_code_in_colour(portal, student, code, verdict):
    address = student.submit("copy", copy_scripts(mapper=code)).url.path
    portal.work()
    page = BeautifulSoup(student.get(address).text, "html.parser")
    assert verdict in page.h1.text
    line = page.find(id="mapper.py-2")
    assert [span.text for span in line.select(".keyword")] == ["while", "pass"]
