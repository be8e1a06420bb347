"""Notebooks, as Jupyter saves them."""

import json


def code_cell(source, outputs=()):
    lines = source.splitlines(keepends=True)
    return {"cell_type": "code", "metadata": {}, "outputs": list(outputs), "source": lines}


def prose(source):
    return {"cell_type": "markdown", "metadata": {}, "source": [source]}


def picture(size):
    """A cell's output that takes `size` bytes."""
    return {"output_type": "display_data", "metadata": {}, "data": {"image/png": "A" * size}}


def notebook(*cells, **metadata):
    """Writes a notebook. A cell that is given as text is one of code."""
    cells = [code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    document = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(document, indent=1).encode()
