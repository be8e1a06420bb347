"""Has code read by a program of ours in a jail, where hostile code can exhaust only its limits."""

import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from core.jobs.limits import Limits
from sandbox.errors import SandboxError
from sandbox.jail.program import Ending, Program
from sandbox.jail.running import run_program
from sandbox.runtimes.python import Interpreter
from sandbox.sandbox import Sandbox


@dataclass(frozen=True)
class JailedReader:
    """A program that answers each line of JSON with another."""

    module: str
    """The module whose `main` does that."""
    files: Mapping[str, Path]
    limits: Limits

    def answers(self, requests: Sequence[object], sandbox: Sandbox) -> Iterator[Any]:
        """Gives the answer to each request, or None for one that ended the reader."""
        python = reading_python(sandbox)
        answered = 0
        while answered < len(requests):
            before = answered
            for answer in self._ask(requests[answered:], sandbox, python):
                answered += 1
                yield answer
            # Earlier requests may have used up the limits, so only the first of a run is blamed.
            if answered == before:
                answered += 1
                yield None

    def _ask(
        self, requests: Sequence[object], sandbox: Sandbox, python: Interpreter
    ) -> Iterator[Any]:
        """Runs the reader once. Its answers stop short if a request ends it."""
        main = f"from {self.module} import main\nprint('ready', flush=True)\nmain()\n"
        with sandbox.workspace.folder() as folder:
            output = folder / "answers"
            script_run = run_program(
                Program("main.py", {**self.files, "main.py": main.encode()}),
                python,
                self.limits,
                sandbox.workspace,
                output,
                (json.dumps(request).encode() + b"\n" for request in requests),
                is_student_code=False,
            )
            with output.open("rb") as lines:
                has_raised = script_run.ending is Ending.CRASH and script_run.exit_code == 1
                if not lines.readline() or has_raised:
                    stderr = script_run.stderr.decode(errors="replace")
                    raise SandboxError(f"The parser failed: {stderr}")
                yield from (json.loads(line) for line in lines if line.endswith(b"\n"))


def reading_python(sandbox: Sandbox) -> Interpreter:
    """Finds the Python that Mapgrade runs on, which its native packages were built for.

    The Python that a problem is pinned to is for students' scripts, and may be older.
    """
    unpinned = Sandbox(sandbox)
    unpinned.pinned_python = None
    return unpinned.python(f"3.{sys.version_info.minor}")


def package_files(folder: Path, name: str) -> dict[str, Path]:
    """Lists the modules in a folder, as the files of the package `name` in a jail."""
    return {
        f"{name}/{path.name}": path for path in folder.iterdir() if path.suffix in (".py", ".so")
    }


def shared_files() -> dict[str, Path]:
    """Lists the modules that the readers of all languages may import."""
    return package_files(Path(__file__).with_name("jailed"), "worker/languages/jailed")


def grammar_files(grammar: str) -> dict[str, Path]:
    """Lists the files of tree-sitter, and of the package with one of its grammars."""
    files: dict[str, Path] = {}
    for package in ("tree_sitter", grammar):
        spec = find_spec(package)
        if spec is None or spec.origin is None:
            raise SandboxError(f"{package} is not installed. Run scripts/start to install it.")
        files |= package_files(Path(spec.origin).parent, package)
    return files
