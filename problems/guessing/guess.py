"""Makes a proposal of a dropped folder. In any doubt a file is hidden or left out, and it asks."""

import re
from collections.abc import Collection

from problems.guessing import words
from problems.guessing.commands import commands_in, is_shell_script
from problems.guessing.datasets import place_data
from problems.guessing.folder import DroppedFolder
from problems.guessing.illustrations import files_shown, with_markdown_pictures
from problems.guessing.proposal import Placement, Proposal, Use, left_out
from problems.guessing.rules import guess_rules
from problems.guessing.solutions import place_solutions
from problems.guessing.statements import (
    FOR_STAFF,
    place_statement,
    title_and_text,
    without_secrets,
)
from problems.guessing.words import has, word_set
from problems.pictures import media_type_of_file

_NOT_DATA = {
    r"\.(pdf|docx?|odt|pptx?|tex|rtf|pages)$": "A document that cannot be read here",
    r"\.(png|jpe?g|gif|webp|svg)$": "The statement does not show it",
    r"\.(xlsx?|ods)$": "A spreadsheet. Save data as CSV",
    r"\.(zip|tar|tgz|tar\.\w+|7z|rar|jar)$": "An archive. Unpack what the problem needs",
    r"(^|/)(pom\.xml|requirements[^/]*\.txt|dockerfile|licen[sc]e[^/]*|[^/]*-site\.xml)$"
    r"|\.(sbt|gradle|toml|ya?ml|cfg|conf|ini|properties|lock|mf)$": "Settings for other tools",
    r"\.(c|cpp|h|r|rb|js|go|pl|pig|hql|sql)$": "Not in a language that is graded",
}
_NOTES = word_set("notes note todo rubric roster grades marks changelog")


def guess_problem(folder: DroppedFolder, offered_packages: Collection[str]) -> Proposal:
    """Works out what each file is, and the settings that follow."""
    proposal = Proposal()
    _place_files(folder.without_older_copies(), proposal)
    older = left_out("An older copy")
    proposal.placements = {path: proposal.placements.get(path, older) for path in folder.paths}
    _write_statement(folder, proposal)
    guess_rules(folder, proposal, offered_packages)
    return proposal


def _place_files(folder: DroppedFolder, proposal: Proposal) -> None:
    commands = commands_in(folder)
    place_statement(folder, proposal)
    place_solutions(folder, proposal, commands)
    data = []
    for path in folder.paths:
        if path in proposal.placements:
            continue
        if reason := _why_not_data(folder, path):
            proposal.placements[path] = left_out(reason)
        else:
            data.append(path)
    code = [*map(folder.text, proposal.reference_paths), *map(" ".join, commands)]
    place_data(folder, proposal, data, "\n".join(code))


def whole_statement(folder: DroppedFolder, path: str) -> str:
    """Gives a document as a statement, with nothing cut but its title."""
    return with_markdown_pictures(title_and_text(folder, path)[1])


def _why_not_data(folder: DroppedFolder, path: str) -> str | None:
    if is_shell_script(path):
        return "Searched for how the job is run"
    if folder.head(path, 3) == b"#!/":
        return "A script that is no part of a solution"
    for pattern, reason in _NOT_DATA.items():
        if re.search(pattern, path, re.IGNORECASE):
            return reason
    if has(path, words.SUBMISSIONS) and not has(path.rpartition("/")[2], words.SUBMISSIONS):
        return "It looks like students' work"
    if has(path, _NOTES) and not has(
        path, words.INPUT | words.OUTPUT | words.TESTS | words.VISIBLE
    ):
        return "It looks like notes for staff"
    is_packed = path.lower().endswith((".gz", ".bz2", ".parquet"))
    return None if is_packed or folder.is_text(path) else "Not text"


def _write_statement(folder: DroppedFolder, proposal: Proposal) -> None:
    """Sets the title and the text, once it is known what is secret, and places the pictures."""
    name = " ".join(re.split(r"[\s_-]+", folder.name)).strip()[:100]
    proposal.title = name[:1].upper() + name[1:] or "New problem"
    documents = proposal.paths(Use.STATEMENT)
    if not documents:
        _ask_for_a_statement(folder, proposal)
        return
    path = documents[0]
    proposal.title = title_and_text(folder, path)[0] or proposal.title
    proposal.statement, cut = without_secrets(whole_statement(folder, path), folder, proposal)
    if cut:
        proposal.questions.append(
            f"May students read all of `{path}`? To be safe, the statement is without {cut}."
        )
    for picture in files_shown(proposal.statement, path, folder.files).values():
        if has(picture, FOR_STAFF):
            proposal.placements[picture] = left_out("Named as if for staff alone")
        elif media_type_of_file(folder.files[picture]):
            proposal.placements[picture] = Placement(Use.PICTURE)


def _ask_for_a_statement(folder: DroppedFolder, proposal: Proposal) -> None:
    pdfs = [path for path in folder.paths if path.lower().endswith(".pdf")]
    if handout := next((path for path in pdfs if not has(path, FOR_STAFF)), None):
        proposal.questions.append(
            f"May students have `{handout}`? It might hold answers, so it is left out. Make it a "
            "“Picture or PDF” for the statement to link to, or paste its text as the statement."
        )
    else:
        proposal.questions.append("What is the task? No statement was found. Type it below.")
