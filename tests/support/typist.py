"""Types into the editor as its page's script does, and reads the draft and the buttons."""

import json
import secrets

from bs4 import BeautifulSoup

from core.db.grading import CourseProblem
from tests.support.forms import PageForm
from tests.support.pages import soup
from tests.support.refusals import watched


class Typist:
    """One form of one tab, such as `rules` or `datasets/0`, with what is not saved of it yet."""

    def __init__(self, visitor, form, edit=None):
        self.visitor = visitor
        self.edit = edit or visitor.database.problem.editor_url
        is_file = form.startswith("text/")
        self.section = "files" if form == "manifest" or is_file else form.partition("/")[0]
        page = visitor.get(f"{self.edit}/{form if is_file else self.section}")
        self.tag = soup(page).select_one(f'form[data-form="{form}"]')
        self.shown = PageForm(visitor, page, self.tag["action"])
        self.hidden = {each["name"]: each["value"] for each in self.tag.select("[type=hidden]")}
        del self.hidden["form_key"]
        self.hidden |= {"form": form, "writer": secrets.token_hex(12), "section": self.section}
        self.hidden["owner"] = soup(page).find(id="editor")["data-owner"]
        self.sequence = 0
        names = json.loads(self.tag.get("data-unsaved", "[]"))
        self.edited = {name: self.shown[name] or "" for name in names}

    def request(self, texts):
        """Makes the next request without sending it."""
        self.sequence += 1
        self.edited |= texts
        typed = {f"text:{name}": text for name, text in self.edited.items()}
        return self.hidden | typed | {"sequence": str(self.sequence)}

    def send(self, request):
        """Sends a request, whose answer the page never gets."""
        headers = {"HX-Request": "true"}
        return watched(self.visitor.http.post(f"{self.edit}/typing", data=request, headers=headers))

    def type(self, texts):
        """Types, and takes the answer. Returns why something is not saved, or "" if all is."""
        response = self.send(self.request(texts))
        assert response.status_code == 200, response.text
        self.answer = response.json()
        self.parts = BeautifulSoup(self.answer["html"], "html.parser")
        for name in set(self.edited) - set(self.answer["unsaved"]):
            del self.edited[name]
            self.stamp(name, self.answer["written"].get(name, ""))
        for name, changed in self.answer["changed"].items():
            self.stamp(name, changed["hash"])
        self.hidden |= self.answer["identity"]
        return self.parts.select_one("[data-note]").get("data-reason", "")

    def stamp(self, name, seen):
        self.hidden["form_stamp"] = json.dumps(json.loads(self.hidden["form_stamp"]) | {name: seen})


def draft_of(portal, slug="copy"):
    """The content of each file of a problem's draft, by its path."""
    draft = portal.first(CourseProblem, slug=slug).draft
    return {path: portal.services.blobs.read(blob) for path, blob in draft.items()}


def step_form(visitor, action, page="statement"):
    """The form of the button `undo` or `redo`."""
    edit = visitor.database.problem.editor_url
    return PageForm(visitor, f"{edit}/{page}", f"{edit}/history", f"#{action}")


def offered(visitor, action="undo"):
    """What the button `undo` or `redo` says."""
    return step_form(visitor, action).tag.button.get_text()
