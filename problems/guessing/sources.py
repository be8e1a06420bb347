"""Sorts a dropped folder's source files into the programs that they make up."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import PurePosixPath

from core.uploads.unpack import MAX_SCRIPT
from problems.guessing import words
from problems.guessing.folder import DroppedFolder
from problems.guessing.proposal import Proposal, left_out
from problems.guessing.words import has, word_set, words_in
from problems.kinds.table import GUESSERS
from problems.manifest import DEFAULT_KIND

MAX_SOURCES = 300
FAULTS = {
    "time_limit": word_set("slow tle timeout"),
    "runtime_error": word_set("crash crashes crashing rte runtime"),
    "wrong_answer": word_set("wrong incorrect buggy bug bugs bad broken wa faulty mistakes"),
}
"""The words that file a solution under each verdict."""
_LABELS = words.SOLUTION.union(*FAULTS.values()) - {"key", "model"}
_ENDINGS = (".py", ".ipynb", ".java", ".scala")
_TOOLS = word_set(
    "gen generate generator make check checker grade grader autograder validate validator verify "
    "compare test tests setup conftest run download plot"
)
_STAGE_FOLDER = re.compile(r"(stage|job|step|pass|phase|round|mr)[ _-]?(\d{1,2})", re.IGNORECASE)
_PACKAGE = re.compile(r"^package +([\w.]+)", re.MULTILINE)


@dataclass(frozen=True)
class Program:
    """Files that belong together: a solution, or code to start from."""

    label: str
    """Its folder, and any words such as `wrong` in its files' names."""
    files: dict[str, str]
    """The name that each file has within it, by its path."""
    kind: str | None


def is_source(path: str) -> bool:
    return path.lower().endswith(_ENDINGS)


def kind_shown_by(texts: list[str]) -> str | None:
    """Names the first kind of job whose sign is in any of these sources."""
    signs = {kind: guesser.sign for kind, guesser in GUESSERS.items()}
    return next((kind for kind, sign in signs.items() if any(map(sign.search, texts))), None)


def programs_in(folder: DroppedFolder, proposal: Proposal) -> list[Program]:
    """Groups the sources that may be solutions, and leaves the others out."""
    homes: dict[str, list[str]] = defaultdict(list)
    taken = 0
    for path in filter(is_source, folder.paths):
        reason = _why_no_solution(folder, path) if taken < MAX_SOURCES else "Too many sources"
        if reason:
            proposal.placements[path] = left_out(reason)
        else:
            homes[_home_of(path, folder.text(path))].append(path)
            taken += 1
    for home in sorted(homes, key=len, reverse=True):
        above = [each for each in homes if home.startswith(each) and each != home]
        if above and not kind_shown_by([folder.text(path) for path in homes[home]]):
            homes[max(above, key=len)] += homes.pop(home)  # it holds only helpers
    return [each for home, paths in homes.items() for each in _programs_at(folder, home, paths)]


def _why_no_solution(folder: DroppedFolder, path: str) -> str | None:
    parents, _, name = path.rpartition("/")
    if has(parents, words.SUBMISSIONS) and not has(parents, _LABELS | {"accepted"}):
        return "It looks like students' work"
    is_to_start_from = has(parents, words.STARTER) or has(name, words.STARTER - {"student"})
    if is_to_start_from and not has(path, words.SOLUTION):
        return "Starter code"
    if folder.size(path) > MAX_SCRIPT and not folder.text(path):
        return "Too large for a program, or damaged"
    if "/src/test/" in f"/{path}":
        return "A test of the program"
    is_named_as_tool = next(iter(words_in(name)), "") in _TOOLS
    is_plain_python = name.endswith(".py") and kind_shown_by([folder.text(path)]) in (
        None,
        DEFAULT_KIND,
    )
    if is_named_as_tool and is_plain_python and not _has_role(name):
        return "A tool. A generator or a checker can be added in the editor"
    return None


def _has_role(name: str) -> bool:
    return re.search(r"map|reduc|combin", name, re.IGNORECASE) is not None


def _home_of(path: str, text: str) -> str:
    """Gives a program's own folder: that above `src`, a package's folders and a stage's."""
    parents = path.split("/")[:-1]
    package = found[1].split(".") if (found := _PACKAGE.search(text)) else []
    if "src" in parents and not has("/".join(parents[parents.index("src") :]), _LABELS):
        parents = parents[: parents.index("src")]
    elif package and parents[-len(package) :] == package:
        parents = parents[: -len(package)]
    elif parents and _STAGE_FOLDER.fullmatch(parents[-1]):
        parents.pop()
    return "".join(f"{name}/" for name in parents)


def _programs_at(folder: DroppedFolder, home: str, paths: list[str]) -> list[Program]:
    """Parts one folder's sources by language, and `mapper_wrong.py` from `mapper.py`."""
    groups: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    helpers = []
    for path in paths:
        ending = PurePosixPath(path).suffix.lower()
        if ending == ".py" and not kind_shown_by([folder.text(path)]) and not _has_role(path):
            helpers.append(path)
            continue
        label, plain = (
            _without_label(path, paths) if kind_shown_by([folder.text(path)]) else ("", path)
        )
        groups[label, ending][path] = _name_within(home, plain if ending == ".py" else path)
    in_python = [key for key in groups if key[1] in (".py", ".ipynb")] or [("", ".py")]
    main = max(in_python, key=lambda key: (has(key[0], words.SOLUTION), not key[0]))
    for path in helpers:
        groups[main][path] = _name_within(home, path)
    return [
        Program(f"{home}{label}", files, kind_shown_by([folder.text(path) for path in files]))
        for (label, _), files in groups.items()
    ]


def _without_label(path: str, beside: list[str]) -> tuple[str, str]:
    """Gives `wrong case` and `mapper.py` for `mapper_wrong_case.py`, if that file is there too."""
    file = PurePosixPath(path)
    own = words_in(file.stem)
    labels = [word for word in own if word in _LABELS]
    rest = [word for word in own if word not in _LABELS]
    if not labels:
        return "", path
    if words.SOLUTION.issuperset(labels) or not rest:
        return " ".join(labels), str(file.with_stem("_".join(rest or own)))
    for other in map(PurePosixPath, beside):
        plain = [word for word in words_in(other.stem) if word not in words.SOLUTION]
        if plain and set(plain) <= set(rest):
            label = " ".join(word for word in own if word not in plain)
            return label, str(file.with_stem("_".join(plain)))
    return "", path  # as in `bad_words_mapper.py`


def _name_within(home: str, path: str) -> str:
    file = PurePosixPath(path.removeprefix(home).removeprefix("src/"))
    if file.suffix.lower() != ".py":
        return str(file.with_suffix(file.suffix.lower()))
    stem = re.sub(r"[^A-Za-z0-9_-]+", "_", file.stem).strip("-") or "script"
    if stage := _STAGE_FOLDER.fullmatch(str(file.parent)):
        return f"{stem}.py" if stem.endswith(stage[2]) else f"{stem}{stage[2]}.py"
    return str(file.with_name(f"{stem}.py"))
