"""The editor saves what is typed as it is typed, and keeps what it cannot save."""

import json
import random
from datetime import timedelta

import pytest
from sqlalchemy import delete, update

from core.db.base import now
from core.db.drafts import DraftStep, TypedForm
from core.db.forms import FormReceipt
from core.db.notices import AuditEntry
from core.db.people import BrowserSession
from tests.support.authoring import SAMPLE_ROWS, manifest_of, redraft, save
from tests.support.forms import PageForm
from tests.support.pages import said, soup
from tests.support.typist import Typist, draft_of, offered


def statement(portal):
    return draft_of(portal).get("statement.md", b"").decode()


def unsaved_on_release(visitor):
    page = soup(visitor.get(visitor.database.problem.editor_url))
    return [" ".join(each.get_text().split()) for each in page.select(".unsaved-text")]


def test_a_sentence_is_one_step_and_one_audit_entry_and_takes_no_receipt(either_portal):
    portal = either_portal
    instructor = portal.visitor("instructor")
    before = portal.count(AuditEntry)
    typist = Typist(instructor, "statement")
    for text in ("Count", "Count the", "Count the\r\nwords"):
        assert typist.type({"markdown": text}) == ""
    assert statement(portal) == "Count the\nwords"
    assert (portal.count(DraftStep), portal.count(FormReceipt)) == (1, 0)

    portal.execute(update(DraftStep).values(changed_at=now() - timedelta(minutes=2)))
    typist.type({"markdown": "Count the\r\nwords. Then"})
    assert (portal.count(DraftStep), portal.count(AuditEntry)) == (2, before + 1)
    assert "Undo: edited the statement" in typist.parts.get_text()
    assert "NUL" in Typist(instructor, "text/in.txt").type({"text": "a\0"})


@pytest.mark.parametrize(
    ("form", "name", "text", "reason"),
    [
        ("statement", "title", "", "title"),
        ("rules", "compare.tolerance", "1e-", "“Tolerance” should be a number"),
        ("datasets/1", "points", "2,", "“Points” should be a number"),
        ("stages/0", "args", 'mapper.py "New', "quotation mark is not closed"),
        ("stages/0", "source-1", "more", "“Input 2” means nothing as it stands"),
        ("manifest", "manifest", 'title = "Half', "not valid TOML"),
        ("stages/new", "name", "second", "not added yet"),
        ("solutions/new", "verdict", "time_limit", "not added yet"),
    ],
)
def test_what_is_not_valid_yet_comes_back_with_its_reason(
    form, name, text, reason, portal, instructor
):
    before = draft_of(portal)
    assert reason in Typist(instructor, form).type({name: text})
    assert draft_of(portal) == before

    back = Typist(instructor, form)
    assert back.shown[name] == text
    assert not back.shown.is_folded_away
    assert reason in back.tag.select_one("[data-note]").get_text()
    (listed,) = unsaved_on_release(instructor)
    assert listed.startswith("Not saved, so it will not be published: what you typed into")


@pytest.mark.parametrize("kind", ["java", "spark", "mrjob"])
def test_every_kind_saves_its_own_fields(kind, portal, instructor):
    instructor.post(f"{portal.course.url}/new-problem", title="Top", source=f"kind:{kind}")
    edit = portal.course.editor_url("top")
    typist = Typist(instructor, "rules", edit)
    assert "quotation mark" in typist.type({"program.args": '{input} "a'})
    assert typist.type({"program.args": '{input} "a b"'}) == ""
    assert manifest_of(instructor, edit)["program"]["args"] == ["{input}", "a b"]


def test_one_faulty_field_does_not_hold_up_the_others(portal, instructor):
    Typist(instructor, "statement").type({"title": " ", "markdown": "Kept"})
    assert (statement(portal), manifest_of(instructor)["title"]) == ("Kept", "Copy")
    assert Typist(instructor, "statement").type({"title": "Mended"}) == ""
    assert (manifest_of(instructor)["title"], unsaved_on_release(instructor)) == ("Mended", [])


def test_unsaved_text_is_saved_or_discarded_without_javascript(portal, instructor):
    Typist(instructor, "rules").type({"limits.memory_mb": "6x"})
    Typist(instructor, "datasets/0").type({"points": "x"})
    save(instructor, "rules", **{"limits.memory_mb": "64"})
    assert len(unsaved_on_release(instructor)) == 1
    edit = portal.problem.editor_url
    PageForm(instructor, edit, f"{edit}/unsaved").send()
    assert unsaved_on_release(instructor) == []
    assert Typist(instructor, "datasets/0").shown["points"] == ""


def test_publishing_says_whose_text_it_leaves_out(portal, instructor):
    redraft(portal, {"sample": SAMPLE_ROWS}, files={"statement.md": b"Copy it."})
    Typist(portal.visitor("admin"), "rules").type({"limits.memory_mb": "6x"})
    assert "what admin typed into the rules" in unsaved_on_release(instructor)[0]
    assert Typist(instructor, "rules").shown["limits.memory_mb"] == ""
    done = instructor.post(f"{portal.problem.editor_url}/verify", action="publish")
    assert "Text typed into the rules is not saved" in said(done, "status")


@pytest.mark.parametrize("who", ["instructor", "admin"])
def test_two_tabs_never_overwrite_each_other_in_silence(who, portal, instructor):
    mine, theirs = Typist(instructor, "statement"), Typist(portal.visitor(who), "statement")
    theirs.type({"markdown": "Theirs"})
    assert "“Statement” was changed elsewhere" in mine.type({"markdown": "Mine", "title": "New"})
    assert (statement(portal), manifest_of(instructor)["title"]) == ("Theirs", "New")
    theirs.type({"markdown": "Theirs, longer"})
    assert theirs.answer["changed"]["title"]["value"] == "New"

    reloaded = Typist(instructor, "statement")
    assert reloaded.shown["markdown"] == "Mine"
    assert reloaded.shown.send().status_code == 409
    conflict = json.loads(reloaded.tag.select_one("[data-conflict]")["data-conflict"])
    assert conflict["value"] == "Theirs, longer"
    reloaded.stamp("markdown", conflict["hash"])
    assert reloaded.type({}) == ""
    assert (statement(portal), unsaved_on_release(instructor)) == ("Mine", [])
    assert "changed elsewhere" in theirs.type({"markdown": "Theirs, longer still"})


def test_requests_that_are_lost_repeated_or_late_leave_the_last_text(portal, instructor):
    chance = random.Random(7)
    typist = Typist(instructor, "datasets/0")
    other = Typist(instructor, "datasets/1")
    other.type({"name": "renamed"})
    requests = [typist.request({"name": f"name{n}", "points": str(n)}) for n in range(2, 10)]
    for request in [*chance.choices(requests[:-1], k=8), requests[-1], *requests[:3]]:
        assert typist.send(request).status_code == 200
    first = manifest_of(instructor)["dataset"][0]
    assert (first["name"], first["points"], unsaved_on_release(instructor)) == ("name9", 9, [])


def test_a_name_that_passes_through_another_datasets_renames_only_its_own(instructor):
    typist = Typist(instructor, "datasets/0")
    for name in ("hidde", "hidden", "hidden2"):
        assert typist.type({"name": name}) == ""
    assert [each["name"] for each in manifest_of(instructor)["dataset"]] == ["hidden2", "hidden"]


def test_a_request_that_is_sent_again_does_not_take_back_an_undo(portal, instructor):
    typist = Typist(instructor, "statement")
    request = typist.request({"markdown": "Mine"})
    typist.send(request)
    edit = portal.problem.editor_url
    PageForm(instructor, edit, f"{edit}/history", "#undo").send()
    assert typist.send(request).status_code == 200
    assert (statement(portal), offered(instructor, "redo")) == ("", "Redo: edited the statement")


def test_typing_follows_a_moved_dataset_and_outlives_a_removed_one(portal, instructor):
    typist = Typist(instructor, "datasets/0")
    save(instructor, "datasets", "datasets/1", action="earlier")
    typist.type({"points": "7"})
    assert [each.get("points") for each in manifest_of(instructor)["dataset"]] == [None, 7]
    save(instructor, "datasets", "datasets/1", action="remove")
    assert "was removed" in typist.type({"points": "77"})
    assert "points" not in manifest_of(instructor)["dataset"][0]
    assert "77" in unsaved_on_release(instructor)[0]


@pytest.mark.parametrize("fate", ["rename", "delete"])
def test_typing_never_reaches_a_problem_that_took_its_problems_address(fate, portal, instructor):
    typist = Typist(instructor, "statement")
    instructor.post(f"{portal.problem.url}/{fate}", title="Old", slug="old")
    instructor.post(f"{portal.course.url}/new-problem", title="Copy")
    assert Typist(instructor, "statement").hidden["owner"] != typist.hidden["owner"]
    assert typist.send(typist.request({"markdown": "For the old one"})).status_code == 404
    assert "For the old one" not in statement(portal)


def test_an_ended_session_and_a_huge_text_are_refused_and_store_nothing(portal, instructor):
    typist = Typist(instructor, "statement")
    huge = typist.request({"markdown": "a" * 600_000, "title": "a" * 600_000})
    assert typist.send(huge).status_code == 413
    portal.execute(delete(BrowserSession))
    assert typist.send(typist.request({"markdown": "Mine", "title": "T"})).status_code == 204
    assert (statement(portal), portal.count(TypedForm)) == ("", 0)
