"""Every kind of job that a problem may ask for. `worker/kinds/table.py` says how each is run."""

from problems.kinds.java.manifest import JavaManifest
from problems.kinds.streaming.manifest import StreamingManifest
from problems.manifest import Manifest

MANIFESTS: dict[str, type[Manifest]] = {
    "streaming": StreamingManifest,
    "java": JavaManifest,
}
"""The keys of `problem.toml`, by the value of its `kind`."""
