"""Results come out of a jail bounded, and by no link."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sandbox.jail.program import Ending
from sandbox.program_jail.scratch import TooLargeError
from tests.support.program_jails import begun, printed_by

SECRET = "the host's own"


@pytest.fixture(scope="module")
def scratch(sandbox, tmp_path_factory):
    planted = tmp_path_factory.mktemp("planted")
    (planted / "part-0").write_text(SECRET)
    code = f"""
        os.makedirs("out/sub")
        for name in "part-1", "part-0", "_SUCCESS", ".part-0.crc", "sub/part-2":
            open(f"out/{{name}}", "w").write(name)
        os.symlink("{planted}/part-0", "out/part-3")
        os.symlink("{planted}", "linked")
        os.symlink("/", "out/top")
        _socket.socket(_socket.AF_UNIX).bind("out/part-4")
        open("holes", "w").truncate(1 << 30)
        os.mkdir("private", 0o400)
        for _ in range(100): os.mkdir("deep"); os.chdir("deep")
    """
    with begun(sandbox, code) as jail:
        printed_by(jail)
        yield jail.scratch


def test_a_folder_gives_its_part_files_in_order_and_a_file_itself(scratch, tmp_path):
    parts = scratch.take("out/", tmp_path / "folder", 12)
    assert [(part.name, part.read_text()) for part in parts] == [("part-0",) * 2, ("part-1",) * 2]
    [file] = scratch.take("/home/hadoop/out/sub/part-2", tmp_path / "file", 100)
    assert file.read_text() == "sub/part-2"
    assert scratch.take("private", tmp_path / "none", 100) == []


@pytest.mark.parametrize(
    "path",
    ["missing", "linked", "linked/part-0", "out/part-3", "out/part-4", "a\0b", "x" * 300],
)
def test_what_is_no_plain_file_or_folder_is_no_result(scratch, tmp_path, path):
    assert scratch.take(path, tmp_path, 100) is None
    assert scratch.head(path, 100) is None


@pytest.mark.parametrize(
    ("path", "most_bytes", "most_files", "ending"),
    [("out", 11, 2, Ending.OUTPUT), ("out", 12, 1, Ending.FILES), ("holes", 99, 1, Ending.OUTPUT)],
)
def test_a_result_past_a_limit_is_not_copied(
    scratch, tmp_path, path, most_bytes, most_files, ending
):
    with pytest.raises(TooLargeError) as refusal:
        scratch.take(path, tmp_path, most_bytes, most_files)
    assert refusal.value.ending is ending
    assert list(tmp_path.iterdir()) == []


def test_the_listing_holds_only_plain_files_that_the_program_wrote(scratch):
    names = ["holes", "out/.part-0.crc", "out/_SUCCESS", "out/part-0", "out/part-1"]
    assert list(scratch.files()) == [f"/home/hadoop/{name}" for name in [*names, "out/sub/part-2"]]


@given(
    st.lists(st.sampled_from(["..", ".", "", "out", "top", "linked", "etc", "passwd", "part-0"]))
)
def test_no_path_leads_out_of_the_scratch_space(scratch, names):
    assert scratch.head("/".join(names), 100) in (None, b"", b"part-0")
