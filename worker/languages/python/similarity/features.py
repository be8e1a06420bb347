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
from worker.similarity.features import LINES_PER_FILE, HashedFeatures, ScriptFeatures, Trait
from worker.similarity.scripts import Script

BATCH = 250
LIMITS = Limits(memory_mb=1024, cpu_seconds=300, output_mb=512)
_JAILED = Path(__file__).with_name("jailed")


def features_of(
    scripts: Iterable[Script],
    sandbox: Sandbox,
    is_starter: bool = False,
    progress: Callable[[float], object] = lambda share: None,
) -> dict[Script, ScriptFeatures]:
    """Reads each distinct script's features, in batches that run side by side."""

    def read(batch: list[Script]) -> list[ScriptFeatures]:
        found: list[ScriptFeatures] = []
        while rest := batch[len(found) :]:
            answers = list(_ask(rest, sandbox, python, is_starter))
            # A script that ends the parser is the first without an answer. The rest go again.
            found += answers
            if len(answers) < len(rest):
                found.append(ScriptFeatures())
        return found

    distinct = list(dict.fromkeys(scripts))
    features: list[ScriptFeatures] = []
    python = sandbox.python(f"3.{sys.version_info.minor}")
    batches = (distinct[at : at + BATCH] for at in range(0, len(distinct), BATCH))
    with ThreadPoolExecutor(sandbox.parallel_tasks) as pool:
        try:
            for found in pool.map(read, batches):
                features += found
                progress(len(features) / len(distinct))
        finally:
            pool.shutdown(cancel_futures=True)
    return dict(zip(distinct, features, strict=True))


def _ask(
    scripts: list[Script], sandbox: Sandbox, python: Interpreter, is_starter: bool
) -> Iterator[ScriptFeatures]:
    """Runs the reader once. Its answers stop short if a script ends it."""
    files: dict[str, bytes | Path] = {f"jailed/{p.name}": p for p in _JAILED.glob("*.py")}
    files["main.py"] = b"from jailed.reader import main\nprint('ready', flush=True)\nmain()\n"
    files["core/uploads/import_paths.py"] = Path(core.uploads.import_paths.__file__)
    requests = (_request(script, is_starter) for script in scripts)
    with sandbox.workspace.folder() as folder:
        output = folder / "features"
        script_run = run_program(
            Program("main.py", files),
            python,
            LIMITS,
            sandbox.workspace,
            output,
            requests,
            is_student_code=False,
        )
        with output.open("rb") as lines:
            has_raised = script_run.ending is Ending.CRASH and script_run.exit_code == 1
            if not lines.readline() or has_raised:
                stderr = script_run.stderr.decode(errors="replace")
                raise SandboxError(f"The parser failed: {stderr}")
            whole = (line for line in lines if line.endswith(b"\n"))
            for structure, tokens, traits in map(json.loads, whole):
                yield ScriptFeatures(
                    _unpacked(*structure) if structure else None,
                    _unpacked(*tokens),
                    _interned(traits),
                )


def _request(script: Script, is_starter: bool) -> bytes:
    modules = {module.name: source_text(module.text) for module in script.modules}
    request = [source_text(script.text), is_starter, modules, script.is_imported, LINES_PER_FILE]
    return json.dumps(request).encode() + b"\n"


def _interned(traits: list[tuple[str, str, int]]) -> dict[Trait, int]:
    """Gives each trait's line. A class repeats most texts, so each is kept once."""
    return {(sys.intern(trait_type), sys.intern(text)): line for trait_type, text, line in traits}


def _unpacked(hashes: str, lines: str) -> HashedFeatures:
    return HashedFeatures(array("q", b64decode(hashes)), array("I", b64decode(lines)))
