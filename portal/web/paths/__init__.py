"""The path of every page and form, by its name. Each module here lists those of one area.

A route takes its path from here, and `url_for` builds links from here, so a feature can link to
another without importing it. A page and the form that is posted to the same path share one name.
The API and the workers' blobs are not listed: `core` names their paths, for their clients.
"""

from importlib import import_module
from pkgutil import iter_modules

PATHS: dict[str, str] = {
    name: path
    for area in iter_modules(__path__)
    if area.name != "prefixes"
    for name, path in import_module(f"{__name__}.{area.name}").PATHS.items()
}
