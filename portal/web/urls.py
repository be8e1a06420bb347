"""Builds an address from the name of its route, for redirects, mail and templates."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import quote, urlencode

from core.db.assignments import Assignment, Item
from core.db.grading import CourseProblem, Submission
from core.db.people import Course, Membership
from portal.web.paths import PATHS

Subject = Course | Membership | Assignment | Item | CourseProblem | Submission
"""A row that a page is about. It supplies the parameters that lead to it."""

_PARAMETER = re.compile(r"\{(\w+)(?::(\w+))?\}")


@dataclass(frozen=True)
class _PathFormat:
    template: str
    """For `str.format_map`."""
    unquoted: dict[str, str]
    """By parameter, the characters that its value may hold as they are."""

    @classmethod
    def of(cls, path: str) -> "_PathFormat":
        parameters = _PARAMETER.findall(path)
        unquoted = {name: "/" if converter == "path" else "" for name, converter in parameters}
        return cls(_PARAMETER.sub(r"{\1}", path), unquoted)


# Parsed once, since a page of the gradebook builds thousands of links.
_FORMATS = {name: _PathFormat.of(path) for name, path in PATHS.items()}


def url_for(
    route: str,
    subject: Subject | None = None,
    /,
    *,
    query: Mapping[str, object] | None = None,
    fragment: str = "",
    **parameters: int | str,
) -> str:
    """Builds the address of a route, without the site: `url_for("team", assignment, team_id=3)`.

    Text is quoted. In `query`, None is left out and a list repeats its key. An unknown route, and
    a parameter that is missing or that the route does not have, raise `LookupError`.
    """
    path = _FORMATS.get(route)
    if path is None:
        raise LookupError(f"No route is named {route!r}. portal/web/paths lists the names.")
    if unknown := parameters.keys() - path.unquoted.keys():
        raise LookupError(f"The route {route!r} has no parameter {min(unknown)!r}.")
    given = _parameters_of(subject) | parameters
    segments: dict[str, int | str] = {}
    for name, unquoted in path.unquoted.items():
        value = given.get(name)
        if isinstance(value, int):
            segments[name] = value
        elif isinstance(value, str) and value:
            segments[name] = quote(value, safe=unquoted)
        else:
            raise LookupError(f"The route {route!r} needs a number or text for {name!r}.")
    address = path.template.format_map(segments)
    if query and (query_string := _query_string(query)):
        address += f"?{query_string}"
    if fragment:
        address += f"#{quote(fragment)}"
    return address


def help_url(topic: str) -> str:
    """Builds the address of a page of the manual, or of a heading in it: "courses#teams"."""
    page, _, heading = topic.partition("#")
    return url_for("help_page", page=page, fragment=heading)


def _query_string(query: Mapping[str, object]) -> str:
    given = {key: value for key, value in query.items() if value is not None}
    return urlencode(given, doseq=True, safe="/")


def _parameters_of(subject: Subject | None) -> dict[str, int | str]:
    match subject:
        case None:
            return {}
        case Course():
            return {"course_id": subject.id}
        case Membership():
            return {"course_id": subject.course_id, "user_id": subject.user_id}
        case Assignment():
            return {"course_id": subject.course_id, "assignment_id": subject.id}
        case Item():
            return _parameters_of(subject.assignment) | {"item_id": subject.id}
        case CourseProblem():
            return {"course_id": subject.course_id, "slug": subject.slug}
        case Submission():
            return {"submission_id": subject.id}
    raise TypeError(f"A {type(subject).__name__} supplies no parameters. Give them by name.")
