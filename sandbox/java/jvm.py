"""A JVM that compiles a Java submission, and runs it on Hadoop."""

from dataclasses import dataclass, replace

from core.jobs.limits import MB, Limits
from sandbox.java.install import Launcher
from sandbox.jvm.jailed_jvm import JAILED_OPTIONS, PORTABLE_OPTIONS, JailedJvm
from sandbox.program_jail.limits import TreeLimits
from sandbox.program_jail.setup import REPORTS, REQUESTS, Setup, with_link_targets
from sandbox.sandbox import Sandbox

HADOOP_HEAP_MB = 96
"""The heap that Hadoop and the compiler take for themselves, on top of a problem's limit."""
OUTSIDE_HEAP_MB = 256
"""For classes, compiled code, stacks and buffers."""
LOADING_CPU_SECONDS = 2
"""What a cold JVM takes to load Hadoop, on top of a problem's limit."""


@dataclass(frozen=True)
class JvmSize:
    """What a JVM is started for. It cannot be changed afterwards."""

    memory_mb: int
    is_for_large_data: bool = False

    @property
    def heap_mb(self) -> int:
        return self.memory_mb + HADOOP_HEAP_MB

    @property
    def options(self) -> tuple[str, ...]:
        heap = (f"-Xmx{self.heap_mb}m", f"-Dmapgrade.heap.mb={self.heap_mb}")
        if self.is_for_large_data:
            return (*heap, f"-Xms{self.heap_mb}m", f"-Xmn{min(64, self.heap_mb // 8)}m")
        # On small data, the optimising compiler would cost more than it saves.
        return (*heap, "-Xms96m", "-Xmn32m", "-XX:TieredStopAtLevel=1")


class Jvm(JailedJvm):
    """The launcher for Hadoop programs, in its jail."""

    def __init__(self, sandbox: Sandbox, launcher: Launcher, size: JvmSize) -> None:
        self.launcher = launcher
        self.size = size
        runtime = launcher.runtime
        archive = f"-XX:SharedArchiveFile={launcher.archive}"
        options = (*JAILED_OPTIONS, *PORTABLE_OPTIONS, *size.options, archive)
        setup = Setup(
            command=(*launcher.java, *options, "mapgrade.Launcher", REQUESTS, REPORTS),
            runtime=(*with_link_targets(runtime.java_home), *runtime.folders, launcher.folder),
        )
        super().__init__(sandbox.start_jail(setup))

    def warm_up(self) -> None:
        self.send("warm")

    def tree_limits(self, limits: Limits, input_bytes: int) -> TreeLimits:
        return replace(
            TreeLimits.of(limits, input_bytes),
            memory_bytes=(self.size.heap_mb + OUTSIDE_HEAP_MB) * MB,
            cpu_seconds=limits.cpu_seconds + LOADING_CPU_SECONDS,
        )
