"""Markdown as HTML that is safe to show: a statement, an announcement or a written report."""

import re
import secrets
from collections.abc import Mapping, Sequence

import nh3
from markdown_it.token import Token
from markupsafe import Markup, escape

from problems.markdown import inline_tokens, parser_for, path_in

MAX_LATEX = 30_000
"""How much of one text is drawn as formulas. Any further ones are shown as they were typed."""
_LEAST_COST = 30
"""What a short formula counts for, so that their number is bounded too."""


def statement_html(markdown: str, pictures: Mapping[str, str] | None = None) -> Markup:
    """Renders Markdown, without any HTML of its own and with nothing that could run.

    `pictures` has the address of each picture or handout that may be shown, by its path.
    """
    parser = parser_for(markdown)
    tokens = parser.parse(markdown)
    own_html = _OwnHtml()
    for token in tokens:
        if token.tag == "h1":  # the page has its own
            token.tag = "h2"
    _draw_formulas(tokens, own_html)
    _address_files(tokens, pictures or {}, own_html)
    html = nh3.clean(parser.renderer.render(tokens, parser.options, {}))
    # A block that scrolls sideways has to be reachable by keyboard.
    html = html.replace("<pre>", '<pre tabindex="0">').replace("<table>", '<table tabindex="0">')
    return Markup(own_html.put_into(html))


class _OwnHtml:
    """HTML that is made here, and is put in once the writer's part has been cleaned."""

    def __init__(self) -> None:
        self._mark = secrets.token_hex(8)
        self._pieces: list[str] = []

    def replace(self, token: Token, html: str) -> None:
        token.type = "text"
        token.content = f"{self._mark}:{len(self._pieces)};"
        self._pieces.append(html)

    def put_into(self, html: str) -> str:
        return re.sub(rf"{self._mark}:(\d+);", lambda found: self._pieces[int(found[1])], html)


def _draw_formulas(tokens: Sequence[Token], own_html: _OwnHtml) -> None:
    spent = 0
    for block in tokens:
        for token in block.children or [block]:
            if token.type.startswith("math_"):
                spent += max(len(token.content), _LEAST_COST)
                own_html.replace(token, _formula(token, is_drawn=spent <= MAX_LATEX))


def _formula(token: Token, is_drawn: bool) -> str:
    from portal.web.mathml import mathml  # it reads a large table, which most texts never need

    is_displayed = token.type != "math_inline"
    drawn = mathml(token.content.strip(), is_displayed) if is_drawn else None
    html = drawn or escape(f"{token.markup}{token.content}{token.markup}")
    return f'<span class="maths" tabindex="0">{html}</span>' if is_displayed else html


def _address_files(tokens: Sequence[Token], known: Mapping[str, str], own_html: _OwnHtml) -> None:
    """Points pictures and links at known files. Other pictures become their descriptions."""
    for token in inline_tokens(tokens):
        if token.type not in ("image", "link_open"):
            continue
        attribute = "src" if token.type == "image" else "href"
        if address := known.get(path_in(str(token.attrs[attribute])) or ""):
            token.attrs[attribute] = address
        elif token.type == "image":
            words = f"Picture not shown: {token.content}" if token.content else "Picture not shown"
            own_html.replace(token, f'<span class="no-picture">{escape(words)}</span>')
