"""The manual is served whole, and every page of the portal links to its part."""

import re

import pytest

from portal.help.pages import CONTENTS, MANUAL, manual_page
from portal.web.templating import templates

SOURCES = {
    name: templates.loader.get_source(templates, name)[0] for name in templates.list_templates()
}
EXTENDED = {
    name for source in SOURCES.values() for name in re.findall(r'{% extends "(.*?)"', source)
}
WITHOUT_HELP = ("help/contents.html", "help/page.html", "similarity/standalone.html")
PAGES = [
    name
    for name, source in SOURCES.items()
    if "{% extends" in source and name not in EXTENDED and name not in WITHOUT_HELP
]


def test_the_contents_list_every_page_once():
    listed = [name for names in CONTENTS.values() for name in names]
    assert sorted(listed) == sorted(file.stem for file in MANUAL.glob("*.md"))


def test_every_link_and_picture_leads_somewhere_without_an_account(portal):
    visitor = portal.visitor(None)
    waiting, seen = {"/help"}, set()
    while waiting:
        seen.add(path := waiting.pop())
        answer = visitor.get(path)
        assert (path, answer.status_code) == (path, 200)
        if not path.endswith(".png"):
            assert not re.search(r'href="[^"]*\.md\b', answer.text)
            waiting |= set(re.findall(r'href="(/help[^"#]*)', answer.text)) - seen
            pictures = re.findall(r'src="([\w-]+\.png)"', answer.text)
            waiting |= {f"/help/{name}" for name in pictures} - seen
    assert len(seen) > len(list(MANUAL.glob("*.md")))


@pytest.mark.parametrize("path", ["absent", "..%2FREADME", "absent.png", "students.md", "%00"])
def test_nothing_else_is_served(portal, path):
    assert portal.visitor(None).get(f"/help/{path}").status_code == 404


def test_every_page_names_help_that_exists():
    wrong = []
    for name in PAGES:
        setting = re.search(r"{% set help = (.*?) %}", SOURCES[name])
        topics = re.findall(r'"([\w-]+)#?([\w-]*)"', setting[1]) if setting else []
        if not topics:
            wrong.append((name, "names none"))
        for page, anchor in topics:
            is_listed = any(page in names for names in CONTENTS.values())
            if not is_listed or (anchor and anchor not in manual_page(page).anchors):
                wrong.append((name, page, anchor))
    assert len(PAGES) > 40
    assert wrong == []


def test_the_link_is_in_the_header(portal, student):
    assert 'href="/help/students' in student.get(portal.problem.url).text.partition("<main")[0]
