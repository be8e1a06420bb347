"""Checks a page in Chromium with axe."""

from pathlib import Path

AXE = (Path(__file__).parent / "vendor/axe.min.js").read_text(encoding="utf-8")


def serious_faults(page):
    """Unfolds everything on the page, and lists its serious and critical violations."""
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    page.evaluate(AXE)
    found = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")["violations"]
    grave = [each for each in found if each["impact"] in ("serious", "critical")]
    return [(page.url, each["id"], each["nodes"][0]["html"][:120]) for each in grave]
