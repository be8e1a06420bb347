"""Recognises a program that reads from its author's computer, or leaves its answer elsewhere."""

import re
from dataclasses import replace
from posixpath import basename, normpath

from core.results.report import Finding, Verdict
from problems.kinds.program import STDOUT
from sandbox.program_jail.setup import HOME
from worker.kinds.java.diagnosis.case import ReproducedCase
from worker.kinds.java.diagnosis.hints import as_code, hint
from worker.kinds.java.diagnosis.places import NOWHERE, sole
from worker.kinds.java.narrowing import manifest_of

_MISSING = re.compile(
    r"Input path does not exist: (.+)|File (.+) does not exist|File does not exist: (.+)"
    r"|^(.+) \(No such file or directory\)"
)
_SCHEME = re.compile(r"^(?:file|hdfs):(?://[^/]*)?")
_DRIVE = re.compile(r"(?:file:/*)?([A-Za-z]):[\\/]")
_HOME_FOLDER = re.compile(r"/(?:home|Users|user)/")
_NAMED_AS_INPUT = re.compile(r"input|data|\.(?:txt|csv|tsv|dat|json|log)$", re.IGNORECASE)
_NAMED_AS_OUTPUT = re.compile(r"te?mp|inter|out|mid|part-|job|stage|result", re.IGNORECASE)
# A path that came out of the jail may be any text, and braces in it would be filled in.
_PLAIN_PATH = re.compile(r"[\w./ +=-]{1,200}")
_MOST_PLACES_TRIED = 4


def own_path(case: ReproducedCase) -> Finding | None:
    """Finds the literal path that the exception says is missing."""
    missing = _missing_paths(case)
    messages = " ".join(cause.message for cause in case.causes)
    for literal, place in case.sources.literals():
        if drive := _DRIVE.match(literal):
            is_at_fault = re.search(rf'\b{drive[1]}(?::[\\/%]|")', messages) is not None
        else:
            is_at_fault = any(_is_own_input(case, literal, path) for path in missing)
        if is_at_fault:
            return hint("own-path", place, path=as_code(literal))
    return None


def _missing_paths(case: ReproducedCase) -> list[str]:
    paths = []
    for cause in case.causes:
        if cause.type.endswith("NoSuchFileException"):
            paths.append(cause.message)
        elif found := _MISSING.search(cause.message):
            paths.append("".join(found.groups("")))
    return [_absolute(path) for path in paths]


def _is_own_input(case: ReproducedCase, literal: str, missing: str) -> bool:
    """Tells an input of the author's from a folder that an earlier job should have written."""
    path = _absolute(literal)
    is_its_folder = _HOME_FOLDER.match(_SCHEME.sub("", literal)) and missing.startswith(path + "/")
    if missing != path and not is_its_folder:
        return False
    name = basename(missing)
    if name.casefold() in {each.name.casefold() for each in case.execution.inputs.values()}:
        return True
    if any(job.succeeded for job in case.trace.jobs) or _NAMED_AS_OUTPUT.search(name):
        return False
    return bool(_HOME_FOLDER.match(_SCHEME.sub("", literal)) or _NAMED_AS_INPUT.search(name))


def answer_elsewhere(case: ReproducedCase) -> Finding | None:
    """Judges what the program left in other places, as if the problem had asked for it there."""
    manifest = manifest_of(case.execution.problem)
    for answer in _other_places(case)[:_MOST_PLACES_TRIED]:
        program = manifest.program.model_copy(update={"answer": answer})
        problem = case.execution.problem.with_settings(program=program)
        if not case.is_right(replace(case.execution, problem=problem)):
            continue
        wanted = case.outcome.answer_path
        naming = [place for text, place in case.sources.literals() if _ends_with(answer, text)]
        place = sole(naming) or NOWHERE
        return hint("answer-elsewhere", place, found=_where(answer), wanted=_where(wanted))
    return None


def _other_places(case: ReproducedCase) -> list[str]:
    """Lists where else an answer may be, the likeliest first."""
    outcome = case.outcome
    if not outcome.is_answer_missing and case.judged.report.verdict is not Verdict.WRONG_ANSWER:
        return []
    outputs = [job.output for job in reversed(case.trace.jobs) if job.succeeded]
    printed = [STDOUT] if outcome.stdout.strip() else []
    if outcome.is_answer_missing:
        places = [*outputs[:1], *printed, *case.trace.written, *outputs[1:]]
    else:
        # If an earlier job's output is right, the last job spoils it: that is another mistake.
        places = [*outputs[:1], *printed]
    others = [each for each in dict.fromkeys(places) if each != outcome.answer_path]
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
