"""Makes a problem's packages importable."""

import sys


def allow_packages(folders: "list[str]") -> None:
    """Puts the packages after the standard library, as `site` would."""
    sys.path += folders
