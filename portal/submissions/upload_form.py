"""What the upload form tells its script, `static/upload.js`, about the server's rules.

A dropped folder may hold large data, so the script sends only what the server would use, and names
the rest. It gets the patterns from here, so each must mean the same in Python and in JavaScript.
"""

import re
from collections.abc import Iterable

from core.uploads.file_types import NOTEBOOK, READABLE_ARCHIVES
from core.uploads.languages import SourceLanguage
from core.uploads.left_out import CODE_WORDS
from core.uploads.members import CLUTTER_NAMES, PACKAGE_FOLDERS, VIRTUAL_ENVIRONMENT
from core.uploads.selection import MAX_LEFT_OUT
from core.uploads.unpack import MAX_SCRIPT, MAX_UPLOAD

# Without `.tar` before it, such an ending is most likely that of one large file of data.
_COMPRESSED = (".gz", ".bz2", ".xz", ".lzma")


def _any_of(texts: Iterable[str]) -> str:
    return "(" + "|".join(re.escape(text) for text in texts) + ")"


def _archive_pattern() -> str:
    endings = [ending for each in READABLE_ARCHIVES for ending in each.suffixes]
    of_archives = [ending for ending in endings if ending not in _COMPRESSED]
    return rf"{_any_of(of_archives)}$|\.tar.*{_any_of(_COMPRESSED)}$"


def _clutter_pattern() -> str:
    """Matches what is dropped in silence. A folder of packages is named, so it is not among it."""
    names = [name for name in CLUTTER_NAMES if name not in PACKAGE_FOLDERS]
    return rf"^\.|^{_any_of(names)}$"


def upload_settings(language: SourceLanguage) -> dict[str, int | str]:
    """Gives the limits, words and patterns for a problem in this language."""
    return {
        "maxBytes": MAX_UPLOAD,
        "maxScriptBytes": MAX_SCRIPT,
        "noun": language.noun,
        "graded": f"{language.full_noun}s ({language.ending})",
        "maxLeftOut": MAX_LEFT_OUT,
        # Patterns for a file's name, trimmed and in lower case.
        "script": language.source_pattern,
        "buildFile": language.build_file_pattern,
        "archive": _archive_pattern(),
        "likelyCode": f"{CODE_WORDS.pattern}|{_any_of(NOTEBOOK.suffixes)}$",
        # Patterns for the name of a file or folder as it is.
        "clutter": _clutter_pattern(),
        "packageFolder": f"^{_any_of(PACKAGE_FOLDERS)}$",
        "environmentFile": f"^{re.escape(VIRTUAL_ENVIRONMENT)}$",
    }
