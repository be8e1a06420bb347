"""`mapgrade roster`"""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from core.text.display import counted, listed, one_row
from mapgrade import options
from mapgrade.printing import say, say_json
from portal.roster.columns.headers import Field

if TYPE_CHECKING:
    from portal.roster.columns.layout import Layout
    from portal.roster.students.rows import Roster

app = typer.Typer(no_args_is_help=True, help="Work with class lists.")

FIELDS = listed(list(Field), "or")
COLUMN_HELP = (
    f"Take a column for a field: {FIELDS}. COLUMN is its number, its header, or none. Repeatable."
)


@app.command()
def preview(
    file: Annotated[Path, typer.Argument(metavar="FILE", exists=True, dir_okay=False)],
    as_json: options.JsonOption = False,
    encoding: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="A CSV file's encoding, such as windows-1250."),
    ] = None,
    sheet: Annotated[
        str | None, typer.Option(metavar="NAME", help="The sheet of a workbook to read.")
    ] = None,
    header_row: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="The header's row, or 0 for no header.")
    ] = None,
    column: Annotated[
        list[str] | None, typer.Option(metavar="FIELD=COLUMN", help=COLUMN_HELP)
    ] = None,
    team_prefix: Annotated[
        str, typer.Option(metavar="TEXT", help="Only groups whose names start with this are teams.")
    ] = "",
) -> None:
    """Show whom an import would read from a CSV or xlsx file, and which rows it would skip."""
    from portal.roster.columns.layout import Choices, UnclearRosterError
    from portal.roster.files.tables import MAX_BYTES
    from portal.roster.reading import read_roster

    _check_encoding(encoding)
    choices = Choices(encoding, sheet, header_row, _chosen_columns(column or []), team_prefix)
    with options.plain_errors(), file.open("rb") as opened:
        try:
            roster = read_roster(opened.read(MAX_BYTES + 1), choices)
        except UnclearRosterError as unclear:
            options.fail("\n".join([str(unclear), *_what_to_choose(unclear.layout)]))
    if as_json:
        say_json(_as_json(roster))
    else:
        _print(roster)


def _check_encoding(encoding: str | None) -> None:
    try:
        "a".encode(encoding or "utf-8")
    except (LookupError, ValueError):
        options.fail(f"--encoding: {encoding} is not known. Give a name such as windows-1250.")


def _chosen_columns(arguments: list[str]) -> dict[Field, str]:
    columns = {}
    for argument in arguments:
        name, _, column = (part.strip() for part in argument.partition("="))
        if name.lower() not in list(Field) or not column:
            options.fail(f"--column {argument}: give FIELD=COLUMN, where FIELD is {FIELDS}.")
        columns[Field(name.lower())] = column
    return columns


def _as_json(roster: "Roster") -> dict[str, object]:
    layout = roster.layout
    students = roster.students.values()
    return {
        "students": [{"id": each.id, "name": each.name, "email": each.email} for each in students],
        "details": [
            {name: getattr(each, name) for name in ("section", "team", "login_id", "canvas_id")}
            for each in students
        ],
        "skipped": [asdict(each) for each in roster.skipped],
        "warnings": roster.warnings,
        "encoding": layout.encoding,
        "encoding_is_ambiguous": layout.encoding_is_ambiguous,
        "sheet": layout.sheet,
        "header_row": layout.header_row,
        "columns": {
            field: {"number": at + 1, "header": layout.heading(at)}
            for field, at in layout.columns.items()
        },
    }


def _print(roster: "Roster") -> None:
    layout = roster.layout
    say(_source(layout))
    for field, at in layout.columns.items():
        say(one_row(f"  {field.label:<11} {layout.describe(at)}"))
    say()
    for each in roster.students.values():
        who = f"{each.id or '-':<14} {each.name:<28} {each.email or '-':<30}"
        team = f"team {each.team}" if each.team else ""
        say(one_row(f"{who} {each.section or '':<12} {team}").rstrip())
    for skipped in roster.skipped:
        say(one_row(f"Skipped row {skipped.row} ({skipped.text}): {skipped.reason}."))
    for warning in roster.warnings:
        say(one_row(f"Warning: {warning}"))
    if roster.warnings:
        say(_options(layout))
    students = counted(len(roster.students), "student")
    say(f"{students}, {counted(len(roster.skipped), 'row')} skipped.")


def _source(layout: "Layout") -> str:
    source = f"as {layout.encoding}" if layout.encoding else f"from the sheet “{layout.sheet}”"
    header = f"the header in row {layout.header_row}" if layout.header else "no header"
    return one_row(f"Read {source}, with {header}.")


def _what_to_choose(layout: "Layout") -> list[str]:
    """Lists the columns of a roster that is unclear, and the options that settle it."""
    if not layout.top:
        return [_options(layout)]
    columns = [f"  {one_row(layout.describe(at))}" for at in range(layout.width)]
    return [_source(layout), *columns, _options(layout)]


def _options(layout: "Layout") -> str:
    source = "--encoding NAME" if layout.encoding else "--sheet NAME"
    return f"To choose: {source}, --header-row N, --column FIELD=COLUMN, --team-prefix TEXT."
