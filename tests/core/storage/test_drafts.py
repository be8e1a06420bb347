"""What a killed process was writing is cleared away, and what a live one is writing is not."""

import os
import subprocess
import sys

from core.storage.blobs import BlobStore
from core.storage.drafts import draft_folder
from sandbox.runtimes.building import building

KILLED = """
import os, sys
from pathlib import Path
from core.storage.blobs import BlobStore
from sandbox.runtimes.building import building

def blocks():
    yield bytes(100_000)
    os.kill(os.getpid(), 9)

with building(Path(sys.argv[1], "cache/jars")):
    BlobStore(Path(sys.argv[1], "blobs")).put_blocks(blocks())
"""


def test_a_killed_process_leaves_no_draft_for_long(tmp_path):
    def write_again():
        BlobStore(tmp_path / "blobs").put(b"")
        with building(tmp_path / "cache/other"):
            pass

    subprocess.run([sys.executable, "-c", KILLED, tmp_path])
    left = list(tmp_path.glob("*/*"))
    write_again()
    assert [path.exists() for path in left] == [True, True]  # they may be another machine's
    for path in left:
        os.utime(path, (0, 0))
    write_again()
    assert [path.exists() for path in left] == [False, False]


def test_a_draft_in_use_stays_however_old_it_is(tmp_path):
    with draft_folder(tmp_path) as slow:
        os.utime(slow, (0, 0))
        with draft_folder(tmp_path):
            assert slow.exists()
    assert list(tmp_path.iterdir()) == []
