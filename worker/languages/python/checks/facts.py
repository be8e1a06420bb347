"""Has scripts parsed in a jail, and reads back what was found."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from core.base import Frozen
from core.jobs.limits import Limits
from core.results.details import Highlight
from sandbox.errors import SandboxError
from sandbox.jail.program import Ending, Program
from sandbox.jail.running import run_program
from sandbox.sandbox import Sandbox

PARSING_LIMITS = Limits(memory_mb=512, cpu_seconds=10, output_mb=64)
_JAILED = Path(__file__).with_name("jailed")


class SyntaxFault(Frozen):
    kind: str
    line: int
    reason: str
    newer: tuple[str, int] | None


class CodingFault(Frozen):
    """A `coding` comment that does not fit the file."""

    line: int
    name: str
    cause: Literal["unknown", "unusable", "undecodable", "garbles"]


class Slip(Frozen):
    """One usual reason for a syntax error, with every line that has it."""

    kind: str
    lines: tuple[int, ...]
    characters: str


class Facts(Frozen):
    too_complex: bool = False
    not_text: int | None = None
    coding: CodingFault | None = None
    syntax: SyntaxFault | None = None
    slips: tuple[Slip, ...] = ()
    newer: tuple[tuple[int, str, int], ...] = ()
    imports: tuple[tuple[int, str, str], ...] = ()
    may_run_files: bool = False
    forbidden: tuple[tuple[int, str], ...] = ()
    bound: frozenset[str] | None = None
    """Every name that it defines or imports, if all are known."""
    marks: tuple[Highlight, ...] = ()
    stdlib: frozenset[str] = frozenset()

    @property
    def parses(self) -> bool:
        is_undecodable = self.not_text or (self.coding and self.coding.cause != "garbles")
        return not (self.too_complex or is_undecodable or self.syntax)

    def in_stdlib(self, module: str) -> bool:
        return module in (self.stdlib or sys.stdlib_module_names)


@dataclass(frozen=True)
class Question:
    """What the parser is asked about one file of a submission."""

    file: str
    forbid: tuple[str, ...] = ()
    name: str = ""
    """What it is called in a jail, where that matters."""
    modules: tuple[tuple[str, str], ...] = ()
    """The files that its names may lead into, each after what it is called in a jail."""


def inspect_scripts(
    questions: Iterable[Question], texts: Mapping[str, bytes], python: str, sandbox: Sandbox
) -> dict[Question, Facts]:
    facts: dict[Question, Facts] = {}
    waiting = list(dict.fromkeys(questions))
    while waiting:
        answers = _ask(waiting, texts, python, sandbox)
        # A script that ends the parser is the first without an answer. The rest are asked again.
        facts.update(zip(waiting, [*answers, Facts(too_complex=True)], strict=False))
        waiting = waiting[len(answers) + 1 :]
    return facts


def _ask(
    questions: Sequence[Question], texts: Mapping[str, bytes], python: str, sandbox: Sandbox
) -> list[Facts]:
    paths = {file: f"script-{number}" for number, file in enumerate(texts)}
    files: dict[str, bytes | Path] = {f"jailed/{p.name}": p for p in _JAILED.glob("*.py")}
    files["main.py"] = b"from jailed.inspector import main\nprint('ready', flush=True)\nmain()\n"
    files |= {paths[file]: text for file, text in texts.items()}
    program = Program("main.py", files, (python.split(".")[1],))
    requests = (_request(question, paths) for question in questions)
    with sandbox.workspace.folder() as folder:
        output, interpreter = folder / "facts", sandbox.python(python)
        task = run_program(
            program, interpreter, PARSING_LIMITS, sandbox.workspace, output, requests
        )
        lines = output.read_bytes().split(b"\n")[:-1]
    if not lines or (task.ending is Ending.CRASH and task.exit_code == 1):
        raise SandboxError(f"The parser failed: {task.stderr.decode(errors='replace')}")
    return [Facts.model_validate_json(line) for line in lines[1:]]


def _request(question: Question, paths: Mapping[str, str]) -> bytes:
    request = {
        "path": paths[question.file],
        "forbid": question.forbid,
        "name": question.name,
        "modules": {name: paths[file] for name, file in question.modules},
    }
    return json.dumps(request).encode() + b"\n"
