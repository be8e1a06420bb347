"""Pages that need no portal: a case for a committee, and the command line's report."""

from importlib.resources import files
from typing import Any

from markupsafe import Markup

from portal.web.templating import templates


def standalone_page(template: str, **context: Any) -> str:
    """Renders a page with its stylesheets inside it, so that it is a single file."""
    sheets = (files("portal") / "static" / name for name in ("style.css", "similarity.css"))
    style = Markup("\n".join(sheet.read_text(encoding="utf-8") for sheet in sheets))
    return templates.get_template(template).render(style=style, **context)
