"""An instructor's Markdown as HTML that is safe to show."""

import nh3
from markdown_it import MarkdownIt
from markupsafe import Markup

_markdown = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])


def statement_html(markdown: str) -> Markup:
    """Renders Markdown, without any HTML of its own and with nothing that could run."""
    tokens = _markdown.parse(markdown)
    for token in tokens:
        if token.tag == "h1":  # the page has its own
            token.tag = "h2"
    html = nh3.clean(_markdown.renderer.render(tokens, _markdown.options, {}))
    # A block that scrolls sideways has to be reachable by keyboard.
    return Markup(
        html.replace("<pre>", '<pre tabindex="0">').replace("<table>", '<table tabindex="0">')
    )
