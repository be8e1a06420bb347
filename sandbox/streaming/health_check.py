"""The health check job: a tiny job that proves an engine, and leaves it warm."""

from core.jobs.limits import Limits
from sandbox.errors import SandboxError
from sandbox.jail.program import Program
from sandbox.streaming.engine import Engine
from sandbox.streaming.job import Input, Job

_COPY = Program("copy.py", {"copy.py": b"import sys\nsys.stdout.write(sys.stdin.read())\n"})


def run_health_check_job(engine: Engine, python: str) -> None:
    """Sorts two lines on that Python. Raises `SandboxError` unless they come out right."""
    with engine.workspace.folder() as folder:
        (folder / "input").write_bytes(b"b\t2\na\t1\n")
        job = Job((Input(folder / "input", _COPY),), _COPY, engine.python(python), Limits())
        result = engine.run(job, folder / "output")
        if [part.read_bytes() for part in result.parts] != [b"a\t1\nb\t2\n"]:
            raise SandboxError(f"A small job went wrong: {result.failure or 'wrong output'}")
