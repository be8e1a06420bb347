"""Runs single jobs on an engine."""

from dataclasses import dataclass

from core.jobs.keys import KeyRules
from core.jobs.limits import Limits
from sandbox.jail.program import Program
from sandbox.streaming.job import Input, Job, JobResult

COPY = "stdout.write(stdin.read())"
PRELUDE = "import os, sys\nstdin, stdout = sys.stdin.buffer, sys.stdout.buffer\n"


def program(code, args=(), files=None, writes=None):
    """Makes a program of some code, which may use `stdin` and `stdout`. None gives None."""
    if code is None:
        return None
    all_files = {"s.py": (PRELUDE + code).encode()} | (files or {})
    return Program("s.py", all_files, args, writes)


@dataclass
class Outcome:
    """A job's result, with the content of its part files and of the file that it wrote."""

    result: JobResult
    parts: dict
    written: bytes | None


def run_job(engine, files, mapper=COPY, reducer=COPY, combiner=None, keys=None, **options):
    """Runs one job, and reads what it wrote.

    `files` is the input's bytes, or a dict of them by name. A script is code or a `Program`.
    """
    files = files if isinstance(files, dict) else {"in.txt": files}
    mapper, reducer, combiner = (
        each if isinstance(each, Program) else program(each) for each in (mapper, reducer, combiner)
    )
    with engine.workspace.folder() as folder:
        inputs = []
        for number, (name, content) in enumerate(files.items()):
            (folder / str(number)).write_bytes(content)
            inputs.append(Input(folder / str(number), mapper, file_name=name))
        options = {"limits": Limits(), "keys": KeyRules(**keys or {})} | options
        reducer = None if options.get("reducers") == 0 else reducer
        python = engine.python(options.pop("python", "3.10"))
        job = Job(tuple(inputs), reducer, python, combiner=combiner, **options)
        result = engine.run(job, folder / "output")
        parts = {part.name: part.read_bytes() for part in result.parts}
        written = result.written.read_bytes() if result.written else None
        return Outcome(result, parts, written)
