"""Guesses a whole program's arguments, and where it leaves its answer."""

import re
from collections.abc import Sequence
from itertools import takewhile
from pathlib import PurePosixPath

from problems.dataset import SOLE_INPUT
from problems.guessing import words
from problems.guessing.job import Clues, JobGuess
from problems.guessing.words import has, word_set, words_in
from problems.kinds.program import OUTPUT, STDOUT
from problems.kinds.values import placeholders_in

_OUTPUT = f"{{{OUTPUT}}}"
_WRITTEN = words.OUTPUT | word_set("dest destination dst target save write")
_READ = words.INPUT | words.VISIBLE | words.FORMATS | word_set("src source file path dir read")
_SCRATCH = word_set("tmp temp mid intermediate")
_NUMBER = word_set("int integer float double")
_MAX_ARGUMENTS = 20
_MAX_LINE = 400

_INDEXED = re.compile(r"\b\w{0,20}[aA]rg[sv] ?[\[(](\d{1,2})[\])]")
_CONVERSION = re.compile(r"\.to[A-Z]\w*")
_UNPACKED = re.compile(r"= *sys\.argv(\[1:\d*\])? *$")
_OPTION = re.compile(r"""add_argument\( *(?:['"]-\w['"], *)?['"]([\w-]+)['"](.*)""")
_DATA_FILE = re.compile(r"""['"](\w[\w.-]{0,80}\.(?:txt|csv|tsv|jsonl?|log|dat))['"]""", re.ASCII)
_WRITES = re.compile(r"""saveAs\w+|\.write\b(?!\()|setOutputPath|open\([^\n]{0,200}['"][wa]['"]""")
_WRITES_TO = re.compile(
    r"""
    (?: saveAs\w+ \( | setOutputPath \( \w+, \s* new \s Path \(
      | \.write \b .{0,200} \. (?: csv | text | json | save ) \(
      | open \( (?= .{0,200} ['"]w['"] ) )
    \s* ['"] ([\w./-]+) ['"]
    """,
    re.VERBOSE,
)


def program_guess(clues: Clues, runner: str) -> JobGuess:
    """Goes by a command that has the word `runner` or, failing that, by the sources."""
    tried = (_from_command(each, clues) for each in arguments_in_commands(clues, runner))
    questions: list[str] = []
    arguments = next((each for each in tried if each), None) or _from_sources(clues, questions)
    program: dict[str, object] = {"args": arguments}
    if unknown := [name for name in placeholders_in(arguments) if name not in _known(clues)]:
        questions.append(
            f"What is the program's argument `{{{unknown[0]}}}`? Type its value in its place, "
            "under Arguments."
        )
    if paths := [word for word in arguments if "/" in word and has(word, words.INPUT)]:
        questions.append(
            f"What is the program's argument `{paths[0]}`? If it is an input of its own, give each "
            "input a name below, and type that in braces under Arguments."
        )
    if OUTPUT not in placeholders_in(arguments):
        written = _WRITES_TO.findall("\n".join(clues.sources.values()))
        program["answer"] = written[-1] if written else STDOUT
    opened_as = {}
    if {*clues.inputs, SOLE_INPUT}.isdisjoint(placeholders_in(arguments)) and clues.sources:
        opened_as = _opened_by_name(clues)
        if not opened_as:
            questions.append(
                "How does the program find its input? It is told no path. Let it read one from "
                "its arguments, or open the file by its plain name, without a folder."
            )
    return JobGuess({"program": program}, questions, opened_as)


def _opened_by_name(clues: Clues) -> dict[str, str]:
    """Finds the names of files that a program reads from its working folder, as notebooks do."""
    text = "\n".join(clues.sources.values())
    others = {*clues.side_files, *_WRITES_TO.findall(text)}
    found: dict[str, str] = {}
    for name in dict.fromkeys(_DATA_FILE.findall(text)):
        meant = path_meant(name, clues, [f"{{{each}}}" for each in found])
        if name not in others and meant and meant.strip("{}") in clues.inputs:
            found[meant.strip("{}")] = name
    return found


def arguments_in_commands(clues: Clues, runner: str) -> list[list[str]]:
    """Lists what follows the program, in each command that runs it by `runner`."""
    stems = {PurePosixPath(name).stem.lower() for name in clues.sources}
    found = []
    for command in clues.commands:
        places = [place for place, word in enumerate(command) if _names_program(word, stems)]
        if places and any(runner in word for word in command[: places[-1]]):
            rest = command[places[-1] + 1 :]
            found.append(list(takewhile(lambda word: word not in ("|", "&&", ";", "||"), rest)))
    return [each[:_MAX_ARGUMENTS] for each in found]


def _names_program(word: str, stems: set[str]) -> bool:
    """Whether it is a jar, a script, or a class with or without its package."""
    name = PurePosixPath(word).name.lower()
    if name.endswith((".py", ".jar")):
        return name.endswith(".jar") or name.removesuffix(".py") in stems
    return "/" not in word and name.rpartition(".")[2] in stems


def _known(clues: Clues) -> list[str]:
    return [*clues.inputs, SOLE_INPUT, OUTPUT]


def _from_command(given: Sequence[str], clues: Clues) -> list[str] | None:
    """Gives None if the command leaves a value open, as `$1` does."""
    arguments: list[str] = []
    for place, word in enumerate(given):
        option = given[place - 1] if place and given[place - 1].startswith("-") else ""
        if word.startswith("-") or ("=" in word and "/" not in word) or word[:1].isdigit():
            meant = word
        else:
            is_path = "/" in word
            meant = path_meant(f"{option} {word}", clues, arguments, is_path) or word
        if "$" in meant:
            return None
        arguments.append(meant)
    return arguments


def path_meant(hint: str, clues: Clues, taken: Sequence[str], is_path: bool = False) -> str | None:
    """Says which file or folder an argument stands for, by the words in and around it."""
    said = set(words_in(hint))
    unused = [name for name in clues.inputs if f"{{{name}}}" not in taken]
    named = [name for name in unused if name != SOLE_INPUT and _is_said(name, said)]
    sides = [name for name in clues.side_files if _is_said(PurePosixPath(name).stem, said)]
    if sides:
        return sides[0]
    if has(hint.rpartition("/")[2] or hint, _SCRATCH):
        return "temp"
    if has(hint, _WRITTEN):
        return "temp" if _OUTPUT in taken else _OUTPUT
    if unused and (named or is_path or has(hint, _READ)):
        return f"{{{(named or unused)[0]}}}"
    is_an_input = has(hint.rpartition("/")[2], words.INPUT)
    return _OUTPUT if is_path and not is_an_input and _OUTPUT not in taken else None


def _is_said(name: str, said: set[str]) -> bool:
    """Whether a name is among some words, as `stopwords` is in `stop_file`."""
    first = next(iter(words_in(name)), name)
    return any(word == first or (len(word) > 3 and first.startswith(word)) for word in said)


def _from_sources(clues: Clues, questions: list[str]) -> list[str]:
    text = "\n".join(clues.sources.values())
    lines = [line for line in text.split("\n") if len(line) <= _MAX_LINE]
    arguments: list[str] = []
    found = (_options(lines) or _by_position(lines))[:_MAX_ARGUMENTS]
    named = {
        name
        for name in set(clues.inputs) - {SOLE_INPUT}
        for _, hint in found
        if _is_said(name, set(words_in(hint)))
    }
    if found and len(clues.inputs) - len(named) > 1:
        questions.append("In which order does the program take its inputs? Check the Arguments.")
    for option, hint in found:
        meant = None
        for_others = [f"{{{name}}}" for name in named if not _is_said(name, set(words_in(hint)))]
        if not has(hint, _NUMBER):
            may_be_a_path = bool(_WRITES.search(text)) or not arguments
            meant = path_meant(hint, clues, arguments + for_others, is_path=may_be_a_path)
        names = re.findall(r"([A-Za-z]\w*)[\"']? *(?:[=,]|$)", hint)
        arguments += [*filter(None, [option]), meant or f"{{{names[0] if names else 'value'}}}"]
    return arguments


def _options(lines: Sequence[str]) -> list[tuple[str, str]]:
    """Lists each argument that argparse needs: its option, if any, and the words around it."""
    found = []
    for name, rest in (each.groups() for each in map(_OPTION.search, lines) if each):
        is_path = has(name, words.INPUT | _WRITTEN)
        if is_path or not ("default" in rest or "action" in rest):
            hint = f"{name}, int" if "type=int" in rest else name
            found.append((name if name.startswith("-") else "", hint))
    return found


def _by_position(lines: Sequence[str]) -> list[tuple[str, str]]:
    """As `_options`, for `sys.argv[1]`, `args[0]` and `args(0)`."""
    hints: dict[int, str] = {}
    first = 1 if any("sys.argv" in line for line in lines) else 0
    for line in lines:
        names = line.partition("=")[0].split(",")
        uses = list(_INDEXED.finditer(line))
        if unpacked := _UNPACKED.search(line):
            hints |= dict(enumerate(names, 1 if unpacked[1] else 0))
        start = 0
        for place, use in enumerate(uses):
            conversion = _CONVERSION.match(line, use.end())
            hint = f"{line[start : use.start()]} {conversion[0] if conversion else ''}".rstrip()
            if len(uses) == len(names) > 1:
                hint = f"{names[place]} = {line[start : use.start()].rpartition('=')[2]}"
            hints[int(use[1])] = f"{hints.get(int(use[1]), '')} {hint}"
            start = use.end()
    return [("", hints.get(place, "")) for place in range(first, max(hints, default=-1) + 1)]
