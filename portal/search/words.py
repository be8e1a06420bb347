"""Finds text by typed words, whatever their order, case and accents.

The comparing is done here and not in SQL, because SQLite and PostgreSQL disagree about case beyond
ASCII, and neither ignores accents without an extension.
"""

import re
import unicodedata

# Letters that Unicode does not split into a plain letter and an accent.
_PLAIN_LETTERS = {
    "ł": "l",
    "ø": "o",
    "đ": "d",
    "ð": "d",
    "ħ": "h",
    "ŧ": "t",
    "ŋ": "n",
    "æ": "ae",
    "œ": "oe",
    "þ": "th",
    "\N{LATIN SMALL LETTER DOTLESS I}": "i",
    "\N{LATIN SMALL LETTER SCHWA}": "e",
}
_APOSTROPHES = (
    "'`’\N{LEFT SINGLE QUOTATION MARK}"
    "\N{MODIFIER LETTER APOSTROPHE}\N{MODIFIER LETTER TURNED COMMA}"
)
# What stands between words, as in "Müller, Chloé", "Anne-Marie" or "Chloé <chloe@example.edu>".
_SEPARATORS = ',;()<>"“”-–\N{HYPHEN}'
_REPLACEMENTS = str.maketrans(
    _PLAIN_LETTERS | dict.fromkeys(_APOSTROPHES, "") | dict.fromkeys(_SEPARATORS, " ")
)


def fold_text(text: str) -> str:
    """Puts text in lower case, without accents, apostrophes or invisible characters."""
    if text.isascii():
        return text.lower().translate(_REPLACEMENTS)
    letters = unicodedata.normalize("NFKD", text).casefold()
    bare = "".join(
        letter
        for letter in letters
        if not unicodedata.combining(letter) and unicodedata.category(letter) != "Cf"
    )
    # Composed again, so that a Korean syllable is matched whole.
    return unicodedata.normalize("NFC", bare).translate(_REPLACEMENTS)


def in_natural_order(text: str) -> tuple[str, str]:
    """Gives a key that sorts "Team 2" before "team 10"."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), fold_text(text)), text


def words_of(search: str) -> set[str]:
    """Splits text into its words, folded so that they can be compared."""
    return set(fold_text(search).split())


def has_words(text: str, words: set[str]) -> bool:
    """Whether each of the words, as `words_of` gives them, is somewhere in the text."""
    plain = fold_text(text)
    return all(word in plain for word in words)
