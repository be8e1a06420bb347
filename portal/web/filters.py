"""Formats values for pages. `templating` offers these as filters."""

import re
from datetime import datetime

from markupsafe import Markup, escape

from core.text.times import in_words


def moment(when: datetime, zone: str) -> Markup:
    """Formats a time in words, on the clock of a zone, as a `time` element."""
    return Markup('<time datetime="{}">{}</time>').format(when.isoformat(), in_words(when, zone))


def points(value: float | None) -> str:
    """Formats points, with a dash for none."""
    return "–" if value is None else f"{value:.10g}"


def with_code(message: str) -> Markup:
    """Escapes a message, and sets what stands between backticks as code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(message))))
