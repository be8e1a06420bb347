"""A tour of every page, with a large class: axe finds nothing serious, and nothing overflows.

With SCREENSHOTS set to a folder, it saves a picture of each page there, light and dark.
"""

import os
from unittest.mock import patch

import pytest

from portal.web.templating import templates
from tests.support.browser.accessibility import serious_faults, thin_out, unfold
from tests.support.browser.in_process import reachable
from tests.support.browser.phone import PHONE, overflow, phone_faults
from tests.support.portal import open_portal
from tests.support.slow import slow
from tests.support.tour.course import fill_course
from tests.support.tour.stops import REFUSED, answers_at_every_stop

SCREENS = {"phone": PHONE, "desktop": {"width": 1280, "height": 800}}


@pytest.fixture(scope="module")
def tour(tmp_path_factory, local):
    """The server, its answers by login and stop, and the templates that they were drawn from."""
    folder = tmp_path_factory.mktemp("tour")
    with open_portal(folder, local) as portal, reachable(portal) as server:
        toured = fill_course(portal, folder)
        with patch.object(templates, "get_template", wraps=templates.get_template) as loading:
            answers = answers_at_every_stop(toured)
        # A template that another extends or imports is asked for with that one's name as well.
        drawn = {call.args[0] for call in loading.call_args_list if len(call.args) == 1}
        yield server, answers, drawn


def page_templates():
    """The templates that extend another, but for the layouts, which are never drawn alone."""
    return {
        name
        for name in templates.list_templates(["html"])
        if "{% extends" in templates.loader.get_source(templates, name)[0]
        and not name.endswith("/layout.html")
    }


def test_the_tour_reaches_every_page(tour):
    _, answers, drawn = tour
    assert page_templates() - drawn == set(), "Add a stop to tests/support/tour/stops.py"
    refused = {
        name: answer.status_code
        for stops in answers.values()
        for name, answer in stops.items()
        if answer.status_code != 200
    }
    assert refused == REFUSED


def show(page, server, answer):
    """Opens an answer at its address, so that a page which answers a form is seen like any."""
    url = server.url + answer.url.raw_path.decode()
    headers = {"Content-Type": "text/html; charset=utf-8"}
    policy = answer.headers.get("Content-Security-Policy")
    if policy and "Content-Disposition" not in answer.headers:  # a saved file has no policy
        headers["Content-Security-Policy"] = policy
    page.route(
        lambda asked: asked == url,
        lambda route: route.fulfill(body=answer.text, headers=headers),
        times=1,
    )
    page.goto(url)


@pytest.mark.parametrize(
    ("who", "screen", "scheme"),
    [
        (None, "phone", "dark"),
        ("student", "phone", "dark"),
        ("instructor", "desktop", "light"),
        ("admin", "desktop", "light"),
        pytest.param(None, "desktop", "light", marks=slow),
        pytest.param("student", "desktop", "light", marks=slow),
        pytest.param("instructor", "desktop", "dark", marks=slow),
        pytest.param("admin", "desktop", "dark", marks=slow),
    ],
)
def test_no_page_has_a_fault(who, screen, scheme, tour, open_page, screenshot):
    server, answers, _ = tour
    page = open_page(server, who, viewport=SCREENS[screen], color_scheme=scheme)
    faults = []
    for name, answer in answers[who].items():
        show(page, server, answer)
        if os.environ.get("SCREENSHOTS"):
            for each in ("light", "dark"):
                page.emulate_media(color_scheme=each)
                screenshot(page, f"{who or 'visitor'}-{screen}-{name}-{each}")
            page.emulate_media(color_scheme=scheme)
        unfold(page)
        faults += phone_faults(page) if screen == "phone" else overflow(page)
        thin_out(page)
        faults += serious_faults(page)
    assert not faults, "\n".join(map(str, faults))
