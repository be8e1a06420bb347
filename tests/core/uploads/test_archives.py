"""Tar archives, archives within archives, and the one budget that they share."""

import bz2
import gzip
import io
import lzma
import tarfile
import tracemalloc

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from core.uploads import unpack
from core.uploads.errors import UploadError
from core.uploads.rules import UploadRules
from core.uploads.selection import select
from core.uploads.unpack import Source
from tests.support.zips import tarred, zipped

SCRIPTS = {"mapper.py": b"print(1)\n" * 9, "reducer.py": b"print(2)\n" * 9}
PLAIN = tarred(SCRIPTS, "")
OVERLAP = {"GNU.sparse.realsize": "2000"}


def selected(uploads):
    sources = [Source(name, io.BytesIO(data)) for name, data in uploads.items()]
    return select(sources, UploadRules(roles=list(SCRIPTS)))


def special(name, kind=tarfile.REGTYPE, **fields):
    entry = tarfile.TarInfo(name)
    entry.type = kind
    for field, value in fields.items():
        setattr(entry, field, value)
    return entry


def header_for(size):
    return special("data", size=size).tobuf(tarfile.GNU_FORMAT)


@pytest.mark.parametrize("compression", ["", "gz", "bz2", "xz"])
@pytest.mark.parametrize(
    "name", ["w.tar", "W.TAR.GZ", "w.tbz2", "w.txz", "w.tar (1).gz", "w.zip", "w.rar", "work"]
)
def test_a_tar_is_read_by_its_bytes_whatever_its_name(name, compression):
    assert selected({name: tarred(SCRIPTS, compression)}).scripts == SCRIPTS


@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress, lzma.compress])
def test_a_parallel_compressors_streams_are_read_as_one(compress):
    content = compress(PLAIN[:700]) + compress(PLAIN[700:]) + bytes(8)
    assert selected({"w.tar.gz": content}).scripts == SCRIPTS


@pytest.mark.parametrize("form", [tarfile.GNU_FORMAT, tarfile.PAX_FORMAT])
def test_a_tar_from_a_mac_gives_its_scripts_and_lists_the_rest(form):
    folder = "Übung " * 20
    members = {f"./{folder}/{name}": text for name, text in SCRIPTS.items()} | {
        special("./hw", tarfile.DIRTYPE): b"",
        "./hw/._mapper.py": b"\0",
        "./hw/env/bin/activate_this.py": b"",
        special("./hw/env/bin/python", tarfile.SYMTYPE, linkname="python3"): b"",
        "./hw/env/pyvenv.cfg": b"",
        "./hw/report.pdf": bytes(300_000),
    }
    selection = selected({"hw.tgz": tarred(members, format=form)})
    assert (selection.scripts, selection.unused) == (SCRIPTS, [])
    assert selection.ignored == ["hw/env/", "hw/report.pdf"]


@pytest.mark.parametrize(
    "upload",
    [
        {"work.zip": zipped({"Inner.ZIP": zipped(SCRIPTS)})},
        {"work.zip": zipped({"hw/code.tar.xz": tarred(SCRIPTS, "xz"), "run.py": ""})},
        {"a.tgz": tarred({"b.zip": zipped({"c.tar": PLAIN})})},
        {"a.zip": zipped({"broken.zip": "?", "data.csv.gz": gzip.compress(b"1"), "b.tar": PLAIN})},
    ],
)
def test_an_archive_within_an_archive_is_opened(upload):
    assert selected(upload).scripts == SCRIPTS


def test_an_inner_archive_stays_closed_beside_a_whole_set_of_scripts():
    old = zipped({"mapper.py": "old", "reducer.py": "old"})
    selection = selected({"hw.zip": zipped(SCRIPTS | {"old.zip": old, "data.tgz": "broken"})})
    assert (selection.scripts, selection.unclear_roles) == (SCRIPTS, {})
    assert selection.ignored == ["old.zip", "data.tgz"]


def test_a_zip_that_starts_like_a_document_is_opened_and_a_document_is_not():
    content = zipped({"word/notes.txt": ""} | SCRIPTS)
    assert selected({"hw.zip": content}).scripts == SCRIPTS
    with pytest.raises(UploadError, match=r"hw\.docx is a Word"):
        selected({"hw.docx": content})


def needing_memory():
    """An honest xz file whose header then asks for a dictionary of 1 GB."""
    content = bytearray(lzma.compress(PLAIN, lzma.FORMAT_ALONE))
    content[1:5] = (1 << 30).to_bytes(4, "little")
    return bytes(content)


def nested(times):
    return zipped({"in.zip": nested(times - 1)} if times else SCRIPTS)


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.tar", lambda: tarred({"../mapper.py": b""}, ""), "leads outside"),
        ("a.tgz", lambda: tarred({special("mapper.py", tarfile.SYMTYPE): b""}), "is a link"),
        ("a.tgz", lambda: tarred({special("mapper.py", tarfile.FIFOTYPE): b""}), "is a link"),
        ("a.tgz", lambda: tarred({"mapper.py": bytes(300_000)}), "larger than 256 KB"),
        ("a.tgz", lambda: gzip.compress(header_for(1 << 40)), "unpacks to more than 200 MB"),
        ("a.tgz", lambda: gzip.compress(header_for(0) * 10_001), "more than 10,000 files"),
        ("a.tgz", lambda: gzip.compress(header_for(0) + header_for(-512)), "damaged"),
        ("a.tgz", lambda: tarred({special("m", pax_headers={"c": "x" * 99_000}): b""}), "damaged"),
        ("a.tgz", lambda: tarred({special("m", pax_headers={"c": "1" * 999}): b""}), "damaged"),
        ("a.tgz", lambda: tarred({special("m.py", pax_headers=OVERLAP): b""}), "damaged"),
        ("a.tgz", lambda: tarred(SCRIPTS)[:-5], "damaged"),
        ("a.tar", lambda: PLAIN[:2000], "damaged"),
        ("a.tar", lambda: PLAIN[:1100], "damaged"),
        ("a.tar.lzma", needing_memory, "more than 80 MB of memory"),
        ("a.zip", lambda: b"Rar!\x1a\x07\x00", "really a RAR archive"),
        ("a.zip", lambda: b"<!DOCTYPE html>", "really a web page"),
        ("a.zip", lambda: nested(3), "within 3 other archives"),
        ("a.zip", lambda: zipped({"b.zip": "?"}), "b.zip is damaged"),
        ("mapper.py.gz", lambda: gzip.compress(b"print(1)"), "compressed with gzip"),
    ],
)
def test_refusals_name_their_cause(name, make, cause):
    with pytest.raises(UploadError, match=cause):
        selected({name: make()})


@pytest.mark.parametrize("pack", [zipped, tarred])
@pytest.mark.parametrize("are_nested", [False, True])
@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"data": bytes(800_000)}, "this upload unpacks to more than 2 MB"),
        ({f"{number}.txt": b"" for number in range(20)}, "this upload holds more than 50 files"),
    ],
    ids=["bytes", "entries"],
)
def test_all_archives_of_an_upload_share_one_budget(pack, are_nested, members, cause, monkeypatch):
    monkeypatch.setattr(unpack, "MAX_UNPACKED", 2 << 20)
    monkeypatch.setattr(unpack, "MAX_ENTRIES", 50)

    def upload(*names):
        archives = dict.fromkeys(names, pack(members | SCRIPTS))
        return {"all.zip": zipped(archives)} if are_nested else archives

    assert selected(upload("a.zip", "b.ZIP")).scripts == SCRIPTS
    with pytest.raises(UploadError, match=cause):
        selected(upload("a.zip", "b.ZIP", "c.Zip"))


def test_what_follows_the_end_of_a_tar_is_bounded_and_takes_no_memory(monkeypatch):
    monkeypatch.setattr(unpack, "MAX_UNPACKED", 20 << 20)
    content = gzip.compress(PLAIN) + gzip.compress(bytes(1 << 20)) * 30
    tracemalloc.start()
    try:
        with pytest.raises(UploadError, match="unpacks to more than 20 MB"):
            selected({"a.tgz": content})
        assert tracemalloc.get_traced_memory()[1] < 8 << 20
    finally:
        tracemalloc.stop()


DAMAGE = st.dictionaries(st.integers(0, 2047), st.integers(0, 255), max_size=3)


def damaged(content, damage):
    changes = {at % len(content): byte for at, byte in damage.items()}
    return bytes(changes.get(at, byte) for at, byte in enumerate(content))


@settings(max_examples=300)
@given(st.sampled_from([gzip.compress, bz2.compress, lzma.compress]), DAMAGE)
@example(gzip.compress, {})
def test_a_damaged_compressed_tar_is_refused_or_read_whole(compress, damage):
    try:
        assert selected({"a.tgz": damaged(compress(PLAIN[:3072]), damage)}).scripts == SCRIPTS
    except UploadError:
        assert damage, "the undamaged archive was refused"


@settings(max_examples=300)
@given(DAMAGE)
@example({})
def test_a_damaged_header_loses_no_script_in_silence(damage):
    try:
        assert set(selected({"a.tar": damaged(PLAIN[:3072], damage)}).scripts) == set(SCRIPTS)
    except UploadError:
        assert damage, "the undamaged archive was refused"


def test_streams_that_hold_next_to_nothing_are_not_read_one_after_another():
    """Each costs time, and the budget counts only what they hold."""
    streams = b"".join(gzip.compress(PLAIN[at : at + 20]) for at in range(0, len(PLAIN), 20))
    with pytest.raises(UploadError, match="damaged or is not a tar"):
        selected({"w.tar.gz": streams})


def test_only_so_many_inner_archives_are_opened():
    """Even a look at the start of one may decompress a whole block."""
    others = {f"{n}.tar.bz2": bz2.compress(b"a") for n in range(unpack.MAX_INNER_ARCHIVES - 1)}
    last = {"work.zip": zipped(SCRIPTS)}
    assert selected({"a.zip": zipped(others | last)}).scripts == SCRIPTS
    with pytest.raises(UploadError, match=r"work\.zip was not opened.* more than 100 archives"):
        selected({"a.zip": zipped(others | {"one more.zip": zipped({})} | last)})
