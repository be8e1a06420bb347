"""The pool of JVMs that run Hadoop."""

from dataclasses import dataclass

from sandbox.java.install import Launcher
from sandbox.java.jvm import Jvm, JvmSize
from sandbox.jvm.pool import Pool, pool_of
from sandbox.sandbox import Sandbox


@dataclass(frozen=True)
class JvmSpec:
    """All that is fixed when a JVM starts."""

    launcher: Launcher
    size: JvmSize

    @property
    def is_for_large_data(self) -> bool:
        return self.size.is_for_large_data

    def start(self, sandbox: Sandbox) -> Jvm:
        return Jvm(sandbox, self.launcher, self.size)


def jvms_of(sandbox: Sandbox) -> Pool[Jvm]:
    """Gives the JVMs of a sandbox's workspace. They end when it is closed."""
    return pool_of(sandbox, Jvm)
