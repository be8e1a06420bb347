"""One Spark jail that the tests share, as one submission's runs do."""

import textwrap
from contextlib import closing
from types import SimpleNamespace

import pytest

from core.jobs.limits import Limits
from core.settings import Settings
from sandbox.runtimes.packages.included import included_packages
from sandbox.runtimes.spark import require_spark, spark_interpreter
from sandbox.sandbox import Sandbox
from sandbox.spark.install import install_launcher
from sandbox.spark.jail import SparkSpec
from sandbox.spark.request import PythonProgram, Request
from sandbox.spark.running import run_program

LIMITS = Limits(memory_mb=512)


@pytest.fixture(scope="session")
def spec():
    cache, python = Settings().cache, spark_interpreter()
    launcher = install_launcher(require_spark(cache), cache)
    return SparkSpec(launcher, python, included_packages(cache, python), LIMITS.memory_mb)


@pytest.fixture(scope="package")
def sandbox():
    with closing(Sandbox()) as opened:
        yield opened


@pytest.fixture(scope="package")
def run(sandbox, spec):
    """Runs source as job.py. The result has the reply's fields, `lines` of stdout and `written`."""

    def run(source, *, is_notebook=False, files=None, owner="shared", spec=spec, **fields):
        files = {"job.py": textwrap.dedent(source).encode(), **(files or {})}
        program = PythonProgram("job.py", is_notebook)
        request = Request(program, files=files, **{"limits": LIMITS, **fields})
        with run_program(sandbox, spec, owner, request) as (reply, jail):
            return SimpleNamespace(
                **vars(reply),
                ending=reply.script_run.ending,
                lines=jail.stdout.read_text().splitlines(),
                written={path: jail.scratch.head(path, 1000) for path in jail.scratch.files()},
            )

    return run
