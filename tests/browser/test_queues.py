"""The page of queues refreshes itself, and keeps out of its reader's way."""

from playwright.sync_api import expect

from tests.support.browser.accessibility import serious_faults
from tests.support.browser.in_process import reachable
from tests.support.factories import make_submission

NEXT_ANSWER = """() => new Promise(
  (done) => document.addEventListener("htmx:afterRequest", () => done(), { once: true })
)"""


def test_queues_refreshes_itself_and_keeps_focus_folds_and_a_pressed_button(portal, open_page):
    def fail_one():
        submission = make_submission(portal, portal.user_id("student"))
        portal.give_up(submission)
        return submission

    first = fail_one()
    with reachable(portal) as server:
        page = open_page(server, "admin")
        page.goto("/admin/queues")
        faults = page.locator(".fault")
        faults.locator("summary").click()
        clear = page.get_by_role("button", name=f"Clear: Grading submission {first.id}")
        clear.focus()
        fail_one()
        expect(faults).to_have_count(2)
        expect(clear).to_be_focused()
        assert faults.locator("details").evaluate_all("all => all.map(each => each.open)") == [
            False,
            True,
        ]

        clear.hover()
        page.mouse.down()
        fail_one()
        page.evaluate(NEXT_ANSWER)
        assert faults.count() == 2
        page.mouse.up()
        expect(page.get_by_role("status")).to_have_text("Cleared 1 system error from the list.")
        expect(clear).to_have_count(0)
        assert serious_faults(page) == []

        away = page.get_by_text("The server is not answering")
        page.route("**/admin/queues", lambda route: route.fulfill(status=503))
        expect(away).to_be_visible()
        page.unroute("**/admin/queues")
        expect(away).to_be_hidden()
