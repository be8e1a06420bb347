"""How a submission says which of its main classes is run: as a jar does, in a file of its own."""

import re
from collections.abc import Mapping

from core.uploads.mend import plain_text

MAIN_CHOICE = "META-INF/MANIFEST.MF"

_MAIN_CLASS = re.compile(r"^Main-Class:[ \t]*([\w$.]{1,300})[ \t]*$", re.MULTILINE | re.IGNORECASE)


def main_in_manifest(content: bytes) -> str | None:
    """Reads the `Main-Class` of a jar's manifest, in which a long line goes on after a space."""
    found = _MAIN_CLASS.search(plain_text(content).decode(errors="replace").replace("\n ", ""))
    return found[1] if found else None


def chosen_main(files: Mapping[str, bytes]) -> str | None:
    """Gives the main class that was chosen for a submission, if one was."""
    return main_in_manifest(files.get(MAIN_CHOICE, b""))


def choice_file(main_class: str) -> bytes:
    """Writes the file that records a choice."""
    return f"Main-Class: {main_class}\n".encode()
