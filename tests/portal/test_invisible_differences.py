import html
import re

from tests.support.factories import make_problem
from tests.support.problems import copy_problem, copy_scripts


def text_of(page):
    return html.unescape(re.sub(r"<[^>]*>", "", page.text))


def test_the_report_and_the_mistakes_page_show_a_look_alike(portal, instructor, tmp_path):
    make_problem(portal, "cold", copy_problem(tmp_path / "cold", rows="Århus\t-2\n"))
    scripts = copy_scripts(reducer="print(input().replace('-', '\\u2212'))")
    submission = portal.visitor("student").hand_in("cold", scripts)
    portal.visitor("classmate").hand_in("cold", scripts)
    portal.work()
    report = text_of(portal.visitor("student").get(submission.url))
    assert "U+2212 (minus sign)" in report
    for text in (report, text_of(instructor.get(f"{portal.course.problem_url('cold')}/mistakes"))):
        assert "Århus→<U+2212>2" in text
