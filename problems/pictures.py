"""Which of a problem's files its statement shows: pictures, and handouts that it links to.

Only these are ever sent to students, so no address leads to hidden data or to a solution.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from core.jobs.limits import MB
from core.results.verification import Remark
from core.text.display import one_row
from problems.consistency import secret_files
from problems.markdown import addresses_in, path_in
from problems.problem import Problem

PICTURES = "pictures"
"""The folder in which the editor keeps them. A statement may show one from any other, too."""
MAX_PICTURE = 10 * MB
PDF = "application/pdf"
ENDINGS = {
    "image/png": ".png",
    "image/jpeg": ".jpg",
    "image/gif": ".gif",
    "image/webp": ".webp",
    "image/svg+xml": ".svg",
    PDF: ".pdf",
}
_PROLOGUE = rb"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^[>]*(?:\[.*?\])?>)*+"
_STARTS = {
    "image/png": rb"\x89PNG\r\n\x1a\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"RIFF....WEBP",
    "image/svg+xml": rb"(\xef\xbb\xbf)?" + _PROLOGUE + rb"<svg\b",
    PDF: rb"%PDF-",
}
_HEAD = 4096
_MAX_REMARKS = 10


def media_type_of(content: bytes) -> str | None:
    """Says what sort of picture or handout some bytes are, if any. A name is never believed."""
    head = content[:_HEAD]
    return next((name for name, start in _STARTS.items() if re.match(start, head, re.DOTALL)), None)


def media_type_of_file(path: Path) -> str | None:
    """As `media_type_of`, but None too for a file that is too large to be shown."""
    if path.stat().st_size > MAX_PICTURE:
        return None
    with path.open("rb") as file:
        return media_type_of(file.read(_HEAD))


def shown_files(problem: Problem) -> list[str]:
    """Lists the paths of the pictures and handouts that students get with the statement."""
    pictures, links = addresses_in(problem.statement)
    handouts = [address for address in links if (path_in(address) or "").lower().endswith(".pdf")]
    paths = dict.fromkeys(filter(None, map(path_in, [*pictures, *handouts])))
    secrets = secret_files(problem) if paths else {}
    return [path for path in paths if not _why_not_shown(problem, path, secrets)]


def picture_remarks(problem: Problem) -> Iterator[Remark]:
    """Gives a note on each picture of the statement that students will not see."""
    pictures, _ = addresses_in(problem.statement)
    secrets = secret_files(problem) if pictures else {}
    reasons = {address: _why_not_shown(problem, path_in(address), secrets) for address in pictures}
    unseen = [address for address in pictures if reasons[address]]
    for address in unseen[:_MAX_REMARKS]:
        name = one_row(path_in(address) or address)[:100]
        yield Remark(
            severity="note",
            message=f"Students will not see the picture `{name}`, since {reasons[address]}.",
            advice=("Add it under Pictures, beside the statement, or take it out.",),
        )


def _why_not_shown(problem: Problem, path: str | None, secrets: dict[str, str]) -> str | None:
    if path is None:
        return "it lies outside the problem, and pages load nothing from other sites"
    if path not in problem.files:
        return "the problem has no such file"
    if path in secrets:
        return f"it is {secrets[path]}"
    if not media_type_of_file(problem.files[path]):
        return f"it is no PNG, JPEG, GIF, WebP or SVG of up to {MAX_PICTURE // MB} MB"
    return None


def markdown_for(path: str) -> str:
    """Writes what shows a picture in a statement, or links to a handout."""
    words = Path(path).stem.replace("-", " ")
    return f"[{words} (PDF)]({path})" if path.endswith(".pdf") else f"![{words}]({path})"
