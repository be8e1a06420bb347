"""A browser, the demo's server, and pages that fail a test on a script error."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.runtimes import skip_bundled_spark_data
from tests.support.server import serving

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
expect.set_options(timeout=120_000)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        yield chromium
        chromium.close()


@pytest.fixture(scope="package")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    with serving(folder, "--demo", MAPGRADE_ENGINE="hadoop") as server:
        skip_bundled_spark_data(server)
        yield server


@pytest.fixture
def open_page(browser):
    """Opens pages, each in a profile of its own. A script error or a CSP breach fails the test."""
    contexts, complaints = [], []

    def note(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            complaints.append(message.text)

    def opened(server, who=None, **options):
        options = {"viewport": {"width": 1200, "height": 760}} | options
        contexts.append(browser.new_context(base_url=server.url, **options))
        page = contexts[-1].new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: complaints.append(str(error)))
        if who:
            page.goto("/")
            page.get_by_label("Email").fill(f"{who}@example.edu")
            page.get_by_label("Password").fill(server.passwords[who])
            page.get_by_role("button", name="Sign in").click()
            page.get_by_role("button", name="Sign out").wait_for()
        return page

    yield opened
    for context in contexts:
        context.close()
    assert complaints == []


@pytest.fixture
def screenshot():
    """Saves pictures for a person to look at, when SCREENSHOTS names a folder."""

    def save(page, name):
        if folder := os.environ.get("SCREENSHOTS"):
            top = {"x": 0, "y": 0, "width": page.viewport_size["width"], "height": 4000}
            path = Path(folder, f"{name}.png")
            page.screenshot(path=path, full_page=True, clip=top, caret="initial")

    return save
