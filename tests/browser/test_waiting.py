"""A waiting page says when the server is away, and recovers by itself."""

from playwright.sync_api import expect

from tests.support.browser.in_process import reachable
from tests.support.factories import make_graded_run, make_submission

POLL = "**/progress?*"


def test_a_waiting_page_says_when_the_server_is_away(portal, open_page, screenshot):
    submission = make_submission(portal, portal.user_id("student"))
    with reachable(portal) as server:
        page = open_page(server, "student")
        page.add_init_script("console.error = () => {}")  # htmx logs each lost connection
        page.goto(submission.url)
        page.evaluate("window.neverReloaded = true")
        notice = page.locator("[data-polling-trouble]:visible")
        cookies = page.context.cookies()

        page.route(POLL, lambda route: route.fulfill(status=502, body="Bad gateway"))
        expect(notice).to_contain_text("The server is not answering")
        expect(notice).to_contain_text("Your submission is safe")
        screenshot(page, "server-away")
        page.context.clear_cookies()
        page.unroute(POLL)
        expect(notice).to_contain_text("Your session has ended")
        page.context.set_offline(True)
        expect(notice).to_contain_text("The server is not answering")

        make_graded_run(portal, submission)
        page.context.add_cookies(cookies)
        page.context.set_offline(False)
        expect(page.locator("h1")).to_have_text("Accepted")
        expect(notice).to_have_count(0)
        assert page.evaluate("window.neverReloaded")
