"""Cleans what people type into forms."""

import re
from collections.abc import Iterable
from typing import Annotated

from fastapi import Form
from starlette.datastructures import UploadFile

from core.uploads.unpack import Source

Typed = Annotated[str, Form(max_length=2000)]
MAX_NAME = 200
MAX_PARAGRAPH = 5000


class FormError(Exception):
    """Something to correct in a form. The message says what.

    A route lets it go by: the answer is then the form's page, with all that was typed.
    """

    def __init__(self, message: str, status: int = 422) -> None:
        super().__init__(message)
        self.status = status


def uploaded_files(values: Iterable[UploadFile | str]) -> list[Source]:
    """The files among the values of a form's field."""
    files = [each for each in values if isinstance(each, UploadFile)]
    return [Source(each.filename or "", each.file) for each in files]


def one_line(text: str, what: str) -> str:
    line = " ".join(re.sub(r"[\x00-\x1f\x7f\ufffe\uffff]", " ", text).split())
    if not line or len(line) > MAX_NAME:
        raise FormError(f"Give {what} of 1 to {MAX_NAME} characters.")
    return line


def paragraph(text: str, what: str) -> str:
    """It may be empty, and keeps its line breaks."""
    if len(text) > MAX_PARAGRAPH:
        raise FormError(f"Keep {what} within {MAX_PARAGRAPH:,} characters.")
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f]", " ", text.replace("\r\n", "\n")).strip()


def email_address(text: str) -> str:
    address = text.strip().lower()
    is_address = len(address) <= 254 and re.fullmatch(r"[^@\s<>,;]+@[^@\s<>,;]+", address)
    if not is_address or not address.isprintable():
        raise FormError("Give one email address, such as name@example.edu.")
    return address


def number(text: str, what: str, least: float, most: float) -> float:
    """With a point or a comma before up to two decimals, so that "1,000" is never taken for 1."""
    typed = text.strip().replace(",", ".")
    if not (re.fullmatch(r"-?[0-9]{1,9}(\.[0-9]{1,2})?", typed) and least <= float(typed) <= most):
        raise FormError(f"Give {what} as a number from {least:g} to {most:g}, to 2 decimals.")
    return float(typed)
