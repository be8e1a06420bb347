"""How a submission says which of its main classes is run: as a jar does, in a file of its own."""

import re
from collections.abc import Mapping

from core.uploads.java.decoding import java_text

MAIN_CHOICE = "META-INF/MANIFEST.MF"

_MAIN_CLASS = re.compile(r"^Main-Class:[ \t]*([\w$.]{1,300})[ \t]*$", re.MULTILINE | re.IGNORECASE)
_MAIN_SCRIPT = re.compile(rb"^Main-Script: (.{1,300})$", re.MULTILINE)


def main_in_manifest(content: bytes) -> str | None:
    """Reads the `Main-Class` of a jar's manifest, in which a long line goes on after a space."""
    found = _MAIN_CLASS.search(java_text(content).replace("\n ", ""))
    return found[1] if found else None


def chosen_main(files: Mapping[str, bytes]) -> str | None:
    """Gives the main class that was chosen for a submission, if one was."""
    return main_in_manifest(files.get(MAIN_CHOICE, b""))


def main_to_run(files: Mapping[str, bytes], required: str | None) -> str | None:
    """Names the class to run: the chosen one, unless the problem requires one of another name."""
    chosen = chosen_main(files)
    if chosen and required:
        has_the_name = f".{chosen}".replace("$", ".").endswith(f".{required}".replace("$", "."))
        return chosen if has_the_name else required
    return chosen or required


def choice_file(main_class: str) -> bytes:
    """Writes the file that records a choice."""
    return f"Main-Class: {main_class}\n".encode()


def chosen_script(files: Mapping[str, bytes]) -> str | None:
    """Gives the script that was chosen as the main of a Python program, if one was."""
    found = _MAIN_SCRIPT.search(files.get(MAIN_CHOICE, b""))
    return found[1].decode(errors="replace").strip() if found else None


def script_choice_file(script: str) -> bytes:
    """Writes the file that records the choice of a script."""
    return f"Main-Script: {script}\n".encode()
