"""`mapgrade similarity`: finds copied work in a folder or an archive, with no portal."""

import gc
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from core.results.similarity import FEW_AUTHORS, THRESHOLD, Pair, percent
from core.text.display import counted, one_row
from mapgrade import options
from mapgrade.class_files import read_class_files
from mapgrade.printing import say, say_json
from mapgrade.script_files import scripts_under
from worker.similarity.authors import Author, attempts_in, sources, starter_by_language

if TYPE_CHECKING:
    from worker.similarity.compare import Comparison

ROWS_PRINTED = 50
CASES_IN_HTML = 200


def similarity(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", exists=True)],
    archive: Annotated[
        list[Path] | None,
        typer.Option(exists=True, help="Outside sources, laid out like FOLDER."),
    ] = None,
    starter: Annotated[
        list[Path] | None, typer.Option(exists=True, help="Code that everybody was given.")
    ] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", dir_okay=False, help="Write a report here.")
    ] = None,
    as_json: options.JsonOption = False,
) -> None:
    """Find copied work in a folder or archive with a folder, archive or script per author."""
    from sandbox.sandbox import Sandbox
    from worker.languages.table import SIMILARITY_FORMS
    from worker.similarity.mixed import by_language, compare_by_language

    gc.disable()  # all that it builds lives until it ends
    with options.plain_errors(), closing(Sandbox()) as sandbox:
        own = read_class_files(folder)
        outside = {
            one_row(str(path)): read_class_files(path, own.language) for path in archive or ()
        }
        authors = [Author(key, attempts_in(key, work)) for key, work in own.works.items()]
        authors += sources((name, each.works) for name, each in outside.items())
        left_out = [reason for each in (own, *outside.values()) for reason in each.left_out]
        for reason in left_out:
            say(f"Left out: {reason}", stderr=True)
        if len(authors) < 2:
            options.fail(
                f"{folder} must hold a subfolder of scripts for each of 2 or more authors."
            )
        given = starter_by_language(scripts_under(path, own.language) for path in starter or ())
        found = compare_by_language(authors, given, SIMILARITY_FORMS, sandbox)
        if html:
            html.write_text(_report(folder, authors, found, left_out), encoding="utf-8")
    if as_json:
        pairs = [
            pair.model_dump(mode="json") | {"a": pair.a.author, "b": pair.b.author}
            for pair in found.pairs
        ]
        rest = found.overview.model_dump(include={"too_short", "identical"})
        languages = list(by_language(authors))
        named = {"language": languages[0], "languages": languages}
        say_json({"pairs": pairs, **rest, "left_out": left_out, **named})
    else:
        _print(found)


def _print(found: "Comparison") -> None:
    """Prints the flagged pairs, the next few, and a summary."""
    flagged = sum(pair.flagged for pair in found.pairs)
    for pair in found.pairs[: min(flagged + 5, ROWS_PRINTED)]:
        flag = "flagged" if pair.flagged else ""
        part = f"  (most alike in {pair.evidence.part.label})" if pair.evidence.part else ""
        say(f"{percent(pair.score):>4} {flag:<8} {pair.a.author}  {pair.b.author}{part}")
    overview = found.overview
    for group in overview.identical:
        say(f"The very same files: {'  '.join(group)}")
    if overview.authors < FEW_AUTHORS:
        say(f"Among fewer than {FEW_AUTHORS} authors, honest pairs are flagged more often.")
    else:
        for caution in overview.language_cautions:
            say(caution)
    short = f", {len(overview.too_short):,} too short to judge" if overview.too_short else ""
    say(f"{counted(overview.authors, 'author')}, {counted(flagged, 'pair')} flagged{short}.")


def _report(folder: Path, authors: list[Author], found: "Comparison", left_out: list[str]) -> str:
    """Renders the page that `--html` writes."""
    from portal.similarity.cases import case_of
    from portal.similarity.groups import Link, groups_of
    from portal.similarity.standalone import standalone_page

    names = {author.key: author.key for author in authors}
    scripts = {(each.key, one.id): one.scripts for each in authors for one in each.attempts}

    def shown(pair: Pair) -> dict[str, Mapping[str, bytes]]:
        return {side.author: scripts[side.author, side.attempt] for side in (pair.a, pair.b)}

    flagged = [pair for pair in found.pairs if pair.flagged]
    opened = found.pairs[: min(len(flagged) + 10, CASES_IN_HTML)]
    return standalone_page(
        "similarity/folder.html",
        folder=one_row(folder.resolve().name),
        left_out=left_out,
        overview=found.overview,
        threshold=THRESHOLD,
        names=names,
        pairs=found.pairs,
        cases=[case_of(pair, names, shown(pair)) for pair in opened],
        groups=groups_of(
            Link(pair.a.author, pair.b.author, pair.score, f"#pair-{number}")
            for number, pair in enumerate(flagged, 1)
        ),
    )
