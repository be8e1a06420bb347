"""What all forms share: repeats, races, refusals, messages and ended sessions."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlalchemy import delete, select, update

from core.db.base import now
from core.db.forms import FormReceipt
from core.db.grading import CourseProblem, Submission
from core.db.people import BrowserSession
from portal.app import create_app
from portal.authoring import creating
from portal.credentials.sessions import COOKIE
from portal.web import refill
from portal.web.bodies import SMALL_BODY
from portal.web.notices import NOTICE_COOKIE
from portal.web.sent import SentForm
from tests.support.authoring import manifest_of
from tests.support.forms import PageForm
from tests.support.pages import said, soup
from tests.support.scripts import DISTINCT
from tests.support.visitor import PASSWORD

TEXT = "\nTwo  lines & <b>a tag</b>,\r\n</textarea> and “é”"


def editor(visitor, section, form=None):
    edit = visitor.database.problem.editor_url
    return PageForm(visitor, f"{edit}/{section}", f"{edit}/{form or section}")


def new_problem_form(visitor):
    path = f"{visitor.course.url}/new-problem"
    return PageForm(visitor, path, path)


def statement_of(visitor):
    return editor(visitor, "statement")["markdown"]


def test_two_clicks_at_once_on_two_servers_make_one_thing(either_portal, monkeypatch):
    portal = either_portal
    first = new_problem_form(portal.visitor("instructor"))
    portal.app = create_app(portal.services)
    elsewhere = portal.visitor(cookies=dict(first.visitor.http.cookies))
    has_begun = threading.Event()
    second_waits = threading.Event()
    add = creating.add_problem

    def add_once_the_second_waits(*arguments):
        has_begun.set()
        assert second_waits.wait(30)
        return add(*arguments)

    async def waiting(_):
        second_waits.set()

    monkeypatch.setattr(creating, "add_problem", add_once_the_second_waits)
    monkeypatch.setattr("portal.web.receipts.sleep", waiting)
    with ThreadPoolExecutor() as pool:
        one = pool.submit(first.send, {"title": "Mine"})
        assert has_begun.wait(30)
        first.visitor = elsewhere
        answers = [first.send({"title": "Mine"}), one.result()]
    assert {each.url.path for each in answers} == {f"{portal.course.editor_url('mine')}/statement"}
    assert {said(each, "status") for each in answers} == {"Created the problem mine, as a draft."}
    assert portal.count(CourseProblem) == 2


def test_the_same_page_with_other_text_or_another_file_is_a_new_request(portal, instructor):
    form = new_problem_form(instructor)
    upload = editor(instructor, "files")
    for title in ("One", "Two", "One"):
        form.send({"title": title})
    assert portal.count(CourseProblem) == 3
    upload.send(files={"file": ("stop.txt", b"a")})
    assert upload.send(files={"file": ("stop.txt", b"b")}).status_code == 409  # it never showed a


def test_a_late_repeat_does_not_claim_a_new_success(portal, instructor):
    form = new_problem_form(instructor)
    form.send({"title": "Mine"})
    portal.execute(update(FormReceipt).values(answered_at=now() - timedelta(minutes=5)))
    assert "nothing was done a second time" in said(form.send({"title": "Mine"}), "status")

    portal.execute(update(FormReceipt).values(created_at=now() - timedelta(days=2)))
    form.send({"title": "Other"})
    assert portal.count(FormReceipt) == 1


@pytest.mark.parametrize("age", [5, -55], ids=["earlier", "before the clock was set back"])
def test_a_click_whose_server_died_is_not_repeated_blindly(portal, instructor, age):
    form = new_problem_form(instructor)
    form.send({"title": "Mine"})
    died = {"answered_at": None, "created_at": now() - timedelta(minutes=age)}
    portal.execute(update(FormReceipt).values(died))
    refused = form.send({"title": "Mine"})
    assert refused.status_code == 409
    assert "Look whether it took effect" in said(refused, "alert")
    assert (form.on(refused)["title"], portal.count(CourseProblem)) == ("Mine", 2)


def test_after_our_fault_the_text_is_given_back_and_can_be_sent_again(portal, monkeypatch):
    form = new_problem_form(portal.visitor("instructor", raise_server_exceptions=False))
    with monkeypatch.context() as patch:
        patch.setattr(creating, "record", lambda *_, **__: 1 / 0)
        failed = form.send({"title": "Mine"})
    assert (failed.status_code, soup(failed).textarea.get_text().strip()) == (500, "Mine")
    assert form.send({"title": "Mine"}).status_code == 200
    assert portal.count(CourseProblem) == 2


def test_a_token_is_made_once_and_is_not_in_its_receipt(portal, student):
    form = PageForm(student, "/account", "/account/tokens")
    token = soup(form.send({"name": "laptop"})).select_one(".secret").get_text().rpartition("=")[2]
    again = form.send({"name": "laptop"})
    assert "shown only once" in said(again, "status")
    assert again.text.count("/revoke") == 1
    with portal.services.database.connect() as connection:
        receipts = connection.execute(select(FormReceipt)).all()
    assert receipts
    assert token not in str(receipts)


@pytest.mark.parametrize("got_the_new_cookie", [True, False])
def test_a_second_click_on_a_new_password_is_told_of_the_first(got_the_new_cookie, student):
    form = PageForm(student, "/account", "/account/password")
    old = student.http.cookies[COOKIE]
    typed = {"current": PASSWORD, "password": "another long password"}
    first = said(form.send(typed), "status")
    if not got_the_new_cookie:
        student.http.cookies.clear()
        student.http.cookies[COOKIE] = old
    assert "password" in first
    assert said(form.send(typed), "status") == first


def test_an_upload_of_scripts_takes_out_no_receipt(portal, student):
    form = PageForm(student, portal.problem.url, f"{portal.problem.url}/submit")
    for _ in range(2):
        form.send(files=[("files", each) for each in DISTINCT.items()])
    assert (portal.count(Submission), portal.count(FormReceipt)) == (1, 0)


def test_a_success_is_said_once_and_not_to_a_background_request(portal, instructor):
    editor(instructor, "statement").send({"title": "New"}, follow_redirects=False)
    for header in ("HX-Request", "X-Requested-With"):
        assert (
            said(instructor.get(portal.problem.editor_url, headers={header: "true"}), "status")
            == ""
        )
    assert said(instructor.get(portal.problem.editor_url), "status") == "Saved to the draft."
    assert said(instructor.get(portal.problem.editor_url), "status") == ""
    instructor.http.cookies[NOTICE_COOKIE] = "0000.good%20Planted"
    page = instructor.get(portal.problem.editor_url)
    assert page.url.path == portal.problem.editor_url
    assert "Planted" not in page.text


def test_a_stale_form_comes_back_with_both_peoples_changes(portal, instructor):
    mine = editor(instructor, "rules")
    theirs = {"limits.memory_mb": "64", "vary_schedules": None, "rules.shebang": "warn"}
    editor(portal.visitor("admin"), "rules").send(theirs | {"rules.forbid": "open"})
    refused = mine.send({"limits.cpu_seconds": "7", "rules.forbid": "sorted"})
    assert refused.status_code == 409
    for words in (
        "Memory (MB) is now 64.",
        "Also try other value orders and splits is now not ticked.",
        "Shebang is now Warn, and grade as if mended.",
        "May not use is now open, and you changed it too.",
    ):
        assert words in said(refused, "alert")
    assert mine.on(refused).send().status_code == 200
    manifest = manifest_of(instructor)
    assert manifest["limits"] == {"memory_mb": 64, "cpu_seconds": 7}
    assert manifest["rules"] == {"forbid": ["sorted"], "shebang": "warn"}
    assert manifest["vary_schedules"] is False


def test_a_refusal_for_another_reason_does_not_make_a_stale_form_fresh(portal, instructor):
    mine = editor(instructor, "statement")
    editor(portal.visitor("admin"), "statement").send({"markdown": "Theirs"})
    refused = mine.send({"csrf_token": "of an earlier session", "title": "Mine"})
    assert refused.status_code == 403
    assert mine.on(refused).send().status_code == 409
    assert statement_of(instructor) == "Theirs"


def test_of_two_saves_at_once_one_is_refused(either_portal):
    people = [either_portal.visitor(who) for who in ("instructor", "admin")]
    for page, action, name in (
        (
            f"{either_portal.problem.editor_url}/statement",
            f"{either_portal.problem.editor_url}/statement",
            "markdown",
        ),
        (either_portal.course.url, f"{either_portal.course.url}/settings", "title"),
    ):
        forms = [PageForm(each, page, action) for each in people]
        with ThreadPoolExecutor() as pool:
            sent = [pool.submit(forms[n].send, {name: f"Text {n}"}) for n in range(2)]
        statuses = [each.result().status_code for each in sent]
        assert sorted(statuses) == [200, 409]
        assert PageForm(people[0], page, action)[name] == f"Text {statuses.index(200)}"


def test_changes_to_other_parts_of_a_draft_refuse_nothing(portal, instructor):
    admin = portal.visitor("admin")
    hidden = editor(instructor, "datasets", "datasets/1")
    rules = editor(instructor, "rules")
    upload = editor(instructor, "datasets", "datasets/1/files")
    editor(admin, "statement").send({"title": "Theirs"})
    editor(admin, "datasets", "datasets/0").send({"action": "remove"})
    assert rules.send({"limits.memory_mb": "64"}).status_code == 200
    refused = hidden.send({"points": "many"})
    assert refused.status_code == 422
    assert (
        PageForm(instructor, refused, f"{portal.problem.editor_url}/datasets/0")["points"] == "many"
    )
    assert hidden.send({"points": "9"}).status_code == 200
    with_a_file = {"points": "9", "purpose": "side"}
    assert upload.send(with_a_file, {"file": ("stop.txt", b"a")}).status_code == 200
    (dataset,) = manifest_of(instructor)["dataset"]
    assert (dataset["name"], dataset["points"]) == ("hidden", 9)
    assert list(dataset["side_files"]) == ["stop.txt"]


def test_the_text_for_a_removed_dataset_goes_into_no_other(portal, instructor):
    sample = editor(instructor, "datasets", "datasets/0")
    editor(portal.visitor("admin"), "datasets", "datasets/0").send({"action": "remove"})
    refused = sample.send({"points": "77"})
    assert refused.status_code == 409
    assert "was removed" in said(refused, "alert")
    assert (sample.on(refused)["name"], sample.on(refused)["visible"]) == ("hidden", None)
    assert "77" in soup(refused).select_one(".kept").get_text()


def test_a_renamed_dataset_is_still_found(portal, instructor):
    sample = editor(instructor, "datasets", "datasets/0")
    editor(portal.visitor("admin"), "datasets", "datasets/0").send({"name": "small"})
    refused = sample.send({"points": "77"})
    assert refused.status_code == 409
    assert "Name is now small." in said(refused, "alert")
    sample.on(refused).send()
    first = manifest_of(instructor)["dataset"][0]
    assert (first["name"], first["points"]) == ("small", 77)


def test_a_statement_that_was_edited_meanwhile_is_not_removed(portal, instructor):
    editor(instructor, "statement").send({"markdown": "Old"})
    path = f"{portal.problem.editor_url}/files/remove"
    removal = PageForm(
        instructor, f"{portal.problem.editor_url}/files", path, '[value="statement.md"]'
    )
    editor(portal.visitor("admin"), "statement").send({"markdown": "Theirs"})
    assert (removal.send().status_code, statement_of(instructor)) == (409, "Theirs")


def test_a_second_click_on_sign_in_leads_on(portal):
    form = PageForm(portal.visitor(), "/sign-in?next=/account", "/sign-in")
    typed = {"email": "student@example.edu", "password": PASSWORD}
    assert [form.send(typed).url.path for _ in range(2)] == ["/account"] * 2


def test_the_error_page_shows_the_user_after_a_rollback(portal, instructor):
    refused = instructor.post(f"{portal.problem.editor_url}/statement", title="", markdown="Kept")
    assert refused.status_code == 422
    assert soup(refused).select_one(".own-name").get_text() == "instructor"
    assert soup(refused).textarea.get_text().strip() == "Kept"


@pytest.mark.parametrize("page", ["//elsewhere.example/", "{editor}/export", "/admin/accounts"])
def test_a_form_that_names_no_page_of_its_senders_gets_the_error_page(page, portal, instructor):
    page = page.format(editor=portal.problem.editor_url)
    refused = editor(instructor, "statement").send({"title": "", "form_page": page})
    assert refused.status_code == 422
    assert soup(refused).h1.get_text() == "Please correct that"
    assert "elsewhere" not in refused.text


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text(st.sampled_from("a &<>\"'\n\t;#é/")), st.booleans())
def test_refilling_gives_back_any_text_and_changes_nothing_else(text, is_ticked):
    around = '<p><b>a</b>    <i title="&#34;">it&#39;s &lt;</i></p><svg viewbox="0 0 1 1"></svg>'
    controls = (
        '<input name="a"><textarea name="b">old</textarea><input type="checkbox" name="c" checked>'
    )
    html = f'<html>{around}<form method="post" action="/f">{controls}</form></html>'
    fields = [("a", text), ("b", text)]
    if is_ticked:
        fields.append(("c", "on"))
    filled = refill.refilled(html, SentForm("/f", fields))
    page = refill.parse(filled)
    assert around in filled
    assert (page.input["value"], page.textarea.get_text()) == (text, f"\n{text}")
    assert page.select_one("[name=c]").has_attr("checked") == is_ticked


@pytest.mark.parametrize("has_signed_out", [False, True])
def test_an_ended_session_gives_the_form_back_after_signing_in(has_signed_out, portal, instructor):
    form = editor(instructor, "statement")
    before = statement_of(instructor)
    portal.execute(delete(BrowserSession))
    if has_signed_out:
        instructor.http.cookies.clear()
    ended = form.send({"markdown": TEXT}, headers={"Origin": "http://testserver"})
    assert (ended.status_code, portal.count(FormReceipt)) == (401, 0)

    sign_in = PageForm(instructor, ended, "/resume")
    wrong = sign_in.send({"email": "instructor@example.edu", "password": "not this one"})
    assert wrong.status_code == 401
    assert "not this one" not in wrong.text
    back = sign_in.on(wrong).send({"password": PASSWORD})
    assert "Nothing is saved yet" in said(back, "status")
    assert statement_of(instructor) == before
    assert said(form.on(back).send(), "status") == "Saved to the draft."
    assert statement_of(instructor) == "\r" + TEXT


def test_an_ended_session_gives_no_password_back(portal, student):
    form = PageForm(student, "/account", "/account/password")
    portal.execute(delete(BrowserSession))
    ended = form.send({"current": PASSWORD, "password": "another long password"})
    assert "was not taken" in said(ended, "status")
    assert PASSWORD not in ended.text


@pytest.mark.parametrize("size", [10, SMALL_BODY])
def test_an_ended_session_says_that_an_upload_was_not_taken(size, portal, student):
    form = PageForm(student, portal.problem.url, f"{portal.problem.url}/submit")
    portal.execute(delete(BrowserSession))
    headers = {"Referer": f"http://testserver{portal.problem.url}"}
    ended = form.send(files={"files": ("mapper.py", bytes(size))}, headers=headers)
    assert "was not taken" in said(ended, "status")
    assert PageForm(student, ended, "/sign-in")["next"] == portal.problem.url


def test_a_preview_does_not_reload_the_page_when_the_session_has_ended(portal, instructor):
    portal.execute(delete(BrowserSession))
    preview = f"{portal.problem.editor_url}/statement/preview"
    typed = {"markdown": "Mine"}
    reply = instructor.http.post(preview, data=typed, headers={"HX-Request": "true"})
    assert (reply.status_code, reply.headers.get("hx-refresh")) == (204, None)


def test_a_form_of_an_earlier_session_comes_back_ready_to_send(portal, instructor):
    form = editor(instructor, "statement")
    instructor.post("/sign-out")
    instructor.sign_in("instructor@example.edu", PASSWORD)
    refused = form.send({"markdown": "Mine"})
    assert refused.status_code == 403
    assert form.on(refused).send().status_code == 200
    assert statement_of(instructor) == "Mine"


@pytest.mark.parametrize(
    "headers",
    [
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Origin": "http://testserver"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "null"},
        {},
    ],
)
def test_text_from_another_site_is_never_offered(headers, portal, instructor):
    form = editor(instructor, "statement")
    planted = {"csrf_token": "a guess", "markdown": "Planted"}
    kept = SentForm(form.action, [("form_page", form.action), ("markdown", "Planted")]).as_json()
    signing_in = {"kept": kept, "email": "instructor@example.edu", "password": PASSWORD}
    replies = [form.send(planted, headers=headers)]
    replies.append(instructor.http.post("/resume", data=signing_in, headers=headers))
    portal.execute(delete(BrowserSession))
    replies.append(form.send(planted, headers=headers))
    assert [each.status_code for each in replies] == [403, 403, 200]
    assert not any("Planted" in each.text for each in replies)
