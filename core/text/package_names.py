"""The names of Python packages, as an index knows them."""

import re
from typing import Annotated

from pydantic import BeforeValidator

_NAME = re.compile(r"[A-Za-z0-9]([A-Za-z0-9._-]{0,98}[A-Za-z0-9])?")
# Instructors write the name that they import. On an index that may be a stranger's package.
_KNOWN_AS = {
    "bs4": "beautifulsoup4",
    "dateutil": "python-dateutil",
    "pil": "pillow",
    "sklearn": "scikit-learn",
    "yaml": "pyyaml",
}


def package_for(module: str) -> str:
    """Guesses the package that has a module."""
    return _KNOWN_AS.get(module.lower(), module.lower())


def normal_name(name: str) -> str:
    """Spells a name in its one normal way. That has no dot, so pip never takes it for a file."""
    return re.sub(r"[-_.]+", "-", name).lower()


def _checked(name: object) -> str:
    if isinstance(name, str) and _NAME.fullmatch(name):
        return normal_name(name)
    raise ValueError('a package\'s name such as "numpy", without a version')


PackageName = Annotated[str, BeforeValidator(_checked)]
"""A name and no more: never an option, a version, an address or a path."""
