"""Finds people and text by typed words, whatever their order, case and accents.

The comparing is done here and not in SQL, because SQLite and PostgreSQL disagree about case beyond
ASCII, and neither ignores accents without an extension.
"""

import unicodedata

from sqlalchemy import ColumnElement, bindparam, case, select, true
from sqlalchemy.orm import Session

from core.db.people import Course, Membership, User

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


def folded(text: str) -> str:
    """The text in lower case, without accents, apostrophes or invisible characters."""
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


def words_of(search: str) -> set[str]:
    return set(folded(search).split())


def has_words(text: str, words: set[str]) -> bool:
    """Whether each of the words, as `words_of` gives them, is somewhere in the text."""
    plain = folded(text)
    return all(word in plain for word in words)


def person_fits(db: Session, search: str, course: Course | None = None) -> ColumnElement[bool]:
    """A condition on `User`: those whose name, email and ids hold every word of the search.

    With a course, only its members are looked at, by the addresses and ids that it knows.
    An empty search fits everyone.
    """
    words = words_of(search)
    if not words:
        return true()
    email = case((Membership.trusts_email, User.email)) if course else User.email
    ids = (Membership.student_id, Membership.former_id, Membership.login_id)
    people = select(User.id, User.name, email, Membership.roster_email, *ids)
    people = people.outerjoin(Membership, Membership.user_id == User.id)
    if course:
        people = people.where(Membership.course_id == course.id)
    found = {
        user_id
        for user_id, *texts in db.execute(people)
        if has_words(" ".join(filter(None, texts)), words)
    }
    # Written into the statement, since the databases limit how many parameters one may have.
    return User.id.in_(bindparam(None, sorted(found), expanding=True, literal_execute=True))
