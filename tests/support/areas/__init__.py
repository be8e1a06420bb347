"""Every route, by area. A route that is not listed here fails the tests of access and of forms.

An area's module has `WHO_MAY`, with rows of people, a method, a prefix and the paths that follow
it ("." for the prefix itself), and `FORMS`, with an `Entry` for each POST route. It may have
`NOT_FORMS`, which says why a POST route is no form, and `prepare_access(portal, visitors)`, which
makes what its routes need and returns values for the names in them.
"""

from importlib import import_module
from pkgutil import iter_modules

AREAS = [import_module(f"{__name__}.{area.name}") for area in iter_modules(__path__)]
WHO_MAY = {
    (method, prefix + ("" if end == "." else end)): who
    for area in AREAS
    for who, method, prefix, ends in area.WHO_MAY
    for end in ends.split()
}
FORMS = [entry for area in AREAS for entry in area.FORMS]
NOT_FORMS = {route: why for area in AREAS for route, why in getattr(area, "NOT_FORMS", {}).items()}
