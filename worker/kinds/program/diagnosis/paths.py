"""Recognises a program that reads from its author's computer, or leaves its answer elsewhere."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from posixpath import basename, normpath

from core.results.report import Finding, Verdict
from problems.kinds.program import STDOUT, Program
from sandbox.program_jail.setup import HOME
from worker.kinds.program.diagnosis.case import ProgramCase
from worker.kinds.program.diagnosis.places import NOWHERE, sole
from worker.kinds.program.diagnosis.wording import Hints, as_code

_MISSING = re.compile(
    r"Input path does not exist: (.+)|File (.+) does not exist|File does not exist: (.+)"
    r"|^(.+) \(No such file or directory\)|No such file or directory: '(.+)'"
    r"|Path does not exist: (.+?)\.(?: SQLSTATE|$)"
)
_SCHEME = re.compile(r"^(?:file|hdfs):(?://[^/]*)?")
_DRIVE = re.compile(r"(?:file:/*)?([A-Za-z]):[\\/]")
_HOME_FOLDER = re.compile(r"/(?:home|Users|user)/")
_NAMED_AS_INPUT = re.compile(r"input|data|\.(?:txt|csv|tsv|dat|json|log)$", re.IGNORECASE)
_NAMED_AS_OUTPUT = re.compile(r"te?mp|inter|out|mid|part-|job|stage|result", re.IGNORECASE)
# A path that came out of the jail may be any text, and braces in it would be filled in.
_PLAIN_PATH = re.compile(r"[\w./ +=-]{1,200}")
_MOST_PLACES_TRIED = 4

hint = Hints(
    {
        "own-path": (
            "There is no {path} where the program runs: the files and folders of your own computer "
            "or cluster do not travel with it. Take each path from the program's arguments, as the "
            "problem gives them."
        ),
        "answer-elsewhere": (
            "The right answer is {found}, but this problem looks for it {wanted}. Read again what "
            "the statement says about the arguments and the answer's place."
        ),
    }
)


@dataclass(frozen=True)
class Leavings:
    """What a program printed and wrote, and where its answer was looked for."""

    answer_path: str
    is_answer_missing: bool
    stdout: bytes
    files: Sequence[str]
    job_outputs: Sequence[str] = ()
    """The folders that its jobs wrote, the last first."""


def own_path(
    case: ProgramCase, exceptions: Sequence[tuple[str, str]], has_written: bool
) -> Finding | None:
    """Finds the literal path that an exception, given as its type and message, says is missing."""
    missing = _missing_paths(exceptions)
    messages = " ".join(message for _, message in exceptions)
    for literal, place in case.sources.literals():
        if drive := _DRIVE.match(literal):
            is_at_fault = re.search(rf'\b{drive[1]}(?::[\\/%]|")', messages) is not None
        else:
            is_at_fault = any(_is_own_input(case, literal, path, has_written) for path in missing)
        if is_at_fault:
            return hint("own-path", place, path=as_code(literal))
    return None


def _missing_paths(exceptions: Sequence[tuple[str, str]]) -> list[str]:
    paths = []
    for name, message in exceptions:
        if name.endswith("NoSuchFileException"):
            paths.append(message)
        elif found := _MISSING.search(message):
            paths.append("".join(found.groups("")))
    return [_absolute(path) for path in paths]


def _is_own_input(case: ProgramCase, literal: str, missing: str, has_written: bool) -> bool:
    """Tells an input of the author's from a folder that an earlier job should have written."""
    path = _absolute(literal)
    is_its_folder = _HOME_FOLDER.match(_SCHEME.sub("", literal)) and missing.startswith(path + "/")
    if missing != path and not is_its_folder:
        return False
    name = basename(missing)
    if name.casefold() in {each.name.casefold() for each in case.execution.inputs.values()}:
        return True
    if has_written or _NAMED_AS_OUTPUT.search(name):
        return False
    return bool(_HOME_FOLDER.match(_SCHEME.sub("", literal)) or _NAMED_AS_INPUT.search(name))


def answer_elsewhere(case: ProgramCase, program: Program, left: Leavings) -> Finding | None:
    """Judges what the program left in other places, as if the problem had asked for it there."""
    for answer in _other_places(case, left)[:_MOST_PLACES_TRIED]:
        moved = program.model_copy(update={"answer": answer})
        problem = case.execution.problem.with_settings(program=moved)
        if not case.is_right(replace(case.execution, problem=problem)):
            continue
        naming = [place for text, place in case.sources.literals() if _ends_with(answer, text)]
        place = sole(naming) or NOWHERE
        wanted = _where(left.answer_path)
        return hint("answer-elsewhere", place, found=_where(answer), wanted=wanted)
    return None


def _other_places(case: ProgramCase, left: Leavings) -> list[str]:
    """Lists where else an answer may be, the likeliest first."""
    if not left.is_answer_missing and case.judged.report.verdict is not Verdict.WRONG_ANSWER:
        return []
    outputs = left.job_outputs
    printed = [STDOUT] if left.stdout.strip() else []
    if left.is_answer_missing:
        places = [*outputs[:1], *printed, *left.files, *outputs[1:]]
    else:
        # If an earlier job's output is right, the last job spoils it: that is another mistake.
        places = [*outputs[:1], *printed]
    others = [each for each in dict.fromkeys(places) if each != left.answer_path]
    return [each for each in others if _PLAIN_PATH.fullmatch(each)]


def _ends_with(path: str, literal: str) -> bool:
    """Whether a literal spells the end of a path, beyond what the problem's arguments give."""
    end = _SCHEME.sub("", literal).removeprefix("./").strip("/")
    return len(end) > 1 and path.endswith(f"/{end}")


def _where(answer: str) -> str:
    if answer == STDOUT:
        return "in what the program prints"
    return f"in {as_code(answer.removeprefix(f'{HOME}/'))}"


def _absolute(path: str) -> str:
    plain = _SCHEME.sub("", path)
    return normpath(plain if plain.startswith("/") else f"{HOME}/{plain}")
