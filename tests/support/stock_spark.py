"""Runs programs with Spark's own `spark-submit`, outside any jail, to compare Mapgrade with."""

import os
import subprocess

from core.settings import Settings
from sandbox.runtimes.spark import require_spark, spark_interpreter

# What Mapgrade promises whatever the machine: two cores, and the lenient SQL of Spark 3.
USUAL_OPTIONS = ("--master", "local[2]", "--conf", "spark.sql.ansi.enabled=false")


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
