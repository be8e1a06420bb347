"""Decides which of a dropped folder's programs is the reference, and which are right or wrong."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from core.results.report import Verdict
from core.text.display import listed
from problems.guessing import words
from problems.guessing.folder import DroppedFolder
from problems.guessing.proposal import THE_REFERENCE, Placement, Proposal, Use, left_out
from problems.guessing.sources import FAULTS, Program, programs_in
from problems.guessing.words import has, word_set, words_in
from problems.kinds.table import GUESSERS
from problems.manifest import DEFAULT_KIND
from problems.naming import free_name, plain_name

_FIRST_CHOICE = word_set("reference ref model official")
_OTHER_CHOICE = word_set("alt alternative alternate other another")
_RIGHT = (
    words.SOLUTION | _FIRST_CHOICE | _OTHER_CHOICE | word_set("accepted correct answer answers")
)
_TASK = re.compile(r"(?<![a-z])(task|part|q|question|problem|ex|exercise)[ _-]?(\d+|[a-e]\b)", re.I)
_UNFINISHED = re.compile(r"\bTODO\b|NotImplemented|your code (goes )?here|\?\?\?", re.IGNORECASE)


def place_solutions(
    folder: DroppedFolder, proposal: Proposal, commands: Sequence[Sequence[str]]
) -> None:
    """Places every source file, and with that chooses the kind of job."""
    programs = programs_in(folder, proposal)
    right = [each for each in programs if not _fault_of(each)]
    reference = max(right, key=lambda each: _merit(folder, each), default=None)
    proposal.kind = (reference.kind if reference else None) or DEFAULT_KIND
    if reference is None:
        proposal.questions.append(
            "Where is the solution? None was found, and a problem needs one to be published. "
            "Mark its files below, or add it later in the editor."
        )
    else:
        _place(folder, proposal, reference, THE_REFERENCE, commands)
        _ask_about(folder, proposal, reference, right)
    for program in programs:
        if program is reference:
            continue
        if reason := _why_left_out(folder, program, reference):
            proposal.placements |= dict.fromkeys(program.files, left_out(reason))
        else:
            _place(folder, proposal, program, _fault_of(program) or Verdict.ACCEPTED, commands)


def _fault_of(program: Program) -> str | None:
    return next((verdict for verdict, marks in FAULTS.items() if has(program.label, marks)), None)


def _is_unfinished(folder: DroppedFolder, program: Program) -> bool:
    return any(_UNFINISHED.search(folder.text(path)) for path in program.files)


def _merit(folder: DroppedFolder, program: Program) -> tuple[bool, ...]:
    """Ranks a program as the reference. Of equals, the first is taken."""
    return (
        program.kind is not None,
        has(program.label, _FIRST_CHOICE),
        not has(program.label, _OTHER_CHOICE),
        has(program.label, _RIGHT),
        not _is_unfinished(folder, program),
    )


def _task_of(program: Program) -> list[str]:
    found = _TASK.search(program.label)
    return words_in(found[0]) if found else []


def _ask_about(
    folder: DroppedFolder, proposal: Proposal, reference: Program, right: list[Program]
) -> None:
    first = f"`{next(iter(reference.files))}`"
    equals = [each for each in right if _merit(folder, each) == _merit(folder, reference)]
    if reference.kind is None:
        proposal.questions.append(f"Which kind of job is it? {first} shows none. Choose it below.")
    elif any(_task_of(each) != _task_of(reference) for each in equals):
        proposal.questions.append(
            f"Does the folder hold several tasks? A problem is one task, and that of {first} was "
            "taken. Check its data below, and drop the folder again for each other task."
        )
    elif len(equals) > 1:
        proposal.questions.append(
            f"Which solution is the reference, which makes the expected outputs? That with {first} "
            "was taken."
        )
    elif _is_unfinished(folder, reference):
        proposal.questions.append(f"Is {first} the solution? It looks unfinished.")


def _why_left_out(folder: DroppedFolder, program: Program, reference: Program | None) -> str | None:
    if reference is None:
        return "A wrong solution, with no right one beside it"
    if program.kind != reference.kind:
        return "Not the same kind of job as the reference"
    if _task_of(program) != _task_of(reference):
        return "It belongs to another task"
    if _fault_of(program):
        return None
    if _is_unfinished(folder, program):
        return "Unfinished, like starter code"
    is_beside = program.label == reference.label
    return None if is_beside or has(program.label, _RIGHT) else "Not named as a solution"


def _place(
    folder: DroppedFolder,
    proposal: Proposal,
    program: Program,
    verdict: str,
    commands: Sequence[Sequence[str]],
) -> None:
    name = THE_REFERENCE
    if verdict != THE_REFERENCE:
        last = program.label.strip("/").rpartition("/")[2]
        name = free_name(plain_name(last, "another"), proposal.verdicts)
    proposal.verdicts[name] = verdict
    others = _other_programs(folder, proposal.kind, program, commands)
    for path, own_name in program.files.items():
        if path in others:
            proposal.placements[path] = left_out("Another program in the same folder")
        else:
            proposal.placements[path] = Placement(Use.SOLUTION, name, own_name)
    if others and verdict == THE_REFERENCE:
        names = listed([f"`{path}`" for path in others[:3]])
        proposal.questions.append(
            f"Which program is the solution? There are several, and a problem has one, so {names} "
            "is left out."
        )


def _other_programs(
    folder: DroppedFolder, kind: str, program: Program, commands: Sequence[Sequence[str]]
) -> list[str]:
    """Lists the files that start a program, but for the one that is run and those that it uses."""
    start = GUESSERS[kind].start
    starts = [path for path in program.files if start and start.search(folder.text(path))]
    if len(starts) < 2:
        return []
    run = " ".join(word for command in commands for word in command)

    def uses(text: str, path: str) -> bool:
        return re.search(rf"\b{re.escape(PurePosixPath(path).stem)}\b", text) is not None

    def merit(path: str) -> tuple[bool, int]:
        return uses(run, path), sum(
            uses(folder.text(path), each) for each in starts if each != path
        )

    main = max(starts[:20], key=merit)
    return [path for path in starts if path != main and not uses(folder.text(main), path)]
