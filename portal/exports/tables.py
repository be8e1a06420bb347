"""What an export holds: its columns and rows, and what is left out of it and why."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from core.course.markbook import Mark, Markbook, total
from core.course.terms import less_percent
from core.db.assignments import Assignment
from portal.exports.part_columns import PartColumns
from portal.search.class_list import Person

Cell = str | float | None
Row = list[Cell]

_STUDENT_TITLES = ("Name", "ID", "Email", "Section")
_UNFINISHED = "Totals lack marks by hand for"
# Each problem has a column for each of these, which is added to its title.
_MARK_SUFFIXES = (
    "",
    ", days late",
    ", penalty %",
    ", late penalty %",
    ", similarity penalty %",
    ", override",
)


@dataclass(frozen=True)
class Column:
    """An assignment in an export."""

    title: str
    book: Markbook


@dataclass(frozen=True)
class LeftOut:
    """A student who has no row."""

    student: Person
    reasons: list[str]
    marks: list[float | None]
    """What the row would have held, for each column."""


@dataclass(frozen=True)
class Table:
    """All that an export holds, and what it leaves out."""

    columns: list[Column]
    header: list[Row]
    size: int = 0
    """How many students have a row."""
    rows: Callable[[], list[Row]] = list
    """Makes those rows. The page that describes an export needs none of them."""
    left_out: list[LeftOut] = field(default_factory=list)
    skipped: dict[str, str] = field(default_factory=dict)
    """By title, why an assignment has no column."""


def distinct_titles(titles: Mapping[Assignment, str], reserved: Iterable[str]) -> dict[int, str]:
    """Gives each assignment, by its id, a title that no other column has.

    Of two with one title, the later gains "#" and its id. That is not put in brackets, where Canvas
    would read its own id.
    """
    taken = {name.casefold() for name in reserved}
    distinct = {}
    for assignment, wanted in titles.items():
        title = wanted
        while title.casefold() in taken:
            title = f"{title} #{assignment.id}"
        taken.add(title.casefold())
        distinct[assignment.id] = title
    return distinct


def plain_table(
    students: Sequence[Person], books: Sequence[Markbook], opened: Sequence[Assignment]
) -> Table:
    """Makes the table of every student's marks and how they came about. Missing work is empty.

    The parts of marks come after the total, so that a rubric moves no other column.
    """
    reserved = [*_STUDENT_TITLES, "Total", _UNFINISHED]
    titles = distinct_titles({each: each.title for each in opened}, reserved)
    columns = [Column(titles[book.assignment.id], book) for book in books]
    header: Row = [*_STUDENT_TITLES]
    by_hand: list[PartColumns] = []
    for column in columns:
        for item in column.book.items:
            title = f"{column.title}: {item.problem.slug}"
            header += [f"{title}{end}" for end in _MARK_SUFFIXES]
            if rubric := column.book.rubric(item):
                by_hand.append(PartColumns(column.book, item, rubric, title))
        header.append(column.title)
    header.append("Total")
    if by_hand:
        header += [_UNFINISHED, *(title for each in by_hand for title in each.header())]
    return Table(
        columns,
        [header],
        len(students),
        lambda: [_plain_row(each, books, by_hand) for each in students],
    )


def _plain_row(student: Person, books: Sequence[Markbook], by_hand: list[PartColumns]) -> Row:
    row: Row = [student.name, student.student_id, student.email, student.section]
    everything = []
    for book in books:
        marks = book.marks(student.user_id)
        everything += marks
        for mark in marks:
            row += _mark_cells(mark)
        row.append(total(marks))
    row.append(total(everything))
    if by_hand:
        marked = list(zip(by_hand, (mark for mark in everything if mark.by_hand), strict=True))
        row.append(
            "; ".join(columns.title for columns, mark in marked if mark.is_unfinished) or None
        )
        row += [cell for columns, mark in marked for cell in columns.cells(mark)]
    return row


def _mark_cells(mark: Mark) -> Row:
    """Makes the cells for `_MARK_SUFFIXES`. An override has no late penalty, as it has no score."""
    late = mark.score.percent_off if mark.score and not mark.override else 0
    combined = round(100 - less_percent(100 - late, mark.penalty), 2)
    return [
        mark.points,
        mark.score.days_late if mark.score else None,
        combined or None,
        late or None,
        mark.penalty or None,
        "yes" if mark.override else None,
    ]
