"""A jail that holds Spark: the JVM, Python with PySpark and its packages, and a shell."""

import functools
import shutil
from dataclasses import dataclass, replace
from pathlib import Path

from core.jobs.limits import MB, Limits
from sandbox.jail.packages import PACKAGE_VARIABLES
from sandbox.jvm.jailed_jvm import JAILED_OPTIONS, Fields, JailedJvm, Reply
from sandbox.program_jail.limits import TreeLimits
from sandbox.program_jail.setup import REPORTS, REQUESTS, Setup, with_link_targets
from sandbox.runtimes.packages.package import Package
from sandbox.runtimes.python import Interpreter
from sandbox.sandbox import Sandbox
from sandbox.spark.install import HERE
from sandbox.spark.launcher_files import SparkLauncher
from sandbox.spark.settings import OWN_FOLDER, OWN_PACKAGE, setting_fields

SPARK_HEAP_MB = 464
"""The least heap that Spark starts in, on top of a problem's limit."""
OUTSIDE_HEAP_MB = 400
"""For classes, compiled code, stacks and buffers."""
PYSPARK_MB = 400
"""What PySpark and its packages take in the driver and the workers, before they hold any data."""
CONTEXT_CPU_SECONDS = 2
"""What starting and stopping a context takes, on top of a problem's limit."""
LOADING_CPU_SECONDS = 8
"""What a JVM that has run nothing yet takes to load Spark, on top of that."""
MOST_TASKS = 512
MOST_SOCKETS = 256

# Planning a query calls thousands of methods a few times each, too few to have them compiled.
_QUICK_COMPILING = (
    *("-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=128m"),
    *("-XX:Tier3InvocationThreshold=16", "-XX:Tier3MinInvocationThreshold=8"),
    *("-XX:Tier3CompileThreshold=200", "-XX:Tier0InvokeNotifyFreqLog=4"),
)
_OWN_PYTHON_PATH = "/opt/mapgrade"
_COMMANDS = """
    awk basename bash cat chmod cp cut date dirname du echo env find grep gunzip gzip head hostname
    id ls mkdir mv pwd readlink rm rmdir sed sleep sort tail tee touch tr uname uniq wc which xargs
"""


@dataclass(frozen=True)
class SparkSpec:
    """All that is fixed when a Spark jail starts."""

    launcher: SparkLauncher
    python: Interpreter
    packages: tuple[Package, ...]
    memory_mb: int
    """What the JVM's heap may hold, and again what all the Python processes may."""
    is_for_large_data: bool = False
    warms_jvm_programs: bool = False
    """Whether a spare also gets ready to compile Scala and Java."""

    @property
    def heap_mb(self) -> int:
        return self.memory_mb + SPARK_HEAP_MB

    def start(self, sandbox: Sandbox) -> "SparkJail":
        return SparkJail(sandbox, self)


class SparkJail(JailedJvm):
    """The launcher for Spark programs, in its jail."""

    def __init__(self, sandbox: Sandbox, spec: SparkSpec) -> None:
        super().__init__(sandbox.start_jail(_setup(spec)))
        self.spec = spec
        self._is_warm = False

    def warm_up(self) -> None:
        settings = setting_fields(OWN_FOLDER, self.spec.memory_mb)
        self.send("warm", [*settings, ("jvm_programs", self.spec.warms_jvm_programs)])

    def await_start(self) -> None:
        self._is_warm = self.ready_record().is_true("warm")

    def call(self, handler: str, fields: Fields, limits: Limits, script: str) -> Reply:
        """Has a class of ours serve a request that needs no Spark context, such as compiling."""
        return self.ask("call", [("handler", handler), *fields], limits, script)

    def tree_limits(self, limits: Limits, input_bytes: int) -> TreeLimits:
        memory_mb = self.spec.heap_mb + OUTSIDE_HEAP_MB + self.spec.memory_mb + PYSPARK_MB
        cpu_seconds = limits.cpu_seconds + CONTEXT_CPU_SECONDS
        if not self._is_warm and self.runs <= 1:
            cpu_seconds += LOADING_CPU_SECONDS
        return replace(
            TreeLimits.of(limits, input_bytes),
            memory_bytes=memory_mb * MB,
            cpu_seconds=cpu_seconds,
            tasks=MOST_TASKS,
            sockets=MOST_SOCKETS,
        )


def _setup(spec: SparkSpec) -> Setup:
    launcher, python = spec.launcher, spec.python
    runtime = launcher.runtime
    python_path = [_OWN_PYTHON_PATH, *(each.place for each in spec.packages)]
    return Setup(
        command=(*launcher.java(), *_options(spec), "mapgrade.SparkLauncher", REQUESTS, REPORTS),
        runtime=(
            *with_link_targets(runtime.java_home),
            *(runtime.home, launcher.patches_folder, launcher.folder),
            *(*python.folders, python.executable),
        ),
        mounts={
            **_commands(),
            **dict.fromkeys(("/bin/hadoop", "/bin/hdfs"), launcher.folder / "hadoop"),
            **dict.fromkeys(("/bin/python", "/bin/python3"), launcher.folder / "python"),
            # What is installed on this worker is not on every one.
            **{str(each): launcher.folder / "nothing" for each in python.package_folders},
            **{each.place: each.folder for each in spec.packages},
            f"{_OWN_PYTHON_PATH}/{OWN_PACKAGE}": HERE,
        },
        environment={
            **PACKAGE_VARIABLES,
            **launcher.environment(python, python_path),
            "MAPGRADE_PYTHON": str(python.executable),
            "MAPGRADE_JAVA": str(runtime.java_home / "bin/java"),
            "MAPGRADE_CLASS_PATH": f"{launcher.patches_jar}:{runtime.jars_folder}/*:{launcher.jar}",
        },
        child_processes=True,
    )


def _options(spec: SparkSpec) -> list[str]:
    options = [*JAILED_OPTIONS, f"-XX:SharedArchiveFile={spec.launcher.archive}"]
    options += [f"-Djava.io.tmpdir={OWN_FOLDER}", f"-Xmx{spec.heap_mb}m"]
    # Spark would go on with one of its threads dead, and then wait for it for ever.
    options += ["-XX:+ExitOnOutOfMemoryError"]
    # Otherwise each few megabytes of classes would cost a full collection.
    options += ["-XX:MetaspaceSize=256m", "-Xmn128m"]
    # A full collection then leaves no dead objects in place, which would look like a full heap.
    options += ["-XX:MarkSweepDeadRatio=0"]
    if spec.is_for_large_data:
        return [*options, f"-Xms{spec.heap_mb}m"]
    # On small data, the optimising compiler would cost more than it saves.
    return [*options, "-Xms384m", *_QUICK_COMPILING]


@functools.cache
def _commands() -> dict[str, Path]:
    """Finds the commands that programs call to tidy up or to join files, by place in the jail."""
    found = {name: shutil.which(name, path="/usr/bin:/bin") for name in _COMMANDS.split()}
    # The `wait` of other shells sleeps until a SIGCHLD, which never comes in the jail.
    found["sh"] = found["bash"] or "/bin/sh"
    places = {f"/bin/{name}": Path(path) for name, path in found.items() if path}
    return {**places, "/usr/bin/env": places["/bin/env"]}
