"""Real packages work in the jail for one script, and loosen none of its limits by much."""

from dataclasses import replace

import pytest

from core.jobs.limits import MB, Limits
from core.settings import Settings
from sandbox.jail.crash import Rule
from sandbox.jail.program import Ending
from sandbox.runtimes.packages.included import included_packages
from sandbox.runtimes.spark import spark_pythons
from tests.support.jobs import program, run_job

USE_ALL = """
import numpy, pandas, pyarrow
frame = pandas.read_csv(stdin, names=["key", "value"])
frame.to_parquet("rows.parquet")
table = pyarrow.Table.from_pandas(pandas.read_parquet("rows.parquet"))
sums = table.group_by("key").aggregate([("value", "sum")]).join(table.slice(0, 1), "key")
square = numpy.eye(300)
own_data = numpy.ones(150 << 17)
print(sums.to_pandas().set_index("key").value_sum["a"], (square @ square).trace())
print(numpy.__file__, os.path.exists(numpy.__cached__), os.environ["OPENBLAS_NUM_THREADS"])
try:
    open(numpy.__file__, "a")
except OSError as error:
    print(error.strerror)
"""
TAKE_MEMORY = """
import mmap, numpy
kept = []
try:
    while True:
        kept.append(mmap.mmap(-1, 1 << 20, mmap.MAP_PRIVATE, {protection}))
except OSError:
    megabytes = len(kept)
    kept.clear()
    print(megabytes)
"""


@pytest.fixture(scope="module")
def packages(local):
    return included_packages(Settings().cache, local.python(spark_pythons()[0]))


def run(engine, packages, code, **options):
    mapper = replace(program(code), packages=packages)
    rows = b"a,1\nb,5\na,2\n"
    return run_job(engine, rows, mapper, reducers=0, maps=1, python=spark_pythons()[0], **options)


def test_numpy_pandas_and_pyarrow_work_within_the_default_limits(engine, packages):
    outcome = run(engine, packages, USE_ALL)
    assert outcome.result.failure is None
    assert outcome.parts["part-00000"].decode().split("\t\n")[:3] == [
        "3 300.0",
        "/packages/numpy/numpy/__init__.py True 1",
        "Read-only file system",
    ]
    assert outcome.result.script_runs[0].peak_memory < 256 * MB


def test_a_crash_in_a_package_is_placed_at_the_scripts_line(local, packages):
    crash = run(local, packages, "import numpy\nnumpy.linalg.inv([[0.0]])").result.failure.crash
    assert (crash.file, crash.line) == ("s.py", 4)
    assert crash.summary.endswith("LinAlgError: Singular matrix")


def test_a_package_that_needs_a_thread_is_told_the_rule(local, packages):
    code = "import io, pyarrow.csv\npyarrow.csv.read_csv(io.BytesIO(b'a\\n1'))"
    failure = run(local, packages, code).result.failure
    assert (failure.crash.rule, failure.crash.line) == (Rule.THREADS, 4)
    assert b"Extension modules" not in failure.stderr


def test_too_much_data_meets_the_memory_limit(local, packages):
    failure = run(local, packages, "import numpy\nnumpy.ones(400 << 17)").result.failure
    assert (failure.ending, failure.crash.line) == (Ending.MEMORY, 4)


def test_the_room_for_libraries_is_bounded_and_takes_no_data(local, packages):
    def megabytes(protection):
        code = TAKE_MEMORY.format(protection=protection)
        return int(run(local, packages, code, limits=Limits(memory_mb=64)).parts["part-00000"])

    buffers = sum(each.reserved_bytes for each in packages) // MB
    libraries = sum(each.library_bytes for each in packages) // MB
    assert 64 <= megabytes("mmap.PROT_READ | mmap.PROT_WRITE") < 64 + buffers
    assert megabytes("mmap.PROT_READ") < 64 + buffers + libraries + 64
