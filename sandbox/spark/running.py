"""Runs a Spark program once, in a jail that no other submission has used."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import PurePosixPath

from core.jobs.limits import MB, Limits
from sandbox.errors import SandboxError
from sandbox.jail.program import Ending
from sandbox.jvm.pool import Pool, pool_of
from sandbox.program_jail.jail import ProgramJail
from sandbox.program_jail.setup import HOME
from sandbox.sandbox import Sandbox
from sandbox.spark.jail import SparkJail, SparkSpec
from sandbox.spark.reading import read_reply
from sandbox.spark.reply import Reply
from sandbox.spark.request import PythonProgram, Request
from sandbox.spark.settings import OWN_FOLDER, setting_fields

LARGE_DATA = 256 * MB
"""Above this, a run is long enough to repay a JVM of its own, which optimises its code."""

_PROBE = b"import pyspark; pyspark.SparkContext().parallelize('ab').distinct().count()"
_PROVED: set[SparkSpec] = set()
"""Those with which a job has succeeded in this process."""


def sparks_of(sandbox: Sandbox) -> Pool[SparkJail]:
    """Gives the Spark jails of a sandbox's workspace. They end when it is closed."""
    return pool_of(sandbox, SparkJail)


@contextmanager
def run_program(
    sandbox: Sandbox, spec: SparkSpec, owner: object, request: Request
) -> Iterator[tuple[Reply, ProgramJail]]:
    """Yields how the run went, and the jail with what it wrote. A fault is a `SandboxError`.

    A run that lacks memory in a used JVM is repeated in a new one.
    """
    while True:
        with sparks_of(sandbox).borrowed(
            sandbox, spec, owner, is_hidden=request.is_hidden
        ) as spark:
            reply = _run_in(spark, request)
            if reply.script_run.ending is Ending.MEMORY:
                spark.is_reusable = False
                if spark.runs > 1:
                    continue
            _blame_a_broken_spark(sandbox, spec, reply)
            yield reply, spark.jail
            return


def _blame_a_broken_spark(sandbox: Sandbox, spec: SparkSpec, reply: Reply) -> None:
    """Raises `SandboxError` if a crash may be Spark's own, and a program of ours crashes too."""
    if any(job.state == "succeeded" for job in reply.jobs):
        _PROVED.add(spec)
    is_named = any(cause.condition for cause in reply.causes) or reply.task_error is not None
    is_in_python_alone = reply.error is not None and not reply.causes
    is_plainly_the_programs = is_named or is_in_python_alone
    if spec in _PROVED or reply.script_run.ending is not Ending.CRASH or is_plainly_the_programs:
        return
    request = Request(PythonProgram("probe.py"), Limits(), files={"probe.py": _PROBE})
    with closing(spec.start(sandbox)) as spark:
        probed = _run_in(spark, request)
    if probed.script_run.ending is not Ending.OK:
        said = [each.message for each in (probed.error, *probed.causes[-1:]) if each]
        said.append(probed.script_run.stderr[-2000:].decode(errors="replace"))
        raise SandboxError(f"Spark does not run in the jail: {' '.join(said)}")
    _PROVED.add(spec)


def _run_in(spark: SparkJail, request: Request) -> Reply:
    spark.runs += 1
    program = request.program
    fields = [
        *setting_fields(OWN_FOLDER, spark.spec.memory_mb, request.ansi, request.settings),
        ("default", f"spark.app.name={program.script}"),
        *(("arg", argument) for argument in request.args),
        *_give_files(spark, request),
    ]
    if isinstance(program, PythonProgram):
        fields += [("main", f"{HOME}/{program.main}"), ("notebook", str(program.is_notebook))]
        fields += [("experiment", name) for name in request.experiments]
    else:
        fields += [("handler", program.handler), *program.fields]
    said = spark.ask("run", fields, request.limits, program.script, request.input_bytes)
    return read_reply(said.script_run, said.records, request.files)


def _give_files(spark: SparkJail, request: Request) -> Iterator[tuple[str, str]]:
    """Puts the files in the jail, and yields the fields by which the program finds them."""
    folder = f"/input/{spark.runs}"
    for name, content in request.jars.items():
        spark.jail.give(f"{folder}/jars/{name}", content)
        yield "jar", f"{folder}/jars/{name}"
    own_files = {f"{HOME}/{name}": content for name, content in request.files.items()}
    files = {**own_files, **request.inputs}
    for link, content in sorted(files.items()):
        if any(str(parent) in files for parent in PurePosixPath(link).parents):
            continue  # an archive can hold both `lib` and `lib/util.py`, and a folder cannot
        spark.jail.give(f"{folder}{link}", content)
        yield "link", link
        yield "target", f"{folder}{link}"
