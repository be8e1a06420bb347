"""Runs programs with Spark's own `spark-submit`, outside any jail, to compare Mapgrade with."""

import gzip
import os
import subprocess

from core.settings import Settings
from sandbox.runtimes.packages.included import included_packages
from sandbox.runtimes.spark import require_spark, spark_interpreter

# What Mapgrade promises whatever the machine: two cores, and the lenient SQL of Spark 3.
USUAL_OPTIONS = ("--master", "local[2]", "--conf", "spark.sql.ansi.enabled=false")
_PRINT_PARQUET = """
import json, sys, pyarrow.parquet
for row in pyarrow.parquet.read_table(sys.argv[1]).to_pylist():
    print(json.dumps(row))
"""


def spark_submit(arguments, folder, *, stdin="", python_path=(), options=USUAL_OPTIONS):
    """Runs `spark-submit` in a folder, and returns the finished process with its output as text.

    `python_path` has folders of packages, such as numpy's, for the driver and the workers.
    """
    spark = require_spark(Settings().cache)
    python = spark_interpreter().executable
    variables = {
        "PATH": f"{python.parent}:{os.defpath}",
        "HOME": str(folder),
        "LANG": "C.UTF-8",
        "TZ": "UTC",
        "JAVA_HOME": str(spark.java_home),
        "SPARK_HOME": str(spark.home),
        "SPARK_LOCAL_IP": "127.0.0.1",
        "SPARK_SCALA_VERSION": "2.13",
        "PYSPARK_PYTHON": str(python),
        "PYTHONPATH": os.pathsep.join(map(str, python_path)),
        "PYTHONDONTWRITEBYTECODE": "1",
    }
    return subprocess.run(
        [spark.home / "bin/spark-submit", *options, *map(str, arguments)],
        cwd=folder,
        env=variables,
        input=stdin,
        capture_output=True,
        text=True,
        timeout=900,
    )


def spark_packages():
    """Lists the folders of the numpy, pandas and pyarrow that Mapgrade gives to Spark."""
    return [each.folder for each in included_packages(Settings().cache, spark_interpreter())]


def read_spark_answer(path):
    """Reads a file, or a folder's parts in order. A row of Parquet becomes a line of JSON."""
    parts = sorted(path.glob("part-*")) if path.is_dir() else [path]
    return b"".join(map(_read_part, parts))


def _read_part(path):
    if path.suffix == ".parquet":
        variables = {"PYTHONPATH": os.pathsep.join(map(str, spark_packages()))}
        command = [spark_interpreter().executable, "-B", "-c", _PRINT_PARQUET, path]
        return subprocess.check_output(command, env=variables)
    return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
