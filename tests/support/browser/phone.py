"""Checks that a page can be used on a phone."""

PHONE = {"width": 375, "height": 700}

_SMALL_TARGETS = """() => {
    const isInASentence = (link) => getComputedStyle(link).display === "inline"
        && link.closest("p, li, small, dd, td")?.innerText.length > link.innerText.length + 3;
    const targets = "main :is(a[href], button, summary, select, input:not([type=hidden]))";
    return [...document.querySelectorAll(targets)]
        .filter((each) => each.checkVisibility() && !isInASentence(each))
        .filter((each) => {
            const box = (each.closest("label.check") ?? each).getBoundingClientRect();
            return Math.min(box.width, box.height) < 43.5;
        })
        .map((each) => each.outerHTML.slice(0, 120));
}"""


def phone_faults(page):
    """Lists the targets under 44 pixels, but for links in a sentence, and any sideways scroll."""
    faults = page.evaluate(_SMALL_TARGETS)
    if (width := page.evaluate("document.documentElement.scrollWidth")) > PHONE["width"]:
        faults.append(f"The page is {width} pixels wide.")
    return [(page.url, fault) for fault in faults]
