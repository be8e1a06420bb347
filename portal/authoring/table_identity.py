"""Finds the table, such as a dataset, that a form was drawn for, after others have moved or gone.

A table's identity is what it is known by, which is usually its name.
"""

import hashlib
import json
from collections.abc import Mapping, Sequence

from portal.web.exceptions import FormError


def hidden_identity(identities: Sequence[object], number: int) -> dict[str, str]:
    """Gives the hidden fields by which a form finds its table: its identity, and the others'."""
    others = [identities[:number], identities[number + 1 :]]
    return {"of": _hash(identities[number]), "among": _hash(others)}


def find_table(
    fields: Sequence[Mapping[str, str]], noun: str, number: int, typed: Mapping[str, str]
) -> int:
    """Gives the number that a form's table has by now, among tables with these hidden `fields`.

    `number` is the one that it had.
    """
    matching = [each for each, own in enumerate(fields) if own["of"] == typed.get("of")]
    if number in matching:
        return number
    if len(matching) == 1:
        return matching[0]
    if number < len(fields) and fields[number]["among"] == typed.get("among"):
        return number  # renamed where it stood
    raise FormError(
        f"That {noun} was removed or renamed while you had it open, so nothing was saved.", 409
    )


def _hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]
