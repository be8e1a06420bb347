"""Finds the pictures that a dropped statement shows, and points it at their new places."""

import posixpath
import re
from collections.abc import Collection, Mapping
from urllib.parse import quote

from problems.markdown import path_in

_HTML_PICTURE = re.compile(r"<img\b[^<>]{0,500}>", re.IGNORECASE)
_ADDRESS = re.compile(
    r"""
    (?P<before> \]\( | ^\[ [^\]\n]{1,100} \]: [ ]* )
    <? (?P<address> [^()<>\n"]{1,300}? \. (?: png | jpe?g | gif | webp | svg | pdf ) ) >?
    (?= [\s)] | $ )
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


def with_markdown_pictures(text: str) -> str:
    """Rewrites each `<img>` as Markdown, since a statement's HTML is shown as text."""

    def rewritten(tag: re.Match[str]) -> str:
        given = dict(re.findall(r"""\b(src|alt)=["']([^"']*)""", tag[0]))
        return f"![{given.get('alt', '')}]({quote(given.get('src', ''), safe='/:%')})"

    text = _HTML_PICTURE.sub(rewritten, text)
    return re.sub(r"(?i)<(p|div) align=\S{1,10}>\s*(!\[.{0,800}\))\s*</\1>", r"\2", text)


def files_shown(text: str, document: str, paths: Collection[str]) -> dict[str, str]:
    """Gives the file that each address in a document means, in whatever letter case."""
    by_lower_case = {path.lower(): path for path in paths}
    found = {}
    for address in (each["address"] for each in _ADDRESS.finditer(text)):
        path = posixpath.normpath(
            posixpath.join(posixpath.dirname(document), path_in(address) or "")
        )
        if meant := by_lower_case.get(path.lower()):
            found[address] = path if path in paths else meant
    return found


def with_addresses(text: str, new: Mapping[str, str]) -> str:
    """Replaces the addresses of pictures and handouts, given the new one for each old one."""
    return _ADDRESS.sub(
        lambda found: (
            found["before"] + new[found["address"]] if found["address"] in new else found[0]
        ),
        text,
    )
