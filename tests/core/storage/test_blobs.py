"""A stored file that changes or goes is noticed."""

import os

import pytest

from core.storage.blobs import (
    ALWAYS_CHECKED,
    BlobStore,
    DamagedBlobError,
    MissingBlobError,
)


@pytest.mark.parametrize("size", [10, ALWAYS_CHECKED + 1])
def test_damage_is_noticed_after_a_blob_was_found_whole(size, tmp_path):
    blobs, content = BlobStore(tmp_path), b"x" * size
    digest = blobs.put(content)
    os.utime(blobs.location(digest), (0, 0))
    assert blobs.read(digest) == content
    blobs.location(digest).write_bytes(b"y" * size)
    with pytest.raises(DamagedBlobError, match=r"in\.txt .* is damaged"):
        blobs.path(digest, "in.txt")
    assert blobs.read(blobs.put(content)) == content
    blobs.location(digest).unlink()
    with pytest.raises(MissingBlobError):
        blobs.read(digest)
