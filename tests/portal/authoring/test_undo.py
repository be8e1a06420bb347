"""Every change to a draft can be undone and redone, and is named in words."""

import random

from core.db.blob_columns import named_blobs
from core.db.drafts import DraftStep, TypedForm
from core.db.grading import CourseProblem
from core.storage.blobs import digest_of
from portal.authoring import history
from tests.support.authoring import PACKAGE, import_package, save
from tests.support.forms import PageForm
from tests.support.pages import said
from tests.support.scripts import RIGHT
from tests.support.typist import Typist, draft_of, offered, step_form


def test_each_sort_of_change_is_named_and_any_walk_gives_its_state(portal, instructor):
    edit = portal.problem.editor_url

    def upload(section, form, files, **typed):
        return PageForm(instructor, f"{edit}/{section}", f"{edit}/{form}").send(typed, files)

    data = {"file": ("big.txt", b"x")}
    scripts = [("files", each) for each in RIGHT.items()]
    changes = {
        "changed the title": lambda: save(instructor, "statement", title="New"),
        "changed “Memory (MB)” of the rules": lambda: Typist(instructor, "rules").type(
            {"limits.memory_mb": "64"}
        ),
        "added stage 2": lambda: save(instructor, "stages"),
        "removed stage 2": lambda: save(instructor, "stages", "stages/1", action="remove"),
        "added the dataset large": lambda: upload("datasets", "datasets", data, name="large"),
        "moved the dataset large earlier": lambda: save(
            instructor, "datasets", "datasets/2", action="earlier"
        ),
        "removed the dataset large": lambda: save(
            instructor, "datasets", "datasets/1", action="remove"
        ),
        "added big.txt": lambda: upload("files", "files", data),
        "added the solution reference": lambda: upload("solutions", "solutions", scripts),
        "edited in.txt": lambda: save(instructor, "text/in.txt", text="c"),
        "replaced the draft": lambda: import_package(instructor, PACKAGE, f"{edit}/import"),
    }
    states = [draft_of(portal)]
    for words, change in changes.items():
        change()
        assert offered(instructor).startswith(f"Undo: {words}")
        states.append(draft_of(portal))

    chance = random.Random(3)
    place = len(changes)
    for goal in (0, *chance.sample(range(len(states)), 2)):
        while place != goal:
            action = "undo" if goal < place else "redo"
            assert step_form(instructor, action).send().status_code == 200
            place += 1 if action == "redo" else -1
            assert draft_of(portal) == states[place]


def test_a_new_change_ends_redoing(instructor):
    save(instructor, "statement", title="One")
    assert said(step_form(instructor, "undo").send(), "status") == "Undone: changed the title."
    assert (offered(instructor), offered(instructor, "redo")) == ("Undo", "Redo: changed the title")
    save(instructor, "statement", markdown="Two")
    assert offered(instructor, "redo") == "Redo"


def test_a_stale_undo_takes_back_nobodys_work(either_portal):
    instructor, admin = (either_portal.visitor(who) for who in ("instructor", "admin"))
    typist = Typist(admin, "statement")
    typist.type({"markdown": "One"})
    assert offered(instructor) == "Undo: edited the statement, by admin"
    stale = step_form(instructor, "undo")
    typist.type({"markdown": "One, two"})
    assert stale.send().status_code == 409
    assert draft_of(either_portal)["statement.md"] == b"One, two"


def test_undoing_a_new_file_leads_to_a_page_that_is_still_there(portal, instructor):
    started = save(instructor, "files", purpose="side", new_name="stop.txt")
    assert started.url.path.endswith("/text/data/stop.txt")
    undone = step_form(instructor, "undo", "text/data/stop.txt").send()
    assert undone.url.path == f"{portal.problem.editor_url}/files"


def test_the_history_is_bounded_and_its_blobs_are_kept(portal, instructor, monkeypatch):
    monkeypatch.setattr(history, "MAX_STEPS", 2)
    for text in ("one", "two", "three", "four"):
        save(instructor, "statement", markdown=text)
    with portal.services.database.connect() as connection:
        kept = named_blobs(connection)
    assert portal.count(DraftStep) == 2
    assert [digest_of(text) in kept for text in (b"one", b"two", b"three")] == [False, True, True]


def test_the_history_goes_with_its_problem(either_portal):
    portal = either_portal
    instructor = portal.visitor("instructor")
    Typist(instructor, "statement").type({"markdown": "Mine", "title": ""})
    assert (portal.count(DraftStep), portal.count(TypedForm)) == (1, 1)
    instructor.post(f"{portal.problem.url}/delete")
    assert [portal.count(each) for each in (CourseProblem, DraftStep, TypedForm)] == [0, 0, 0]
