"""Every kind of job that a problem may ask for. `worker/kinds/table.py` says how each is run."""

from pathlib import Path

from problems.guessing.job import JobGuesser
from problems.kinds.java.guessing import JavaGuesser
from problems.kinds.java.manifest import JavaManifest
from problems.kinds.mrjob.guessing import MrjobGuesser
from problems.kinds.mrjob.manifest import MrjobManifest
from problems.kinds.spark.guessing import SparkGuesser
from problems.kinds.spark.manifest import SparkManifest
from problems.kinds.streaming.guessing import StreamingGuesser
from problems.kinds.streaming.manifest import StreamingManifest
from problems.manifest import Manifest

MANIFESTS: dict[str, type[Manifest]] = {
    "streaming": StreamingManifest,
    "java": JavaManifest,
    "spark": SparkManifest,
    "mrjob": MrjobManifest,
}
"""The keys of `problem.toml`, by the value of its `kind`."""

STARTERS: dict[str, Path] = {
    "streaming": Path(__file__).parents[1] / "library/word-count",
    "java": Path(__file__).parent / "java/starter",
    "spark": Path(__file__).parent / "spark/starter",
    "mrjob": Path(__file__).parent / "mrjob/starter",
}
"""The small, sound problem of each kind that `mapgrade problem new` copies."""

GUESSERS: dict[str, JobGuesser] = {
    "spark": SparkGuesser(),
    "mrjob": MrjobGuesser(),
    "java": JavaGuesser(),
    "streaming": StreamingGuesser(),
}
"""How a dropped folder shows each kind. The first that fits wins: Spark may import Hadoop too."""
