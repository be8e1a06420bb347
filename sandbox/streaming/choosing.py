"""Chooses an engine."""

from pathlib import Path

from sandbox.errors import SandboxError
from sandbox.streaming.engine import Engine
from sandbox.streaming.hadoop.engine import HadoopEngine
from sandbox.streaming.hadoop.install import find_hadoop
from sandbox.streaming.local.engine import LocalEngine
from sandbox.streaming.yarn.cluster import find_cluster
from sandbox.streaming.yarn.engine import YarnEngine


def default_engine_name(name: str | None, cache: Path) -> str:
    """Returns the name of the engine that `open_engine` would open."""
    return name or (HadoopEngine.name if find_hadoop(cache) else LocalEngine.name)


def open_engine(name: str | None, cache: Path, scratch: Path | None = None) -> Engine:
    """Opens the engine of that name; with no name, Hadoop wherever it is installed."""
    hadoop = None if name == "local" else find_hadoop(cache)
    if hadoop is not None:
        cluster = find_cluster()
        return YarnEngine(hadoop, cluster, scratch) if cluster else HadoopEngine(hadoop, scratch)
    if name == "hadoop":
        raise SandboxError("Hadoop is not installed. Run: mapgrade hadoop install")
    return LocalEngine(scratch)
