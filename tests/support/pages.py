"""Reads what a page of the portal says."""

import html
import re

from bs4 import BeautifulSoup


def soup(response):
    return BeautifulSoup(response.text, "html.parser")


def heading(response):
    return re.sub(r"<[^>]*>", "", re.search(r"<h1>(.*?)</h1>", response.text, re.S)[1]).strip()


def said(response, role):
    """The words of a page's alerts, or of its `status` messages."""
    found = soup(response).select(f"main [role={role}]")
    return " ".join(" ".join(each.get_text() for each in found).split())


def own_marks(response):
    """A student's own marks on a page, such as "8 of 10"."""
    return [each.get_text() for each in soup(response).select(".own-mark")]


def statuses(response):
    """The verdicts that a page lists."""
    return [each.get_text().strip() for each in soup(response).select("main .status")]


def is_preview(response):
    """Whether the page asks for a yes to marks that would move."""
    return 'id="confirm-marks"' in response.text


def previewed(response):
    """The rows of a preview of marks, as (name, item, before, after). A total is named "total"."""
    table = re.search(r'id="mark-changes">.*?<tbody>(.*?)</tbody>', response.text, re.S)
    rows = []
    for row in re.findall(r"<tr>(.*?)</tr>", table[1] if table else "", re.S):
        who, *rest = (html.unescape(cell) for cell in re.findall(r"<t[hd].*?>(.*?)</t[hd]>", row))
        rows.append((who.split(" <small>")[0] if "<small>" in who else "total", *rest))
    return rows


def without_keys(response):
    """A page without what differs each time that it is drawn: its forms' keys, and time left."""
    span = r"\d+ (day|hour|minute)s?( \d+ (hour|minute)s?)?\b(?! late)|less than a minute"
    return re.sub(rf'<input type="hidden"[^>]*>|{span}', "", response.text)
