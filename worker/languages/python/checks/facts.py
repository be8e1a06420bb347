"""Has scripts parsed in a jail, and reads back what was found."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from core.base import Frozen
from core.jobs.limits import Limits
from sandbox.errors import SandboxError
from sandbox.jail.bytecode import compiled_package
from sandbox.jail.program import Ending, Program
from sandbox.jail.running import run_program
from sandbox.sandbox import Sandbox
from worker.languages.jailed_reader import shared_files

PARSING_LIMITS = Limits(memory_mb=512, cpu_seconds=10, output_mb=64)
_JAILED = Path(__file__).with_name("jailed")
_IMPORTED = ("__future__", "ast", "importlib.util", "json", "tokenize", "typing", "unicodedata")


class ParseError(Frozen):
    """A syntax error as Python reports it. `newer` is the later syntax that it may be."""

    exception: str
    line: int
    reason: str
    newer: tuple[str, int] | None


class CodingMistake(Frozen):
    """A `coding` comment that does not fit the file."""

    line: int
    name: str
    cause: Literal["unknown", "unusable", "undecodable", "garbles"]


class SyntaxMistake(Frozen):
    """One usual reason for a syntax error, with every line that has it."""

    cause: str
    lines: tuple[int, ...]
    characters: str


class FileFacts(Frozen):
    """What the jailed parser found in one file. `jailed/inspector.py` fills it in."""

    too_complex: bool = False
    not_text: int | None = None
    """The first line that is not UTF-8 text."""
    coding: CodingMistake | None = None
    syntax: ParseError | None = None
    mistakes: tuple[SyntaxMistake, ...] = ()
    newer: tuple[tuple[int, str, int], ...] = ()
    """Syntax that the problem's Python lacks: its line, its name, and the minor version."""
    imports: tuple[tuple[int, str, str], ...] = ()
    """Each import's line, its module, and the means if that is no `import` statement."""
    may_run_files: bool = False
    forbidden: tuple[tuple[int, str], ...] = ()
    """The line and the word of each construct that the problem forbids."""
    banned: tuple[tuple[int, str, str], ...] = ()
    """For each ban on Spark that it breaks: the line, the word, and the name that is used."""
    needed: frozenset[str] | None = None
    """The modules that it is sure to import, if it parses."""
    bound: frozenset[str] | None = None
    """Every name that it defines or imports, if all are known."""
    stdlib: frozenset[str] = frozenset()

    @property
    def parses(self) -> bool:
        is_undecodable = self.not_text or (self.coding and self.coding.cause != "garbles")
        return not (self.too_complex or is_undecodable or self.syntax)

    def in_stdlib(self, module: str) -> bool:
        return module in (self.stdlib or sys.stdlib_module_names)


@dataclass(frozen=True)
class ParseRequest:
    """What the parser is asked about one file of a submission."""

    file: str
    forbid: tuple[str, ...] = ()
    bans: tuple[tuple[str, str], ...] = ()
    name: str = ""
    """What it is called in a jail, where that matters."""
    modules: tuple[tuple[str, str], ...] = ()
    """The files that its names may lead into, each after what it is called in a jail."""


def inspect_scripts(
    requests: Iterable[ParseRequest], texts: Mapping[str, bytes], python: str, sandbox: Sandbox
) -> dict[ParseRequest, FileFacts]:
    """Parses files in a jail, and gives the facts for each request."""
    facts: dict[ParseRequest, FileFacts] = {}
    waiting = list(dict.fromkeys(requests))
    while waiting:
        answers = _ask(waiting, texts, python, sandbox)
        # A script that ends the parser is the first without an answer. The rest are asked again.
        facts.update(zip(waiting, [*answers, FileFacts(too_complex=True)], strict=False))
        waiting = waiting[len(answers) + 1 :]
    return facts


def _ask(
    requests: Sequence[ParseRequest], texts: Mapping[str, bytes], python: str, sandbox: Sandbox
) -> list[FileFacts]:
    """Runs the parser once. Its answers stop short if a file ends it."""
    paths = {file: f"script-{number}" for number, file in enumerate(texts)}
    interpreter = sandbox.python(python)
    files: dict[str, bytes | Path] = dict(compiled_package(_JAILED, interpreter))
    if any(request.bans for request in requests):
        files |= shared_files()
    files["main.py"] = b"from jailed.inspector import main\nprint('ready', flush=True)\nmain()\n"
    files |= {paths[file]: text for file, text in texts.items()}
    program = Program(
        "main.py", files, (python.split(".")[1],), is_public=True, preloaded=_IMPORTED
    )
    lines_in = (_as_json(request, paths) for request in requests)
    with sandbox.workspace.folder() as folder:
        output = folder / "facts"
        script_run = run_program(
            program,
            interpreter,
            PARSING_LIMITS,
            sandbox.workspace,
            output,
            lines_in,
            is_student_code=False,
        )
        lines = output.read_bytes().split(b"\n")[:-1]
    if not lines or (script_run.ending is Ending.CRASH and script_run.exit_code == 1):
        raise SandboxError(f"The parser failed: {script_run.stderr.decode(errors='replace')}")
    return [FileFacts.model_validate_json(line) for line in lines[1:]]


def _as_json(request: ParseRequest, paths: Mapping[str, str]) -> bytes:
    fields = {
        "path": paths[request.file],
        "forbid": request.forbid,
        "bans": request.bans,
        "name": request.name,
        "modules": {name: paths[file] for name, file in request.modules},
    }
    return json.dumps(fields).encode() + b"\n"
