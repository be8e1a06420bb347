"""The steps by which an instructor sets a problem in the editor, in Chromium."""

from playwright.sync_api import expect

from tests.support.browser.actions import click, picked_files


class Editor:
    """A new problem of a kind whose submission is a whole program. Each step takes a picture."""

    def __init__(self, page, screenshot, kind, title, statement):
        self._page = page
        self._picture = lambda name: screenshot(page, f"{kind}-{name}")
        page.get_by_role("link", name="New problem").click()
        page.get_by_label("Title").fill(title)
        page.get_by_label("Start from").select_option(f"kind:{kind}")
        click(page, "Create")
        page.get_by_label("Statement, in Markdown").fill(statement)
        click(page, "Save")
        expect(page.get_by_text("Saved to the draft.")).to_be_visible()

    def set_rules(self, typed, unticked=()):
        """Fills in fields, and clears tick boxes, by their labels."""
        self._open("Rules")
        for label, text in typed.items():
            self._page.get_by_label(label).fill(text)
        for label in unticked:
            self._page.get_by_label(label).uncheck()
        click(self._page, "Save")
        expect(self._page.get_by_text("Saved to the draft.")).to_be_visible()
        self._picture("rules")

    def add_dataset(self, name, files, values):
        self._open("Datasets")
        new = self._page.locator("#new")
        new.get_by_label("Name", exact=True).fill(name)
        new.get_by_label("Values").fill(values)
        new.locator("[type=file]").set_input_files(picked_files(files))
        click(self._page, "Add dataset")
        expect(self._page.get_by_role("heading", name=name, exact=True)).to_be_visible()
        self._picture("datasets")

    def add_reference(self, files):
        self._open("Solutions")
        self._page.get_by_label("Source files").set_input_files(picked_files(files))
        click(self._page, "Upload")
        for name in files:
            expect(self._page.get_by_role("link", name=name)).to_be_visible()
        self._picture("solutions")

    def publish(self):
        self._open("Verify and publish")
        click(self._page, "Verify and publish")
        expect(self._page.get_by_text("Published as version 1")).to_be_visible(timeout=600_000)
        self._picture("verified")

    def _open(self, tab):
        self._page.get_by_label("Parts of the problem").get_by_role("link", name=tab).click()
