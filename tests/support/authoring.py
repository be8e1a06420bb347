"""Imports, edits and publishes problems."""

import re
import tomllib
from html.parser import HTMLParser

from core.db.grading import CourseProblem, ProblemVersion
from core.db.work import Lane
from tests.support.problems import COPY_STAGE, SAMPLE, filed
from tests.support.scripts import RIGHT
from tests.support.zips import zipped

SAMPLE_ROWS = "a\t1\nb\t2\n"
HIDDEN_ROWS = "MARKER\n"
_MANIFEST = f'\ufefftitle = "Mine"  # a comment\n{COPY_STAGE}{SAMPLE}'
PACKAGE = {
    "problem.toml": _MANIFEST.replace("\n", "\r\n").encode(),
    "in.txt": b"caf\xe9\r\nb",
    "out.txt": b"\xef\xbb\xbfb\t\r\ncaf\xe9\t",
    ".gitignore": b"*.pyc\n",
    "notes/\u00e9t\u00e9.md": b"",
    **filed("accepted/reference", RIGHT),
}
"""The files of a sound problem `mine`, with bytes and names that a careless copy would change."""


def import_package(instructor, files, path=None):
    """Imports files as a zip, by default as a new problem, and opens that for practice."""
    path = path or f"{instructor.course.url}/new-problem/import"
    response = instructor.post(path, files={"file": ("p.zip", zipped(files))})
    if response.url.path.endswith("/import/confirm"):
        response = instructor.post(response.url.path, ticket=response.url.params["ticket"])
    if edit := re.match(r".*/edit", response.url.path):
        instructor.post(f"{edit[0]}/open", action="practice")
    return response


def manifest_of(instructor, edit=None):
    """The draft's problem.toml, parsed. `edit` is an editor's address, by default `copy`'s."""
    edit = edit or instructor.database.problem.editor_url
    return tomllib.loads(instructor.get(f"{edit}/file/problem.toml").text.lstrip("\ufeff"))


def save(instructor, section, form=None, edit=None, **changes):
    """Sends a form from a section of the editor as it was drawn, but for these changes."""
    edit = edit or instructor.database.problem.editor_url
    path = f"{edit}/{form or section}"
    fields = Forms(instructor.get(f"{edit}/{section}")).by_action[path]
    return instructor.post(path, **fields | changes)


def redraft(portal, datasets, settings="", files=()):
    """Gives `copy` a draft with these rows, by dataset. Only the first dataset is visible."""
    manifest = f'title = "Copy"\n{settings}\n{COPY_STAGE}'
    contents = dict(files)
    for place, (name, rows) in enumerate(datasets.items()):
        manifest += f'[[dataset]]\nname = "{name}"\ninput = "{name}.txt"\nexpected = "{name}.txt"\n'
        if place == 0:
            manifest += "visible = true\n"
        contents[f"{name}.txt"] = rows.encode()
    contents["problem.toml"] = manifest.encode()
    contents |= filed("accepted/reference", RIGHT)
    draft = {path: portal.services.blobs.put(content) for path, content in contents.items()}
    portal.change(CourseProblem, {"id": portal.problem.id}, draft=draft)


def verify_and_publish(portal, instructor):
    """Presses that button for `copy`, and lets a worker take the draft as sound, untried."""
    response = instructor.propose(f"{portal.problem.editor_url}/verify", action="publish")
    assert response.status_code == 200, response.text
    portal.change(ProblemVersion, is_bundled=True)
    portal.work(Lane.PUBLISHING)


class Forms(HTMLParser):
    """What a browser would send for each form on a page, by its action."""

    def __init__(self, page):
        super().__init__()
        self.by_action = {}
        self.fields = {}
        self.open = None
        self.feed(page.text)

    def handle_starttag(self, tag, pairs):
        attributes = dict(pairs)
        name = attributes.get("name")
        if tag == "form":
            self.fields = self.by_action[attributes.get("action")] = {}
        elif tag == "button" and "formaction" in attributes:
            self.by_action[attributes["formaction"]] = self.fields
        elif tag == "input" and attributes.get("type") == "checkbox":
            self.fields |= {name: "on"} if "checked" in attributes else {}
        elif tag in ("input", "textarea", "select"):
            self.open = (tag, name)
            self.fields[name] = attributes.get("value", "")
        elif tag == "option" and "selected" in attributes:
            self.fields[self.open[1]] = attributes["value"]

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.fields[self.open[1]] = data.removeprefix("\n")
            self.open = None

    def handle_endtag(self, tag):
        self.open = None if tag == "textarea" else self.open
