"""What the disk under a folder is, and whether it takes any more."""

import os
import re
import tempfile
from pathlib import Path

from core.jobs.limits import MB

MOUNTS = Path("/proc/self/mounts")
_ROOM = 1 * MB
_OVER_A_NETWORK = re.compile(
    r"(fuse\.)?(nfs4?|cifs|smb3|smbfs|afs|ceph|ceph-fuse|lustre|gpfs|beegfs|glusterfs|panfs|9p"
    r"|vboxsf|sshfs|s3fs|gcsfuse|rclone|juicefs|davfs)"
)


def write_fault(folder: Path) -> str | None:
    """Says why a small file cannot be stored in the folder, or returns None if it can.

    It tries, since free space says nothing of a quota, of inodes or of a disk gone read-only.
    """
    try:
        with tempfile.TemporaryFile(dir=folder) as file:
            os.posix_fallocate(file.fileno(), 0, _ROOM)
    except OSError as error:
        return error.strerror or str(error)
    return None


def network_file_system(path: Path) -> str | None:
    """Names the file system that holds the path, such as nfs4, if that is over a network."""
    path = path.resolve()
    kinds = {}
    for line in MOUNTS.read_bytes().splitlines():
        _, place, kind, *_ = line.split(b" ")
        place = re.sub(rb"\\([0-7]{3})", lambda code: bytes([int(code[1], 8)]), place)
        kinds[Path(os.fsdecode(place))] = os.fsdecode(kind)  # a later mount covers an earlier one
    nearest = next((kinds[each] for each in (path, *path.parents) if each in kinds), "")
    return nearest if _OVER_A_NETWORK.fullmatch(nearest) else None
