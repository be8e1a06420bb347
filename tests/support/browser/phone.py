"""Checks that a page can be used on a phone."""

PHONE = {"width": 375, "height": 700}

_SMALL_TARGETS = """() => {
    const holders = "p, li, small, dd, td, .note";
    const isInASentence = (link) => getComputedStyle(link).display === "inline"
        && link.closest(holders)?.innerText.length > link.innerText.length + 3;
    const targets = "a[href]:not(.skip), button, summary, select, input:not([type=hidden])";
    return [...document.querySelectorAll(targets)]
        .filter((each) => each.checkVisibility() && !isInASentence(each))
        .filter((each) => {
            const box = (each.closest("label.check") ?? each).getBoundingClientRect();
            return Math.min(box.width, box.height) < 43.5;
        })
        .map((each) => each.outerHTML.slice(0, 120));
}"""
_OVERFLOW = """() => {
    const { scrollWidth, clientWidth } = document.documentElement;
    const cut = [...document.querySelectorAll(".card")].filter((card) =>
        getComputedStyle(card).overflowX === "hidden" && card.scrollWidth > card.clientWidth + 1);
    const faults = cut.map((card) => `Cut off: ${card.outerHTML.slice(0, 120)}`);
    if (scrollWidth > clientWidth) faults.push(`The page is ${scrollWidth} pixels wide.`);
    return faults;
}"""


def overflow(page):
    """Lists any sideways scroll of the whole page, and the cards that cut their content off."""
    return [(page.url, fault) for fault in page.evaluate(_OVERFLOW)]


def phone_faults(page):
    """Lists the targets under 44 pixels, but for links in a sentence, and what overflows."""
    return [(page.url, target) for target in page.evaluate(_SMALL_TARGETS)] + overflow(page)
