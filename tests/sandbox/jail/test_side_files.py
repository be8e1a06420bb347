"""A task may change a side file. Nobody else sees it, and reading a large one copies nothing."""

import sqlite3
import textwrap
from contextlib import closing

import pytest

from core.jobs.limits import MB
from sandbox.jail.program import Ending
from sandbox.jail.warden_folder import COPIED_BYTES
from tests.support.jobs import program, run_job
from tests.support.pythons import every_python, run_alone

either_size = pytest.mark.parametrize("padding", [0, COPIED_BYTES], ids=["small", "large"])

# Each changes the file NAME, which holds `kiwi`. With it, what the file then starts and ends with.
CHANGES = {
    'open(NAME, "r+").write("fig!")': ("fig!", "\n"),
    'open(NAME, mode="r+b", buffering=0).write(b"fig!")': ("fig!", "\n"),
    'f = open(NAME, "r+b"); f.read(2); f.write(b"!!"); f.close()': ("ki!!", "\n"),
    'f = open(NAME, "a+"); f.seek(0); f.read(4); f.write("fig"); f.close()': ("kiwi", "\nfig"),
    'print(end="fig", file=open(NAME, "a"))': ("kiwi", "\nfig"),
    'open(NAME, "w").write("fig")': ("fig", "fig"),
    'open(NAME, "r+").truncate(2)': ("ki", "ki"),
    "os.truncate(NAME, 2)": ("ki", "ki"),
    'os.write(os.open(NAME, os.O_RDWR), b"fig!")': ("fig!", "\n"),
    'os.fdopen(os.open(NAME, os.O_RDWR | os.O_CREAT), "r+").write("fig!")': ("fig!", "\n"),
    'pathlib.Path(NAME).open("r+").write("fig!")': ("fig!", "\n"),
    'pathlib.Path(NAME).resolve().write_text("fig")': ("fig", "fig"),
    'open(os.path.join(os.path.dirname(__file__), NAME), "r+").write("fig!")': ("fig!", "\n"),
    'f = open(NAME, "r+b"); mmap.mmap(f.fileno(), 0)[:4] = b"fig!"': ("fig!", "\n"),
    'f = open(NAME, "rb", 0); open(NAME, "r+").write("ab"); assert f.read(2) == b"ab"': (
        "ab",
        "\n",
    ),
    'open("new", "w").write("fig"); os.replace("new", NAME)': ("fig", "fig"),
    'open("new", "w").write("fig"); shutil.copy("new", NAME)': ("fig", "fig"),
}
READS_ONLY = """
    import fcntl, mmap, pathlib, sqlite3
    with open("side.db", "r+b") as file, pathlib.Path("side.db").open("ab+") as again:
        fcntl.flock(file, fcntl.LOCK_EX)
        again.seek(0)
        assert file.read(6) == again.read(6) == os.read(os.open("side.db", os.O_RDWR), 6)
        assert mmap.mmap(file.fileno(), 6, access=mmap.ACCESS_READ)[:] == b"SQLite"
    database = sqlite3.connect("side.db")
    database.execute("pragma cache_size = 100")
    database.execute("create temp table mine as select count(*) from words")
    print(database.execute("select word from words").fetchall())
"""
CHANGES_A_DATABASE = """
    import sqlite3
    reader = sqlite3.connect("file:side.db?mode=ro", uri=True)
    writer = sqlite3.connect("side.db")
    for database in reader, writer:
        assert database.execute("select word from words").fetchall() == [("kiwi",)]
    with writer:
        writer.execute("insert into words values ('fig')")
    for database in reader, sqlite3.connect("side.db"):
        assert database.execute("select word from words").fetchall() == [("kiwi",), ("fig",)]
    assert writer.execute("pragma integrity_check").fetchall() == [("ok",)]
"""


def database(path, padding, journal="delete"):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(f"pragma journal_mode = {journal}")
        connection.execute("create table words as select 'kiwi' as word")
        connection.execute("create table padding as select zeroblob(?)", [padding])
    return path


@every_python
@either_size
def test_every_way_of_writing_works(version, padding, local, tmp_path):
    stored, content = tmp_path / "stored", "kiwi" + " " * padding + "\n"
    stored.write_text(content)
    code = "import mmap, pathlib, shutil\n"
    for number, (change, (start, end)) in enumerate(CHANGES.items()):
        code += f"NAME = 'side-{number}'\n{change}\ntext = open(NAME).read()\n"
        code += f"assert text.startswith({start!r}) and text.endswith({end!r}), {change!r}\n"
    # All are links to one stored file, so a change that reached it would show in the next.
    files = {f"side-{number}": stored for number in range(len(CHANGES))}
    task, _ = run_alone(local, program(code, files=files), version)
    assert task.ending is Ending.OK, task.stderr.decode()
    assert stored.read_text() == content


@either_size
def test_a_change_reaches_no_other_task(padding, engine, tmp_path):
    stored, content = tmp_path / "stored", "kiwi" + " " * padding
    stored.write_text(content)
    code = 'with open("side", "r+") as f: print(f.read(4)); f.seek(0); f.write("fig!")'
    script = program(code + "\nstdout.write(stdin.read())", files={"side": stored})
    (part,) = run_job(engine, b"a\nb\n", script, script).parts.values()
    assert sorted(part.split()) == [b"a", b"b", b"kiwi", b"kiwi", b"kiwi"]
    assert stored.read_text() == content


@every_python
@either_size
@pytest.mark.parametrize("journal", ["delete", "wal"])
def test_a_database_can_be_changed(version, padding, journal, local, tmp_path):
    stored = database(tmp_path / "stored", padding, journal)
    content = stored.read_bytes()
    script = program(textwrap.dedent(CHANGES_A_DATABASE), files={"side.db": stored})
    task, _ = run_alone(local, script, version)
    assert task.ending is Ending.OK, task.stderr.decode()
    assert stored.read_bytes() == content


@every_python
def test_a_large_file_that_is_only_read_is_not_copied(version, local, tmp_path):
    files = {"side.db": database(tmp_path / "stored", 2 * MB)}
    task, printed = run_alone(local, program(textwrap.dedent(READS_ONLY), files=files), version)
    assert (task.stderr, printed, task.copied_bytes) == (b"", b"[('kiwi',)]\n", 0)


@pytest.mark.parametrize(("memory_mb", "ending"), [(64, Ending.OK), (16, Ending.MEMORY)])
def test_a_copy_counts_as_memory_and_not_as_scratch_space(memory_mb, ending, local):
    script = program('with open("side", "a") as f: f.write("x")', files={"side": bytes(20 * MB)})
    assert run_alone(local, script, memory_mb=memory_mb)[0].ending is ending
