"""Spark's settings for a run: those that a program may change, and those that it may not."""

from collections.abc import Iterator, Mapping

PARALLELISM = 2
"""The tasks that run at once, and so Spark's default parallelism, on every worker."""
SHUFFLE_PARTITIONS = 4
OWN_FOLDER = "/.spark"
"""Where Spark keeps its temporary files in the jail."""
OWN_PACKAGE = "_mapgrade"
"""The name by which the jail's Python imports this package. No student's file has it."""

_AS_IN_SPARK_3 = {
    # With Arrow, a function's result is converted by other rules, and some results are refused.
    "spark.sql.execution.arrow.pyspark.enabled": "false",
    "spark.sql.execution.pythonUDF.arrow.enabled": "false",
    "spark.sql.execution.pythonUDTF.arrow.enabled": "false",
    "spark.sql.execution.pandas.convertToArrowArraySafely": "false",
    "spark.sql.legacy.javaCharsets": "true",
    "spark.sql.legacy.codingErrorAction": "true",
}
_AS_IN_SPARK_2 = {
    "spark.sql.legacy.setCommandRejectsSparkCoreConfs": "false",
    "spark.sql.legacy.allowUntypedScalaUDF": "true",
}
_FOR_ONE_MACHINE = {
    "spark.sql.shuffle.partitions": str(SHUFFLE_PARTITIONS),
    "spark.sql.codegen.cache.maxEntries": "500",
    "spark.sql.ui.explainMode": "simple",
    "spark.hadoop.mapreduce.fileoutputcommitter.algorithm.version": "2",
    "spark.locality.wait": "0",
    # Spark's usual one would go past the jail's files, and look for a real HDFS.
    "spark.sql.streaming.checkpointFileManagerClass": (
        "org.apache.spark.sql.execution.streaming.checkpointing."
        "FileSystemBasedCheckpointFileManager"
    ),
    "spark.sql.streaming.checkpoint.fileChecksum.enabled": "false",
}
_FORCED = {
    "spark.master": f"local[{PARALLELISM}]",
    "spark.submit.deployMode": "client",
    "spark.driver.host": "localhost",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.driver.maxResultSize": "0",  # the limit on memory decides
    "spark.io.mode.default": "NIO",  # the native transport needs calls that the jail refuses
    # Each heartbeat may start a thread, so a program that only sleeps would seem to be at work.
    "spark.executor.heartbeatInterval": "12h",
    "spark.network.timeout": "24h",
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.eventLog.enabled": "false",
    "spark.extraListeners": "mapgrade.SparkJobs",
    "spark.metrics.staticSources.enabled": "false",
    "spark.metrics.executorMetricsSource.enabled": "false",
    "spark.python.use.daemon": "true",
    "spark.python.worker.reuse": "true",
    "spark.python.daemon.module": f"{OWN_PACKAGE}.inside.relay",
    "spark.python.unix.domain.socket.enabled": "true",
}
_DROPPED = (
    *("spark.driver.memory", "spark.driver.port", "spark.driver.cores", "spark.driver.resource."),
    *("spark.executor.memory", "spark.executor.cores", "spark.executor.instances"),
    *("spark.executor.pyspark.", "spark.executor.resource.", "spark.executor.extra"),
    *("spark.task.cpus", "spark.task.resource.", "spark.cores.max", "spark.memory.offHeap."),
    *("spark.dynamicAllocation.", "spark.shuffle.service.", "spark.blockManager.port"),
    *("spark.jars", "spark.yarn.", "spark.kubernetes.", "spark.pyspark.", "spark.authenticate"),
    *("spark.executorEnv.PYTHON", "spark.testing.", "spark.storage.blockManager"),
    "spark.network.timeoutInterval",
)
"""The starts of the names of settings that describe a cluster, or another machine."""


def setting_fields(
    own_folder: str, memory_mb: int, ansi: bool = False, given: Mapping[str, str] | None = None
) -> Iterator[tuple[str, str]]:
    """Gives the fields of a request that tell the launcher the settings."""
    defaults = {
        **_AS_IN_SPARK_3,
        **_AS_IN_SPARK_2,
        **_FOR_ONE_MACHINE,
        "spark.sql.ansi.enabled": str(ansi).lower(),
        **(given or {}),
    }
    forced = {
        **_FORCED,
        "spark.local.dir": own_folder,
        "spark.python.unix.domain.socket.dir": own_folder,
        # Past this, a Python worker spills what it groups or sorts.
        "spark.python.worker.memory": f"{max(memory_mb // PARALLELISM, 128)}m",
    }
    yield from (("default", f"{name}={value}") for name, value in defaults.items())
    yield from (("forced", f"{name}={value}") for name, value in forced.items())
    yield from (("dropped", start) for start in _DROPPED)
