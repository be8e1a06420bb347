"""Every form, sent from its real page: twice, stale, and refused. A table says how."""

import re
from contextlib import closing
from dataclasses import replace

import pytest

from portal.web.refill import CHOOSE_AGAIN
from portal.web.sent import is_password
from tests.support.accounts import MAIL_SETTINGS
from tests.support.areas import FORMS, NOT_FORMS
from tests.support.every_form.entry import BUTTON, Other
from tests.support.every_form.scene import Scene
from tests.support.forms import PageForm
from tests.support.pages import is_preview, said
from tests.support.portal import open_portal
from tests.support.routes import fill_in


@pytest.fixture(scope="module")
def built_scene(tmp_path_factory, local):
    with (
        open_portal(tmp_path_factory.mktemp("forms"), local, **MAIL_SETTINGS) as portal,
        closing(Scene(portal)) as scene,
    ):
        yield scene


@pytest.fixture
def scene(built_scene):
    built_scene.reset()
    return built_scene


def for_each(entries):
    return pytest.mark.parametrize("entry", entries, ids=[entry.route for entry in entries])


def open_form(scene, entry):
    """Prepares the scene for an entry. Returns its form, and the entry with the ids to type."""
    prepared = entry.prepare(scene) if entry.prepare else None
    ids = scene.ids()
    ids |= {name: fill_in(value, ids) for name, value in entry.ids.items()}
    typed = {}
    for name, value in entry.typed.items():
        typed[fill_in(name, ids)] = None if value is None else fill_in(value, ids)
    page = fill_in(entry.page, ids) if entry.page else prepared
    action = page if "{token}" in entry.route else fill_in(entry.route, ids)
    form = PageForm(scene.visitor(entry.who), page, action, entry.having)
    return form, replace(entry, typed=typed)


def send_to_the_end(form, typed=(), files=None):
    """Also says yes to a preview of marks. Returns the answer, and how to repeat the last click."""
    answer = form.send(typed, files)
    if not is_preview(answer):
        return answer, lambda: form.send(typed, files)
    confirmation = PageForm(form.visitor, answer, form.action)
    return confirmation.send(), confirmation.send


def assert_kept(form, refused, typed, files):
    assert said(refused, "alert")
    again = form.on(refused)
    assert not again.is_folded_away
    buttons = {button["name"] for button in form.tag.select("button[name]")}
    for name, value in typed.items():
        if form.tag.find(attrs={"name": name, "type": "password"}):
            assert is_password(name)
            assert value not in refused.text
        elif name not in buttons:
            assert again[name] == value, name
    assert (CHOOSE_AGAIN in again.tag.get_text()) == bool(files)
    return again


def test_the_table_lists_exactly_the_forms_that_there_are(scene):
    routes = {path for path, has in scene.portal.app.openapi()["paths"].items() if "post" in has}
    assert routes == {entry.route for entry in FORMS} | set(NOT_FORMS)


@for_each(FORMS)
def test_two_clicks_do_one_thing_and_say_so(entry, scene):
    form, entry = open_form(scene, entry)
    before = scene.stored()
    first, click_again = send_to_the_end(form, entry.typed, entry.files)
    assert first.status_code == 200, said(first, "alert")
    assert said(first, "status") or entry.is_silent
    after_one = scene.stored()

    second = click_again()
    assert second.status_code == 200, said(second, "alert")
    if not entry.is_repeatable:
        assert before != after_one
        assert scene.stored() == after_one
    if entry.shows_secret:
        assert "shown only once" in said(second, "status")
    else:
        assert second.url == first.url
        assert entry.is_repeatable or said(second, "status") == said(first, "status")


@for_each([entry for entry in FORMS if not isinstance(entry.stale, str)])
def test_a_stale_form_overwrites_nothing_until_it_is_sent_again(entry, scene):
    form, entry = open_form(scene, entry)
    other = entry.stale if isinstance(entry.stale, Other) else Other(entry.route, entry.stale)
    theirs = next(each for each in FORMS if each.route == other.route)
    theirs = replace(theirs, who="root", ids=entry.ids, prepare=None)
    their_form, theirs = open_form(scene, theirs)
    typed = other.typed if other.route == entry.route else theirs.typed | other.typed
    files = [(field, (name, content + b"\n")) for field, (name, content) in theirs.files]
    answer, _ = send_to_the_end(their_form, typed, files)
    assert answer.status_code == 200, said(answer, "alert")
    with_their_change = scene.stored()

    refused = form.send(entry.typed, entry.files)
    assert refused.status_code == 409
    assert scene.stored() == with_their_change
    assert re.search("is now|now reads", said(refused, "alert"))
    again = assert_kept(form, refused, entry.typed, entry.files)
    if theirs.route == entry.route:
        for name in other.typed.keys() - entry.typed.keys():
            assert again[name] == other.typed[name]

    saved, _ = send_to_the_end(again, entry.typed, entry.files)
    assert saved.status_code == 200, said(saved, "alert")
    assert scene.stored() != with_their_change


@for_each(FORMS)
def test_a_refusal_keeps_the_input(entry, scene):
    form, entry = open_form(scene, entry)
    before = scene.stored()
    if entry.wrong == BUTTON:
        assert not form.tag.select("input:not([type=hidden]), select, textarea")
    if not isinstance(entry.wrong, str):
        typed = entry.typed | entry.wrong
        refused = form.send(typed, entry.files)
        assert 400 <= refused.status_code < 500
        assert_kept(form, refused, typed, entry.files)
    if entry.page:  # a page with no address of its own cannot be drawn again
        refused = form.send(entry.typed | {"csrf_token": "of an earlier session"}, entry.files)
        assert refused.status_code == 403
        assert_kept(form, refused, entry.typed, entry.files)
    assert scene.stored() == before
