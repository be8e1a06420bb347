"""Keeps a form that has been open for a while from undoing somebody else's change.

The form carries a stamp: a short hash of each value that it showed. Its route compares that with
the values as they are now, under a lock.
"""

import hashlib
import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from markupsafe import Markup
from pydantic import TypeAdapter, ValidationError
from sqlalchemy.orm import Session

from core.db.base import Row
from core.db.locks import lock_row
from portal.web.exceptions import FormError
from portal.web.hidden_fields import DAMAGED, STAMP, hidden_field

ShownValues = Mapping[str, object]
"""Values by the names of their fields, as the form shows them. A tick is True, and None is empty.

A key that names no field is shown to people as it is, so write it as a label.
"""
_HASHES = TypeAdapter(dict[str, str])


@dataclass(frozen=True)
class Change:
    """A value that is no longer what the form showed."""

    name: str
    value: str
    is_contested: bool
    """Whether the sender of the form changed it too."""


class StaleFormError(Exception):
    """Somebody else changed what the form showed.

    It is not a `FormError`, so that no route catches it and shows the form with its old stamp.
    """

    def __init__(self, changes: list[Change]) -> None:
        super().__init__("This was changed while you had it open, so nothing was saved.")
        self.changes = changes


def stamp(shown: ShownValues) -> Markup:
    """Renders the hidden field for a form that shows these values."""
    return stamp_field(hashes_of(shown))


def hashes_of(shown: ShownValues) -> dict[str, str]:
    """Gives the hash of each value that is not empty, by its name."""
    return {name: _hash(text) for name, value in shown.items() if (text := _as_text(value))}


def stamp_field(hashes: Mapping[str, str]) -> Markup:
    """Renders the hidden field that carries these hashes."""
    return hidden_field(STAMP, json.dumps(hashes, separators=(",", ":")))


def sent_hashes(typed: Mapping[str, str]) -> dict[str, str]:
    """Reads the stamp that a form was sent with."""
    try:
        return _HASHES.validate_json(typed.get(STAMP, "{}"))
    except ValidationError as error:
        raise FormError(DAMAGED) from error


def refuse_if_stale(
    db: Session, typed: Mapping[str, str], row: Row, shown: Callable[[], ShownValues]
) -> None:
    """Locks `row` until the commit, and raises unless `shown()` is what the form showed.

    Call it before changing anything. Whatever changes these values must lock the same row.
    """
    if not lock_row(db, type(row), row.id):
        raise FormError("This was deleted while you had it open, so nothing was saved.", 409)
    db.expire_all()
    compare_stamp(typed, shown())


def compare_stamp(
    typed: Mapping[str, str], shown: ShownValues, only: Iterable[str] | None = None
) -> None:
    """Raises unless `shown` is what the form showed. The caller read it under its own lock.

    `only` names the values to compare, where the form overwrites just some of what it showed.
    """
    if STAMP not in typed:  # a program that posts the form has been shown nothing
        return
    before = sent_hashes(typed)
    changes = []
    for name in dict.fromkeys([*shown, *before] if only is None else only):
        value = _as_text(shown.get(name))
        sent = _as_text(typed.get(name))
        old_hash = before.get(name, _hash(""))
        is_agreed = name in typed and sent == value
        if _hash(value) != old_hash and not is_agreed:
            changes.append(Change(name, value, is_contested=_hash(sent) != old_hash))
    if changes:
        raise StaleFormError(changes)


def _as_text(value: object) -> str:
    """Gives a value as a browser sends it, but with plain line ends."""
    if value is None or isinstance(value, bool):
        return "on" if value else ""
    return str(value).replace("\r\n", "\n")


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]
