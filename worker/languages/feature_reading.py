"""Has a class's scripts read for comparing, by a language's jailed reader."""

import math
import sys
from array import array
from base64 import b64decode
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from core.jobs.limits import Limits
from sandbox.sandbox import Sandbox
from worker.languages.jailed_reader import JailedReader, reading_python, shared_files
from worker.similarity.features import HashedFeatures, Part, ScriptFeatures
from worker.similarity.scripts import Script

# Each batch starts a jail, which costs as much as reading a hundred short scripts.
SMALLEST_BATCH = 250
LARGEST_BATCH = 1000
LIMITS = Limits(memory_mb=1024, cpu_seconds=300, output_mb=512)


def feature_reader(module: str, files: dict[str, Path]) -> JailedReader:
    """Makes a reader of some files and those that all languages share."""
    return JailedReader(module, files | shared_files(), LIMITS)


def read_features(
    scripts: Iterable[Script],
    reader: JailedReader,
    request_for: Callable[[Script], object],
    sandbox: Sandbox,
    progress: Callable[[float], object],
) -> dict[Script, ScriptFeatures]:
    """Reads each distinct script's features, in batches that run side by side."""

    def read(batch: list[Script]) -> list[ScriptFeatures]:
        return list(map(_unpacked, reader.answers(list(map(request_for, batch)), sandbox)))

    distinct = list(dict.fromkeys(scripts))
    features: list[ScriptFeatures] = []
    reading_python(sandbox)  # so that its jail is proved once, and not by every thread
    size = min(
        max(math.ceil(len(distinct) / sandbox.parallel_tasks), SMALLEST_BATCH), LARGEST_BATCH
    )
    batches = (distinct[at : at + size] for at in range(0, len(distinct), size))
    with ThreadPoolExecutor(sandbox.parallel_tasks) as pool:
        try:
            for found in pool.map(read, batches):
                features += found
                progress(len(features) / len(distinct))
        finally:
            pool.shutdown(cancel_futures=True)
    return dict(zip(distinct, features, strict=True))


def _unpacked(answer: dict[str, Any] | None) -> ScriptFeatures:
    """Reads what `print_features` printed. A script that ended the reader has no features."""
    if answer is None:
        return ScriptFeatures()
    parts = None
    if answer["parts"] is not None:
        parts = tuple(
            Part(name, line, array("q", b64decode(hashes)))
            for name, line, hashes in answer["parts"]
        )
    return ScriptFeatures(
        structure=_hashed(*answer["structure"]) if answer["structure"] else None,
        tokens=_hashed(*answer["tokens"]),
        # A class repeats most texts, so each is kept once.
        traits={
            (sys.intern(sort), sys.intern(text)): line for sort, text, line in answer["traits"]
        },
        parts=parts,
    )


def _hashed(hashes: str, lines: str) -> HashedFeatures:
    return HashedFeatures(array("q", b64decode(hashes)), array("I", b64decode(lines)))
