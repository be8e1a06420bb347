"""How a place in a student's code is stored and worded."""

from typing import Annotated

from pydantic import Field

Cell = Annotated[str | None, Field(exclude_if=lambda cell: cell is None)]
"""In a notebook, the line as a student knows it: "cell 3, line 2". A script has no such key."""


def place_of(file: str, line: int | None, cell: str | None = None) -> str:
    """Words a place: "top.py, line 7", "top.ipynb, cell 3, line 2", or the file alone."""
    if cell:
        return f"{file}, {cell}"
    return f"{file}, line {line}" if line else file
