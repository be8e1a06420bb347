"""Unpacking zips and loose files, and refusing those that are damaged or too large."""

import io
import stat
import zipfile

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from core.uploads.errors import UploadError
from core.uploads.rules import UploadRules
from core.uploads.selection import select
from core.uploads.unpack import MAX_SCRIPT, Source, unpack
from tests.support.zips import zipped


def unpack_one(name, content):
    rules = UploadRules(roles=["mapper.py", "reducer.py"])
    return select([Source(name, io.BytesIO(content))], rules).files


def link(name):
    entry = zipfile.ZipInfo(name)
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


def test_a_zip_from_a_mac_gives_only_its_scripts():
    archive = zipped(
        {
            "hw/": "",
            "hw/mapper.py": "m",
            "hw\\reducer.py": "r",
            "hw/README.md": "read me",
            "hw/.DS_Store": "\0",
            "__MACOSX/hw/._mapper.py": "\0",
            "hw/.ipynb_checkpoints/mapper-checkpoint.py": "old",
            "hw/env/pyvenv.cfg": "",
            "hw/env/bin/activate_this.py": "",
            link("hw/env/bin/python"): "/usr/bin/python3",
        }
    )
    assert unpack_one("HW.ZIP", archive) == {"hw/mapper.py": b"m", "hw/reducer.py": b"r"}


def test_two_different_files_of_one_name_both_stay():
    files = unpack(Source("mapper.py", io.BytesIO(text)) for text in (b"a", b"b", b"a")).scripts
    assert sorted(files.values()) == [b"a", b"b"]


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("mapper.py", lambda: bytes(MAX_SCRIPT + 1), "larger than 256 KB"),
        ("a.zip", lambda: zipped({"mapper.py": bytes(50 << 20)}), "larger than 256 KB"),
        ("a.zip", lambda: zipped({"data": bytes(201 << 20)}), "unpacks to more than 200 MB"),
        ("a.zip", lambda: zipped({f"{n}": "" for n in range(10_001)}), "more than 10,000 files"),
        ("a.zip", lambda: zipped({f"{n}.py": "" for n in range(101)}), "more than 100 scripts"),
        ("a.zip", lambda: zipped({link("mapper.py"): "/etc/passwd"}), "is a link"),
        ("a.zip", lambda: zipped({"../mapper.py": ""}), "leads outside"),
        ("a.zip", lambda: zipped({"/mapper.py": ""}), "leads outside"),
        ("a.zip", lambda: zipped({"a\\..\\..\\mapper.py": ""}), "leads outside"),
        ("a.zip", lambda: zipped({"mapper.py": ""}, zipfile.ZIP_BZIP2), "unusual compression"),
        ("a.zip", lambda: b"not a zip", "damaged"),
        ("a.rar", lambda: b"Rar!", "a.rar is a RAR archive"),
        ("report.pdf", lambda: b"%PDF", "no Python script"),
    ],
)
def test_refusals_name_their_cause(name, make, cause):
    with pytest.raises(UploadError, match=cause):
        unpack_one(name, make())


SOUND = zipped({"mapper.py": "print(1)\n" * 9, "reducer.py": "print(2)\n" * 9})


@settings(max_examples=1000)
@given(st.dictionaries(st.integers(0, len(SOUND) - 1), st.integers(0, 255), max_size=3))
@example({})
def test_a_damaged_zip_is_refused_or_read_but_never_misread(damage):
    damaged = bytes(damage.get(at, byte) for at, byte in enumerate(SOUND))
    try:
        assert set(unpack_one("a.zip", damaged).values()) <= {b"print(1)\n" * 9, b"print(2)\n" * 9}
    except UploadError:
        assert damage, "the undamaged archive was refused"


def test_an_entry_placed_beyond_the_end_is_damage(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("mapper.py", "")
        archive.infolist()[0].header_offset = 2**63 + 5
    with (tmp_path / "a.zip").open("rb") as file, pytest.raises(UploadError, match="damaged"):
        unpack([Source("a.zip", file)])
