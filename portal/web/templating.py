"""The Jinja environment, with the filters and functions that every template may use."""

import functools
import shlex

from jinja2 import Environment, PackageLoader, StrictUndefined, meta

from core.db.base import now
from core.results.diff_view import view_of
from core.results.similarity import percent
from core.text import display
from core.text.times import with_zone
from portal.web.filters import deadline, moment, points, time_left, with_code, zone_in_words
from portal.web.markdown import statement_html
from portal.web.stamps import stamp
from portal.web.times import as_typed
from portal.web.urls import help_url, url_for

templates = Environment(
    loader=PackageLoader("portal"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.filters.update(
    moment=moment,
    deadline=deadline,
    with_zone=with_zone,
    time_left=time_left,
    zone_in_words=zone_in_words,
    as_typed=as_typed,
    points=points,
    score_percent=percent,
    pair=lambda value: (value, value),
    with_code=with_code,
    counted=display.counted,
    duration=display.duration,
    listed=display.listed,
    markdown=statement_html,
    shell_word=shlex.quote,
    visible=display.visible,
    diff_view=view_of,
    grouped="{:,}".format,
    plain="{:g}".format,
)
templates.globals.update(now=now, form_stamp=stamp, url_for=url_for, help_url=help_url)


@functools.cache
def compile_ahead(name: str) -> None:
    """Compiles a template and all that it uses, which its first requests would each do at once."""
    assert templates.loader
    templates.get_template(name)
    source, _, _ = templates.loader.get_source(templates, name)
    for used in meta.find_referenced_templates(templates.parse(source)):
        if used:
            compile_ahead(used)
