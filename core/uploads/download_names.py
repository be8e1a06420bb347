"""Reads authors from the names that Canvas, Moodle and Mapgrade give to downloaded work."""

import re
from collections import Counter
from collections.abc import Collection

# Canvas: NAME_USER_FILE_…, or anon_CODE_FILE_… when grading is anonymous. Late work has LATE.
_CANVAS = re.compile(r"(?P<name>[^_]+)_(?:late_)?(?P<user>\d+)_(?P<file>\d{3,})_.", re.IGNORECASE)
_CANVAS_ANONYMOUS = re.compile(
    r"(?:late_)?(?P<name>anon)_(?P<user>[a-z\d]{5})_(?P<file>\d+)_.", re.IGNORECASE
)
# A group's name may hold underscores, and an older anonymous download has no name at all.
_CANVAS_ANY_NAME = re.compile(
    r"(?:(?P<name>.+?)_)??(?:late_)?(?P<user>\d+)_(?P<file>\d{3,})_.", re.IGNORECASE
)
_MOST_CANVAS_FILES = 20
# Moodle: a folder NAME_ID_assignsubmission_file, or that before the name of each file.
# When marking is anonymous, NAME is "Participant".
_MOODLE = re.compile(r".+?_assignsubmission_file(?:_?$|(?=_))")
_MAPGRADE = re.compile(r"(?P<person>.+_.*)-(?P<user>\d+)")


def lms_authors(names: Collection[str]) -> dict[str, str]:
    """The author of each file or folder that Canvas or Moodle named, among those side by side."""
    authors = _canvas_authors(names)
    for name in names:
        if moodle := _MOODLE.match(name):
            authors[name] = moodle[0]
    return authors


def are_mapgrade_authors(names: Collection[str]) -> bool:
    """Whether these are the students' folders in an assignment's own download."""
    found = [match for name in set(names) if (match := _MAPGRADE.fullmatch(name))]
    people = {each["person"] for each in found}
    users = {each["user"] for each in found}
    return len(set(names)) == len(people) == len(users)


def _canvas_authors(names: Collection[str]) -> dict[str, str]:
    found = {
        name: match
        for name in names
        if (match := _CANVAS_ANONYMOUS.match(name) or _CANVAS.match(name))
    }
    # People name files like this too, as 2024_00123_mapper.py, so the whole set has to fit.
    loosely = {name: match for name in names if (match := _CANVAS_ANY_NAME.match(name))}
    if _fit_a_canvas_download(loosely.values()):
        found |= loosely
    return {name: _canvas_author(match) for name, match in found.items()}


def _fit_a_canvas_download(matches: Collection[re.Match[str]]) -> bool:
    """Whether these names, taken together, look like a download from Canvas.

    Canvas gives every file a number of its own, and a class is several people's few files.
    """
    files_of = Counter(map(_canvas_author, matches))
    are_numbered = len({each["file"] for each in matches}) == len(matches)
    return are_numbered and len(files_of) > 1 and max(files_of.values()) <= _MOST_CANVAS_FILES


def _canvas_author(match: re.Match[str]) -> str:
    return f"{match['name'] or 'anon'}_{match['user']}"
