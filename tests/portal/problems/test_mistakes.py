"""The page on which staff see a class's common mistakes."""

import html
import re

from tests.support.factories import make_problem
from tests.support.problems import (
    copy_problem,
    copy_scripts,
)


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


def test_staff_see_who_shares_a_mistake(portal):
    for who, extra in (
        ("student", "a header"),
        ("student", "a header"),
        ("classmate", "a header"),
        ("admin", "x"),
    ):
        portal.visitor(who).submit("copy", copy_scripts(reducer=f"print('{extra}')"))
    portal.work()
    path = f"{portal.problem.url}/mistakes"
    page = portal.visitor("instructor").get(path).text
    assert re.findall(r"(\d+) people printed the same", page) == ["2"]
    assert re.search(r"extra-output.*?</meter> (\d)", page, re.S)[1] == "3"
    assert portal.visitor("student").get(path).status_code == 404
