"""Checks a page in Chromium with axe."""

from pathlib import Path

AXE = (Path(__file__).parent / "vendor/axe.min.js").read_text(encoding="utf-8")
_THIN_OUT = """() => {
    const shapeOf = (row) =>
        [row, ...row.querySelectorAll("*")].map((each) => each.tagName + each.classList).join();
    for (const list of document.querySelectorAll("main *")) {
        const seen = new Set();
        for (const row of [...list.children].slice(20)) {
            const shape = shapeOf(row);
            if (seen.has(shape) && row.matches("tr, li, label, option, span")) row.remove();
            seen.add(shape);
        }
    }
}"""


def thin_out(page):
    """Removes the later rows of long lists that repeat another's markup: axe is slow on each."""
    page.evaluate(_THIN_OUT)


def unfold(page):
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")


def serious_faults(page):
    """Unfolds everything on the page, and lists its serious and critical violations."""
    unfold(page)
    page.evaluate(AXE)
    found = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")["violations"]
    grave = [each for each in found if each["impact"] in ("serious", "critical")]
    return [(page.url, each["id"], each["nodes"][0]["html"][:120]) for each in grave]
