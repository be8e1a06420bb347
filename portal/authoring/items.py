"""Finds the stage or dataset that a form was drawn for, after others have been moved or removed."""

import hashlib
import json
from collections.abc import Mapping, Sequence

from portal.authoring.draft import Table
from portal.web.exceptions import FormError


def identity(tables: Sequence[Table], number: int) -> dict[str, str]:
    """The hidden fields by which a form finds its item: its name, and the names of the others."""
    names = [table.get("name") or table.get("mapper") for table in tables]
    others = [names[:number], names[number + 1 :]]
    return {"of": _hash(names[number]), "among": _hash(others)}


def find_item(tables: Sequence[Table], kind: str, number: int, typed: Mapping[str, str]) -> int:
    """The number that the item has now. `number` is the one that it had."""
    identities = [identity(tables, each) for each in range(len(tables))]
    of_that_name = [each for each, own in enumerate(identities) if own["of"] == typed.get("of")]
    if number in of_that_name:
        return number
    if len(of_that_name) == 1:
        return of_that_name[0]
    if number < len(tables) and identities[number]["among"] == typed.get("among"):
        return number  # renamed where it stood
    raise FormError(
        f"That {kind} was removed or renamed while you had it open, so nothing was saved.", 409
    )


def _hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]
