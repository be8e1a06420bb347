"""Decodes Java files, so that the search and the compiler see the same names."""

import codecs

from core.uploads.mend import plain_text

_AS_LATIN_1 = "mapgrade-java-latin-1"


def java_text(content: bytes) -> str:
    """Decodes a file as UTF-8, and any byte that is not as Latin-1. Every line keeps its number."""
    return plain_text(content).decode(errors=_AS_LATIN_1)


def _as_latin_1(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("latin-1"), error.end


codecs.register_error(_AS_LATIN_1, _as_latin_1)
