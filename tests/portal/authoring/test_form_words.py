"""What forms and the checklist say is in the forms' words, and leads to the field."""

import re

import pytest

from core.db.grading import CourseProblem
from tests.support.authoring import redraft, save
from tests.support.pages import said, soup

STREAMING = """
title = "Faulty"
validator = "gone.py"
side_files = ["gone.txt"]
own_pipeline = {}
[compare]
inexact = ["price"]
[rules.script."map.py"]
forbid = ["open"]
[[stage]]
mapper = { nothing = "map.py" }
combiner = "combine.py"
sort = "-k3,3"
writes = "a.txt"
saves = "a.txt"
optional = ["map.py"]
args = { "other.py" = ["1"] }
env = { PATH = "x" }
[[stage]]
name = "loop"
mapper = "m#.py"
reducer = "r.py"
reducers = 0
writes = "b.txt"
optional = ["r.py"]
[[criterion]]
name = "none"
[[criterion]]
name = "rows"
stage = "absent"
counters = ["a,b"]
compare = { order = "any" }
[[dataset]]
name = "empty"
threshold = 1
[[dataset]]
name = "large"
input = "gone.csv"
expected = "*.txt"
criteria = { rows = { points = 1 } }
"""
PROGRAM = """
kind = "spark"
title = "Faulty"
python = "3.8"
[program]
args = ["{input}", "{k}", "{q}"]
libraries = ["a:b:1", "a:b:2"]
[[dataset]]
name = "small"
input = { a = "a.txt", b = "b.txt" }
values = { k = "1", a = "2" }
[[dataset]]
name = "large"
generator = { script = "gone.py" }
"""
TOML = re.compile(r"problem\.toml|\w\[\d\]| = |\bkey_fields|own_pipeline|compare\.|solutions/")
KEYS = {"reducer", "reducers", "chain", "saves", "writes", "repeat", "args", "answer", "points"}
KEYS |= {"input", "generator", "stage", "counters", "checker", "name", "values"}


@pytest.mark.parametrize(("manifest", "at_least"), [(STREAMING, 20), (PROGRAM, 10)], ids=["a", "b"])
def test_the_list_of_faults_names_no_key_and_links_each_to_its_place(
    manifest, at_least, portal, instructor
):
    draft = {"problem.toml": portal.services.blobs.put(manifest.encode())}
    portal.change(CourseProblem, {"id": portal.problem.id}, draft=draft)
    links = soup(instructor.get(portal.problem.editor_url)).select(".to-do a")
    assert len(links) >= at_least
    pages = {}
    for link in links:
        assert not TOML.search(link.get_text())
        assert not KEYS & {code.get_text() for code in link.select("code")}
        address, _, anchor = link["href"].replace("%3A", ":").partition("#")
        if address not in pages:
            pages[address] = soup(instructor.get(address))
        assert link.get_text() in pages[address].select_one("#editor-to-do").get_text()
        assert not anchor or pages[address].find(id=anchor), link["href"]

    refused = instructor.post(f"{portal.problem.editor_url}/verify", action="publish")
    assert refused.status_code == 422
    assert not TOML.search(said(refused, "alert"))


def test_a_fault_links_to_the_very_field(portal, instructor):
    save(instructor, "stages", "stages/0", sort="-k2,2")
    link = soup(instructor.get(portal.problem.editor_url)).select_one(".to-do a")
    assert link["href"] == f"{portal.problem.editor_url}/stages#stages-0-sort"
    assert link.get_text().startswith(
        "Stage 1, “Sort by”: it uses field 2, but “Fields in the key”"
    )
    assert link.get_text().endswith("Set “Fields in the key” to 2.")


@pytest.mark.parametrize(
    ("section", "form", "typed", "words"),
    [
        ("rules", "rules", {"mapper.py:imports": "a-b"}, "“mapper.py may import” should be"),
        ("rules", "rules", {"python": "2"}, "“Python” should be a version"),
        ("stages", "stages", {"mapper-0": "a b"}, "A new stage, “Mapper” should be a plain file"),
        ("stages", "stages/0", {"repeat.feeds": "a"}, "Stage 1, “Rounds, at most”: this is needed"),
        ("criteria", "criteria", {}, "A new criterion, “Name”: this is needed"),
        ("datasets", "datasets", {"name": "a b", "new_name": "a"}, "A new dataset, “Name” should"),
        ("files", "manifest", {"manifest": "title = 1"}, "problem.toml, title: should be text"),
    ],
)
def test_a_refusal_speaks_toml_only_where_toml_is_typed(section, form, typed, words, instructor):
    purpose = {"purpose": "input"} if section == "datasets" else {}
    refused = save(instructor, section, form, **typed | purpose)
    assert refused.status_code == 422
    assert said(refused, "alert").startswith(words)


def test_what_verifying_advises_names_the_field(portal, instructor):
    redraft(portal, {"sample": "b\t1\na\t1\n"}, files={"statement.md": b"Copy it."})
    instructor.post(f"{portal.problem.editor_url}/verify")
    portal.work()
    steps = soup(instructor.get(portal.problem.editor_url)).select_one(".steps").get_text()
    assert "set “Order of rows” to any" in steps
    assert not TOML.search(steps.replace("solutions/", ""))


def test_the_tabs_are_a_checklist_and_next_leads_to_what_is_missing(portal, instructor):
    instructor.post(f"{portal.course.url}/new-problem", title="Top")
    edit = portal.course.editor_url("top")

    def checklist(section):
        page = soup(instructor.get(f"{edit}/{section}"))
        to_do = [each["id"] for each in page.select('#editor-tabs [data-state="to_do"]')]
        return [each.removeprefix("tab-") for each in to_do], page.find(id="next-tab")["href"]

    everything = ["statement", "stages", "datasets", "solutions"]
    assert checklist("statement") == (everything, f"{edit}/stages")
    save(instructor, "stages", edit=edit)
    save(instructor, "datasets", edit=edit, purpose="input", new_name="in.txt")
    for name in ("mapper.py", "reducer.py"):
        typed = {"name": "reference", "verdict": "accepted", "new_name": name}
        save(instructor, "solutions", edit=edit, **typed)
    assert checklist("solutions") == (["statement"], f"{edit}/statement")
    save(instructor, "statement", edit=edit, markdown="Count.")
    assert checklist("statement") == ([], edit)
