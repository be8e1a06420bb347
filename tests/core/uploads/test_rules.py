"""An upload that is taken as a whole tree."""

import io
from pathlib import PurePosixPath

from hypothesis import given
from hypothesis import strategies as st

from core.uploads.rules import UploadRules
from core.uploads.selection import select
from core.uploads.unpack import Source
from tests.support.zips import zipped

TREE = UploadRules(reserved={"given.py"}, takes_whole_tree=True)


def selected(files):
    return select([Source(name, io.BytesIO(content)) for name, content in files.items()], TREE)


def test_a_zipped_folder_gives_the_same_tree_as_loose_files():
    files = {"main.py": b"import lib.util", "lib/util.py": b"A = 1"}
    in_folder = {f"homework/final/{name}": content for name, content in files.items()}
    assert selected(files).scripts == files
    assert selected({"all.zip": zipped(in_folder)}).scripts == files
    assert selected({"outer.zip": zipped({"all.zip": zipped(in_folder)})}).scripts == files


def test_a_file_that_would_hide_the_problems_own_is_named_as_unused():
    selection = selected({"main.py": b"1", "given.py": b"2", "notes.txt": b"3"})
    assert list(selection.scripts) == ["main.py"]
    assert (selection.unused, selection.ignored) == (["given.py"], ["notes.txt"])


PARTS = st.sampled_from(["a.py", "b.py", "lib", "..", ".", "", "é" * 130])
PATHS = st.lists(PARTS, max_size=3).map(lambda folders: "/".join([*folders, "a.py"]))


@given(st.sets(PATHS, min_size=1, max_size=6))
def test_any_tree_fits_into_a_jail(paths):
    names = [PurePosixPath(name) for name in TREE.graded_paths(dict.fromkeys(paths, b""), {})]
    if "a.py" in paths:
        assert PurePosixPath("a.py") in names
    for name in names:
        assert not name.is_absolute()
        assert ".." not in name.parts
        assert all(len(part.encode()) <= 255 for part in name.parts)
        assert not set(name.parents) & set(names)
