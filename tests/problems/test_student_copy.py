"""Which keys of a streaming manifest reach a student's copy."""

import tomllib
from pathlib import Path

import pytest

from core.storage.blobs import BlobStore
from problems.comparison import Comparison
from problems.kinds.streaming.manifest import StreamingDataset, StreamingManifest
from problems.kinds.streaming.stage import Stage
from problems.loader import load_folder, parse_manifest
from problems.problem import MANIFEST, Problem
from problems.stored import StoredDataset, StoredFile
from problems.student_copy import student_copy
from tests.support.problems import write_files

PUBLIC = StreamingManifest.public_keys()
# Each secret key is set, and only secret values hold the word SECRET.
WITH_SECRETS = """
title = "Public"  # SECRET comment
seed = "SECRET seed"
validator = "SECRET/validator.py"
side_files = ["SECRET/stop.txt"]
limits = { memory_mb = 99 }

[[stage]]
mapper = "mapper.py"
maps = 3

[[dataset]]
name = "sample"
visible = true
input = { given = "SECRET/in.txt" }
generator = { script = "SECRET/generator.py", args = ["SECRET"], inputs = ["made"] }
expected = "SECRET/out.txt"
side_files = ["SECRET/words.txt"]
args = { "mapper.py" = ["public"] }

[[dataset]]
name = "SECRET"
input = "SECRET/hidden.txt"
args = { "mapper.py" = ["SECRET"] }

[compare]
tolerance = 0.5
"""
FILES = {
    "SECRET/validator.py": "# SECRET",
    "SECRET/generator.py": "# SECRET",
    "SECRET/checker.py": "# SECRET",
    "SECRET/hidden.txt": "SECRET",
    "SECRET/stop.txt": "the",
    "SECRET/words.txt": "fig",
    "SECRET/in.txt": "a",
    "SECRET/out.txt": "a",
    "solutions/accepted/reference/mapper.py": "# SECRET",
}


@pytest.mark.parametrize(
    ("table", "public", "secret"),
    [
        # A copy has its own `dataset`, and its own paths for the files of each one.
        (StreamingManifest, PUBLIC, {"seed", "validator", "side_files", "dataset"}),
        (Comparison, PUBLIC["compare"], {"checker"}),
        (Stage, PUBLIC["stage"]["__all__"], set()),
        (
            StreamingDataset,
            StreamingDataset.public_keys(),
            {"input", "generator", "expected", "side_files"},
        ),
    ],
    ids=["top", "compare", "stage", "dataset"],
)
def test_every_key_is_either_public_or_known_to_be_secret(table, public, secret):
    assert set(public) | secret == set(table.model_fields)
    assert set(public) & secret == set()


def copy_of(manifest, folder):
    """Makes a student's copy of a problem with this manifest, and reads each of its files."""
    write_files(folder / "problem", FILES)
    paths = {name: folder / "problem" / name for name in FILES}
    problem = Problem(parse_manifest(manifest.encode()), paths)
    blobs = BlobStore(folder / "blobs")
    datasets = {}
    for name, content in (("sample", b"a"), ("SECRET", b"SECRET")):
        file = StoredFile(name="in.txt", blob=blobs.put(content), size=len(content))
        datasets[name] = StoredDataset(inputs={"given": file, "made": file}, expected=file)
    files = student_copy(problem, datasets, blobs)
    return {
        name: file.read_bytes() if isinstance(file, Path) else file for name, file in files.items()
    }


def test_a_copy_holds_the_public_keys_and_no_secret_one(tmp_path):
    files = copy_of(WITH_SECRETS, tmp_path)
    assert "SECRET" not in repr(files)
    table = tomllib.loads(files[MANIFEST].decode())
    assert set(table) == {"title", "limits", "stage", "dataset", "compare"}
    (dataset,) = table["dataset"]
    assert set(dataset) == {"name", "visible", "args", "input", "expected", "side_files"}

    manifest = load_folder(write_files(tmp_path / "copy", files)).manifest
    assert manifest.limits.memory_mb == 99
    assert manifest.stage[0].maps == 3
    assert manifest.compare.tolerance == 0.5
    assert manifest.dataset[0].args == {"mapper.py": ("public",)}
    assert manifest.side_file_names == {"stop.txt", "words.txt"}


def test_a_problem_with_a_checker_gives_its_data_and_no_manifest(tmp_path):
    files = copy_of(WITH_SECRETS + 'checker = "SECRET/checker.py"', tmp_path)
    assert files["data/sample/expected.txt"] == b"a"
    assert MANIFEST not in files
    assert "SECRET" not in repr(files)
