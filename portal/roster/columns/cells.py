"""Cleans the cells of a class list of what spreadsheets and copying add to them."""

import re
import unicodedata

_ADDRESS = re.compile(r"[^@\s<>,;\"]+@[^@\s<>,;\"]+\.[^@\s<>,;\".]+")
_LONGEST_ADDRESS = 254
_NOT_GIVEN = ("-", "n/a", "#n/a", "none", "null")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# Zero-width characters, soft hyphens and marks of writing direction.
_INVISIBLE = re.compile(r"[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
# How spreadsheets are told to keep leading zeros, and what they do to whole numbers.
_ID_WRAPPING = re.compile(r"^'|^=\"(.*)\"$|(?<=\d)[.,]00?$")


def tidy(cell: str) -> str:
    """Puts a cell on one line, with single spaces. A placeholder such as "n/a" becomes empty."""
    if not cell:
        return ""
    text = unicodedata.normalize("NFC", _CONTROL.sub(" ", cell))
    text = " ".join(text.strip(" \u200b\ufeff").split())
    is_surname = text == "Null"
    return "" if text.lower() in _NOT_GIVEN and not is_surname else text


def clean_id(cell: str) -> str:
    """Reads an id, without what a spreadsheet puts around it."""
    return _ID_WRAPPING.sub(r"\1", _as_typed(cell))


def clean_email(cell: str) -> str:
    """Reads an address in lower case, also out of a link or out of "Ann <ann@example.edu>"."""
    text = _as_typed(cell).lower().replace("’", "'").removeprefix("mailto:")
    return text.rpartition("<")[2].rstrip(">")


def is_address(email: str) -> bool:
    """Whether text that `clean_email` has cleaned is one email address."""
    return len(email) <= _LONGEST_ADDRESS and bool(_ADDRESS.fullmatch(email))


def holds_address(cell: str) -> bool:
    """Whether a cell, once it is cleaned, is one email address."""
    return "@" in cell and is_address(clean_email(cell))


def holds_numbered_id(cell: str) -> bool:
    """Whether a cell is one word with a digit in it, as most ids are and no name is."""
    return len(cell.split()) == 1 and "@" not in cell and any(map(str.isdigit, cell))


def _as_typed(cell: str) -> str:
    """Gives what a student would type to sign in: nothing invisible, and no full-width forms."""
    return tidy(unicodedata.normalize("NFKC", _INVISIBLE.sub("", cell)))
