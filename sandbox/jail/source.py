"""Finds the files that are mounted, shipped or compiled by name, such as this package's own."""

from pathlib import Path

from sandbox.errors import SandboxError

PACKAGE = Path(__file__).resolve().parents[1]
"""The folder of the `sandbox` package."""


def required_files(folder: Path, *patterns: str) -> list[Path]:
    """Lists what each pattern matches in the folder. A pattern that matches nothing is an error.

    So a file that has been moved is missed here, and not later on some other machine.
    """
    files = []
    for pattern in patterns:
        matches = sorted(folder.glob(pattern))
        if not matches:
            raise SandboxError(f"Mapgrade needs {folder / pattern}, which does not exist.")
        files += matches
    return files
