"""Cleans and checks text that people type. `fields` makes form fields of these functions."""

import re

from portal.web.exceptions import FormError

MAX_NAME = 200
MAX_PARAGRAPH = 5000


def one_line(text: str, what: str) -> str:
    """Puts text on one line, without control characters. Refuses it if empty or too long."""
    line = " ".join(re.sub(r"[\x00-\x1f\x7f\ufffe\uffff]", " ", text).split())
    if not line or len(line) > MAX_NAME:
        raise FormError(f"Give {what} of 1 to {MAX_NAME} characters.")
    return line


def paragraph(text: str, what: str) -> str:
    """Cleans text that may be empty and keeps its line breaks. Refuses it if too long."""
    if len(text) > MAX_PARAGRAPH:
        raise FormError(f"Keep {what} within {MAX_PARAGRAPH:,} characters.")
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f]", " ", text.replace("\r\n", "\n")).strip()


def email_address(text: str) -> str:
    """Reads exactly one email address, in lower case."""
    address = text.strip().lower()
    is_address = len(address) <= 254 and re.fullmatch(r"[^@\s<>,;]+@[^@\s<>,;]+", address)
    if not is_address or not address.isprintable():
        raise FormError("Give one email address, such as name@example.edu.")
    return address


def number(text: str, what: str, least: float, most: float) -> float:
    """Reads a number within its bounds.

    A point or a comma may stand before up to two decimals, so "1,000" is never taken for 1.
    """
    typed = text.strip().replace(",", ".")
    if not (re.fullmatch(r"-?[0-9]{1,9}(\.[0-9]{1,2})?", typed) and least <= float(typed) <= most):
        raise FormError(f"Give {what} as a number from {least:g} to {most:g}, to 2 decimals.")
    return float(typed)


def whole_number(text: str, what: str, least: int, most: int) -> int:
    """Reads a whole number of up to six digits, within its bounds."""
    digits = text.strip()
    if not (re.fullmatch(r"[0-9]{1,6}", digits) and least <= int(digits) <= most):
        raise FormError(f"Give {what} as a whole number from {least} to {most:,}.")
    return int(digits)
