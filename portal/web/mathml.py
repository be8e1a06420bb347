"""Turns a formula in LaTeX into MathML, which browsers draw by themselves."""

import functools
import html
import re
from xml.etree.ElementTree import Element, tostring

import nh3
from latex2mathml.converter import convert_to_element

_MAX_MATHML = 100_000
_MAX_DEPTH = 100
# A few definitions that use each other can expand to gigabytes.
_DEFINITION = re.compile(r"\\((re)?new(command|environment)|providecommand|[egx]?def|let)(?![a-z])")
_TAGS = {
    *("math", "menclose", "mfrac", "mi", "mn", "mo", "mover", "mpadded", "mphantom", "mroot"),
    *("mrow", "mspace", "msqrt", "mstyle", "msub", "msubsup", "msup", "mtable", "mtd", "mtext"),
    *("mtr", "munder", "munderover"),
}
_ATTRIBUTES = {
    *("accent", "columnalign", "display", "displaystyle", "fence", "form", "largeop"),
    *("linethickness", "mathvariant", "movablelimits", "notation", "separator", "stretchy"),
}
_SIZES = {"lspace", "rspace", "maxsize", "minsize", "width"}
# Neither negative nor large, so that no formula can lie over the rest of the page.
_SMALL_SIZE = re.compile(r"\d(\.\d{1,6})?(em|ex|pt|px)?")


@functools.lru_cache(1024)
def mathml(latex: str, is_displayed: bool) -> str | None:
    """Gives a formula as clean MathML, or None if it cannot be read."""
    if _DEFINITION.search(latex):
        return None
    try:
        root = convert_to_element(latex, display="block" if is_displayed else "inline")
        if _depth(root) > _MAX_DEPTH:
            return None
        # The library leaves entities in the text. Its own way to write them also frees `<`.
        for element in root.iter():
            element.text = html.unescape(element.text or "")
        written = tostring(root, encoding="unicode", short_empty_elements=False)
    except Exception:  # its errors have no common base, and odd input gives built-in ones too
        return None
    if len(written) > _MAX_MATHML:
        return None
    return nh3.clean(
        written, tags=_TAGS, attributes={"*": _ATTRIBUTES | _SIZES}, attribute_filter=_unless_large
    )


def _depth(element: Element) -> int:
    return 1 + max(map(_depth, element), default=0)


def _unless_large(tag: str, attribute: str, value: str) -> str | None:
    return None if attribute in _SIZES and not _SMALL_SIZE.fullmatch(value) else value
