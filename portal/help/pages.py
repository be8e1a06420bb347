"""Reads the manual. The folder `manual` is a link to `docs`, which a wheel holds as a copy."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from portal.web.exceptions import NotFoundError
from portal.web.urls import help_url

MANUAL = Path(__file__).with_name("manual")
CONTENTS = {
    "For students": ("students", "trying", "diagnosis", "mrjob", "java", "spark", "api"),
    "Teaching": ("courses", "new-term", "marks", "marking", "reports", "similarity"),
    "Setting problems": (
        "tutorial",
        "editor",
        "problem-format",
        "pipelines",
        "criteria",
        "packages",
    ),
    "Administration": ("running", "deployment", "docker", "commands", "support"),
    "How it works": ("engines", "security", "benchmarks", "architecture"),
}
"""The manual's pages, by whom they are for."""

_LINK_TO_PAGE = re.compile(r"([\w-]+)\.md(#[\w-]+)?")


@dataclass(frozen=True)
class ManualPage:
    """One page of the manual, ready to show."""

    name: str
    title: str
    html: Markup
    sections: dict[str, str]
    """The text of each second-level heading, by its anchor."""
    anchors: frozenset[str]


def manual_file(name: str) -> Path:
    """Finds a file of the manual by its name, among those that there are."""
    for file in MANUAL.iterdir():
        if file.name == name:
            return file
    raise NotFoundError


@cache
def manual_page(name: str) -> ManualPage:
    """Renders a page, with anchors as GitHub makes them, so that the same links work in both."""
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse(manual_file(f"{name}.md").read_text(encoding="utf-8"))
    headings = []
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            text = following.content.replace("`", "")
            anchor = re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")
            token.attrSet("id", anchor)
            headings.append((token.tag, anchor, text))
        elif token.type == "table_open":
            token.attrSet("tabindex", "0")  # it scrolls sideways, which a keyboard must reach
        for child in token.children or ():
            if child.type == "link_open":
                _point_at_portal(child)
    html = markdown.renderer.render(tokens, markdown.options, {})
    return ManualPage(
        name=name,
        title=headings[0][2],
        html=Markup(html.replace("<pre>", '<pre tabindex="0">')),
        sections={anchor: text for tag, anchor, text in headings if tag == "h2"},
        anchors=frozenset(anchor for _, anchor, _ in headings),
    )


def contents() -> dict[str, list[ManualPage]]:
    """Lists the manual's pages, by whom they are for."""
    return {group: [manual_page(name) for name in names] for group, names in CONTENTS.items()}


def _point_at_portal(link: Token) -> None:
    """Turns a link to a file into one to its page. One that leaves the manual becomes text."""
    target = str(link.attrs["href"])
    if found := _LINK_TO_PAGE.fullmatch(target):
        link.attrSet("href", help_url(found[1] + (found[2] or "")))
    elif target.startswith("../"):
        del link.attrs["href"]
