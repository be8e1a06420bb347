"""Archives of the classes that a JVM needs, which it maps at its start without parsing them."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from sandbox.runtimes.building import run_tool


@contextmanager
def trial_folder() -> Iterator[Path]:
    """Yields an empty folder with a short and plain path, which the cache may lack.

    Hadoop reads commas, colons and stars in a path as syntax, and a Unix socket's must be short.
    """
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        yield Path(name)


def trial_options(trial: Path) -> list[str]:
    """Gives the options of a JVM that runs in the folder `trial`, and lists the classes it loads.

    Such a JVM runs only our own code, and with no jail: a container that is being built has none.
    """
    # In such a container, the host's own name may have no address.
    (trial / "hosts").write_text(f"127.0.0.1 localhost {os.uname().nodename}\n")
    listing = ["-XX:DumpLoadedClassList=classes.txt", "-XX:TieredStopAtLevel=1", "-Xshare:off"]
    return [*listing, f"-Djava.io.tmpdir={trial}", "-Djdk.net.hosts.file=hosts"]


def archive_classes(java: Sequence[str], trial: Path, archive: Path) -> None:
    """Archives the classes that were listed in `trial`. `java` is a JVM with its class path.

    An archive names its jars by their paths, so they must be in their final places.
    """
    dump = ["-Xshare:dump", "-XX:SharedClassListFile=classes.txt", "-Xmx1g"]
    command = [*java, *dump, f"-XX:SharedArchiveFile={archive}"]
    run_tool("The JVM could not archive its classes", command, trial)
