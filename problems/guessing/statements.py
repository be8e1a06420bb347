"""Finds a dropped folder's statement, and takes out of it what students must not read."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from core.text.display import listed, one_row
from problems.guessing import words
from problems.guessing.folder import DroppedFolder
from problems.guessing.proposal import Placement, Proposal, Use, left_out
from problems.guessing.sources import is_source
from problems.guessing.staff_parts import COMMENT, is_title_for_staff, lines_of, sections_for_staff
from problems.guessing.words import has, word_set
from problems.markdown import parser_for
from problems.problem import MAX_STATEMENT

STATEMENT_WORDS = word_set(
    "statement problem assignment task instructions description spec specification handout "
    "homework hw lab exercise question questions"
)
FOR_STAFF = words.SECRET | word_set("answer answers rubric notes marking grades")
_MARKDOWN = (".md", ".markdown")
_MAX_TITLE = 120
_MAX_FILES_COMPARED = 120
_QUOTED_ROWS = 3
_USUAL_CODE = re.compile(r"(#|//|import |from |package |public |for \w+ in sys|if __name__)")


def may_be_statement(path: str) -> bool:
    """Whether a file is named as a document of plain text."""
    file = PurePosixPath(path.lower())
    if file.suffix in _MARKDOWN or file.stem == "readme":
        return file.suffix in (*_MARKDOWN, ".txt", ".rst", "")
    is_data = has(path, words.INPUT | words.OUTPUT | words.TESTS | words.VISIBLE | words.SIZES)
    return file.suffix in (".txt", ".rst") and has(file.stem, STATEMENT_WORDS) and not is_data


def place_statement(folder: DroppedFolder, proposal: Proposal) -> None:
    """Chooses the statement among the documents, and leaves the others out."""
    documents = [path for path in folder.paths if may_be_statement(path)]
    candidates = []
    for path in documents:
        if has(path, FOR_STAFF):
            proposal.placements[path] = left_out("Named as if for staff alone")
        elif has(path, words.INPUT | words.TESTS | {"license", "licence", "changelog", "todo"}):
            proposal.placements[path] = left_out("Not about the task")
        elif folder.size(path) > MAX_STATEMENT or not folder.is_text(path):
            proposal.placements[path] = left_out("Too large for a statement, or not text")
        elif is_title_for_staff(title_and_text(folder, path)[0]):
            proposal.placements[path] = left_out("Its title is as if for staff alone")
        else:
            proposal.placements[path] = left_out("Another document was taken as the statement")
            candidates.append(path)
    if chosen := max(candidates, key=_merit, default=None):
        proposal.placements[chosen] = Placement(Use.STATEMENT)
        if sum(_merit(path) == _merit(chosen) for path in candidates) > 1:
            proposal.questions.append(f"Which document is the statement? `{chosen}` was taken.")


def _merit(path: str) -> tuple[bool, int, bool]:
    name = path.rpartition("/")[2]
    return has(name, STATEMENT_WORDS), -path.count("/"), has(name, word_set("readme"))


def title_and_text(folder: DroppedFolder, path: str) -> tuple[str, str]:
    """Parts a document's title, if it starts with one, from the rest."""
    text = re.sub(r"\A---\n.*?\n---\n", "", folder.text(path), flags=re.DOTALL).strip()
    first, _, rest = text.partition("\n")
    is_underlined = re.match(r"[=-]{3,} *(\n|$)", rest)
    stands_alone = rest.startswith("\n") and not path.lower().endswith(_MARKDOWN)
    is_title = re.match(r"#{1,3} ", first) or is_underlined or stands_alone
    title = one_row(re.sub(r"[*`]", "", first).strip("# \t"))
    if not is_title or len(title) > _MAX_TITLE or title.endswith("."):
        return "", text
    return title, (rest[is_underlined.end() :] if is_underlined else rest).strip("\n")


def without_secrets(text: str, folder: DroppedFolder, proposal: Proposal) -> tuple[str, str]:
    """Cuts comments, sections for staff and blocks that quote secrets. Also says what was cut."""
    lines = COMMENT.sub("", text).split("\n")
    cut = ["a comment"] if COMMENT.search(text) else []
    blocks = [
        each for each in parser_for("").parse("\n".join(lines)) if each.map and not each.level
    ]
    gone: set[int] = set()
    for heading, start, end in sections_for_staff(blocks, lines):
        if start not in gone:
            cut.append(f"the part “{one_row(heading)[:60]}”")
            gone.update(range(start, end))
    plain = [_plain(line) for line in lines]
    for path, rows in _secret_rows(folder, proposal):
        quoted = {place for place, row in enumerate(plain) if row in rows} - gone
        if len({plain[place] for place in quoted}) >= min(_QUOTED_ROWS, len(rows)):
            cut.append(f"what it quotes of `{path}`")
            for block in map(lines_of, blocks):
                gone.update(block if not quoted.isdisjoint(block) else ())
    kept = "\n".join(line for place, line in enumerate(lines) if place not in gone)
    return kept.strip("\n"), listed(cut[:5]) if cut else ""


def _plain(line: str) -> str:
    """Evens out a row, so that it is known in a table or a quotation too."""
    return " ".join(re.sub(r"[|`,>]", " ", line).split())


def _secret_rows(folder: DroppedFolder, proposal: Proposal) -> Iterator[tuple[str, set[str]]]:
    """Gives the telling lines of each solution and hidden answer, less those that students get."""
    public = []
    secret = []
    for path, placed in proposal.placements.items():
        is_starter = is_source(path) and has(path, words.STARTER) and placed.use is Use.LEFT_OUT
        is_secret_input = placed.use is Use.INPUT and has(path, words.SECRET)
        if is_starter or (placed.use is not Use.SOLUTION and placed.group in proposal.visible):
            public.append(path)
        elif placed.use in (Use.SOLUTION, Use.EXPECTED) or is_secret_input:
            secret.append(path)
        elif placed.use is Use.LEFT_OUT and has(path, words.OUTPUT) and folder.is_text(path):
            (public if has(path, words.VISIBLE) else secret).append(path)
    known = {row for path in public[:_MAX_FILES_COMPARED] for row in _rows_of(folder, path)}
    for path in secret[:_MAX_FILES_COMPARED]:
        if rows := _rows_of(folder, path) - known:
            yield path, rows


def _rows_of(folder: DroppedFolder, path: str) -> set[str]:
    rows = set(map(_plain, folder.text(path).split("\n")[:1000])) - {""}
    if is_source(path):
        return {row for row in rows if len(row) > 20 and not _USUAL_CODE.match(row)}
    return rows
