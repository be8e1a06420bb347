"""Has scripts read in a jail, where a hostile one can exhaust only the jail's limits."""

import json
import sys
from array import array
from base64 import b64decode
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import core.uploads.import_paths
from core.jobs.limits import Limits
from core.results.similarity import source_text
from sandbox.errors import SandboxError
from sandbox.jail.program import Ending, Program
from sandbox.jail.running import run_program
from sandbox.runtimes.python import Interpreter
from sandbox.sandbox import Sandbox
from worker.similarity.prints import Features, Print
from worker.similarity.scripts import Script

BATCH = 250
LIMITS = Limits(memory_mb=1024, cpu_seconds=300, output_mb=512)
_JAILED = Path(__file__).with_name("jailed")


def prints_of(
    scripts: Iterable[Script],
    sandbox: Sandbox,
    is_starter: bool = False,
    progress: Callable[[float], object] = lambda share: None,
) -> dict[Script, Print]:
    def read(batch: list[Script]) -> list[Print]:
        found: list[Print] = []
        while rest := batch[len(found) :]:
            answers = list(_ask(rest, sandbox, python, is_starter))
            # A script that ends the parser is the first without an answer. The rest go again.
            found += answers + [Print()] * (len(answers) < len(rest))
        return found

    distinct, prints = list(dict.fromkeys(scripts)), list[Print]()
    python = sandbox.python(f"3.{sys.version_info.minor}")
    batches = (distinct[at : at + BATCH] for at in range(0, len(distinct), BATCH))
    with ThreadPoolExecutor(sandbox.parallel_tasks) as pool:
        try:
            for found in pool.map(read, batches):
                prints += found
                progress(len(prints) / len(distinct))
        finally:
            pool.shutdown(cancel_futures=True)
    return dict(zip(distinct, prints, strict=True))


def _ask(
    scripts: list[Script], sandbox: Sandbox, python: Interpreter, is_starter: bool
) -> Iterator[Print]:
    files: dict[str, bytes | Path] = {f"jailed/{p.name}": p for p in _JAILED.glob("*.py")}
    files["main.py"] = b"from jailed.reader import main\nprint('ready', flush=True)\nmain()\n"
    files["core/uploads/import_paths.py"] = Path(core.uploads.import_paths.__file__)
    requests = (_request(script, is_starter) for script in scripts)
    with sandbox.workspace.folder() as folder:
        output = folder / "prints"
        task = run_program(
            Program("main.py", files), python, LIMITS, sandbox.workspace, output, requests
        )
        with output.open("rb") as lines:
            if not lines.readline() or (task.ending is Ending.CRASH and task.exit_code == 1):
                raise SandboxError(f"The parser failed: {task.stderr.decode(errors='replace')}")
            whole = (line for line in lines if line.endswith(b"\n"))
            for structure, tokens, traits in map(json.loads, whole):
                yield Print(
                    structure and _unpacked(*structure),
                    _unpacked(*tokens),
                    {(sys.intern(kind), sys.intern(text)): line for kind, text, line in traits},
                )


def _request(script: Script, is_starter: bool) -> bytes:
    modules = {module.name: source_text(module.text) for module in script.modules}
    request = [source_text(script.text), is_starter, modules, script.is_imported]
    return json.dumps(request).encode() + b"\n"


def _unpacked(hashes: str, lines: str) -> Features:
    return Features(array("q", b64decode(hashes)), array("I", b64decode(lines)))
