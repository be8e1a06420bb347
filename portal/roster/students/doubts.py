"""Warnings about a roster that was read, but perhaps not as its author meant."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from enum import Enum

from core.text.display import listed
from portal.roster.columns.cells import holds_numbered_id
from portal.roster.columns.headers import Field, is_somebody_elses, recognise
from portal.roster.columns.layout import Layout
from portal.roster.columns.recognition import holds_addresses, named_columns
from portal.roster.files.workbook_cells import EXACT_DIGITS
from portal.roster.students.entries import NAME_FIELDS, Entry

_MOST_LISTED = 5
# A question mark for a lost letter, a replacement character, or UTF-8 read as Windows-1252.
_DAMAGED_LETTERS = re.compile(r"\?\w|\w\?|\?\?|\ufffd|[ÃÂÅÄÐÑ][\xa0-\xbf]|â€")
# HTML, Markdown, or what is left of a terminal's colours.
_MARKUP = re.compile(r"</?\w+>|&#?\w+;|\*\*|\[[\d;]+m")
_GROUPED_DIGITS = re.compile(r"[1-9]\d{0,2}(?:[,. ']\d{3})+")


class Doubt(Enum):
    """What may be wrong with a row, worded to follow "Row 3:"."""

    CELL_COUNT = (
        "the cells do not match the header's in number, so some may be under the wrong header. "
        "Check what was read."
    )
    SEVERAL_GROUPS = (
        "in several groups, so no team was taken. Those in one group have it as their team. "
        "To tell teams from other groups, give the text that teams start with."
    )
    UNKNOWN_COURSE_ROLE = "the role is not one that is known here, and was taken to mean a student."
    NO_NAME = "no name, so the first part of the email address stands in for it."
    HIDDEN = "hidden in the sheet, but read like the others. Delete a row to leave it out."
    DAMAGED_NAME = (
        "the name seems to have had letters lost or garbled before it was read here. "
        "Export the list again, as CSV UTF-8 or as xlsx."
    )
    MARKUP = "the name holds formatting codes, which are kept as part of it. Remove them."
    ODD_ID = "the id has no digit, unlike the others. Check that the cells are in their columns."
    GROUPED_ID = (
        "the id is written like a number with thousands separators, and is kept so. "
        "If a spreadsheet added them, format the column as text."
    )
    ZEROED_ID = (
        f"the id has only zeros after its first {EXACT_DIGITS} digits, as when a spreadsheet has "
        "rounded it. Compare it with the original list."
    )


def layout_warnings(layout: Layout) -> Iterator[str]:
    """Warns of what was guessed about the file's encoding, sheet, header and columns."""
    if layout.encoding_is_ambiguous:
        yield (
            "The file is not UTF-8, and does not say what it is. It was read as "
            f"{layout.encoding}. Check the names, and choose another encoding if any looks wrong."
        )
    if layout.other_rosters:
        others = _first_few([f"“{name}”" for name in layout.other_rosters])
        yield (
            f"Only the sheet “{layout.sheet}” was read, and not {others}. "
            "Choose each sheet in turn to import them all."
        )
    if layout.header and not named_columns(layout.header.cells):
        yield f"Row {layout.header_row} was taken as the header, so no student was read from it."
    names = [field for field in NAME_FIELDS if field in layout.columns]
    if not names:
        yield "No name column was recognised. If there is one, choose it."
    elif len(names) == 1 and Field.NAME not in names:
        yield (
            f"Names were read from {layout.describe(layout.columns[names[0]])} alone. "
            "If another column holds the rest, choose it."
        )
    yield from _unused_columns(layout)


def row_warnings(students: dict[int, Entry], noted: dict[Doubt, list[int]]) -> Iterator[str]:
    """Warns once of each doubt about rows, and of teams or sections spelled nearly alike.

    `noted` has the row numbers of the doubts that arose while the rows were read.
    """
    for doubt, rows in (noted | _doubts_in(students)).items():
        if rows:
            numbers = _first_few([str(row) for row in rows])
            yield f"{'Row' if len(rows) == 1 else 'Rows'} {numbers}: {doubt.value}"
    yield from _near_duplicates("teams", [each.team for each in students.values()])
    yield from _near_duplicates("sections", [each.section for each in students.values()])


def _unused_columns(layout: Layout) -> Iterator[str]:
    """Warns of columns that could have been taken in place of another, or for a missing email."""
    columns = layout.columns
    sample = layout.sample
    rivals = defaultdict(list)
    for at in sorted(set(range(layout.width)) - set(columns.values())):
        heading = layout.heading(at)
        field_and_rank = recognise(heading)
        field = field_and_rank[0] if field_and_rank else None
        if field is not None and field in columns:
            if field in (Field.ID, Field.EMAIL) or heading == layout.heading(columns[field]):
                rivals[field].append(layout.describe(at))
        elif (
            Field.EMAIL not in columns
            and not is_somebody_elses(heading)
            and holds_addresses(at, sample)
        ):
            rivals[Field.EMAIL].append(layout.describe(at))
    for field, others in rivals.items():
        if field in columns:
            taken = layout.describe(columns[field])
            yield f"{field.label} was read from {taken}, and not from {_first_few(others)}."
        else:
            unread = _first_few(others)
            yield f"Addresses in {unread} were not read. Choose the students' Email column."


def _doubts_in(students: dict[int, Entry]) -> dict[Doubt, list[int]]:
    """Finds the rows whose name or id looks damaged, by doubt."""
    ids = {row: each.id for row, each in students.items() if each.id}
    without_digit = [row for row, each in ids.items() if not any(map(str.isdigit, each))]
    # Logins are often a mixture, so this holds only where ids are mainly digits.
    numbered = [each for each in ids.values() if holds_numbered_id(each) and each[-3:].isdigit()]
    long_ids = {
        row: each for row, each in ids.items() if each.isdigit() and len(each) > EXACT_DIGITS
    }
    are_zeroed = all(not each[EXACT_DIGITS:].strip("0") for each in long_ids.values())
    return {
        Doubt.DAMAGED_NAME: [
            row for row, each in students.items() if _DAMAGED_LETTERS.search(each.name)
        ],
        Doubt.MARKUP: [row for row, each in students.items() if _MARKUP.search(each.name)],
        Doubt.ODD_ID: without_digit if len(numbered) >= len(ids) / 2 else [],
        Doubt.GROUPED_ID: [row for row, each in ids.items() if _GROUPED_DIGITS.fullmatch(each)],
        Doubt.ZEROED_ID: list(long_ids) if are_zeroed else [],
    }


def _near_duplicates(what: str, names: list[str | None]) -> Iterator[str]:
    """Warns of names that differ only in case, spaces or punctuation."""
    spellings = defaultdict(list)
    for name in dict.fromkeys(filter(None, names)):
        key = unicodedata.normalize("NFKC", name).casefold().rstrip(".")
        key = re.sub(r"[ '’–-]", "", key)
        spellings[key].append(f"“{name}”")
    alike = [each for each in spellings.values() if len(each) > 1]
    for each in alike[:_MOST_LISTED]:
        quoted = _first_few(each)
        yield f"{quoted} are taken as different {what}. If they are one, spell them alike."


def _first_few(words: list[str]) -> str:
    """Lists the first few words in a sentence, and counts the rest."""
    if len(words) <= _MOST_LISTED:
        return listed(words)
    return listed([*words[:_MOST_LISTED], f"{len(words) - _MOST_LISTED:,} more"])
