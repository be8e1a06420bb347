"""What an ordinary program does on plain Python works in a jail, on each Python that is here."""

import textwrap

import pytest

from sandbox.jail.program import Ending
from tests.support.jobs import program, run_job
from tests.support.pythons import every_python, run_alone

HABITS = {
    "home": """
        import getpass, pathlib
        home = pathlib.Path.home()
        assert str(home) == os.path.expanduser("~") == os.environ["HOME"]
        (home / ".cache").mkdir()
        assert getpass.getuser() == os.getlogin() == os.environ["USER"]
    """,
    "accounts": """
        import getpass, grp, pathlib, pwd
        assert pwd.getpwuid(os.getuid()).pw_name == getpass.getuser() == pathlib.Path().owner()
        assert grp.getgrgid(os.getgid()) and os.path.expanduser("~" + getpass.getuser()) == "/tmp"
    """,
    "the machine": """
        import platform, shutil, socket, sysconfig, uuid
        assert socket.gethostbyname(socket.gethostname()) == "127.0.0.1" and socket.getfqdn()
        assert platform.platform() and platform.node() and os.cpu_count() and os.environ["PATH"]
        assert uuid.uuid1() != uuid.uuid4() and sysconfig.get_paths()
        assert shutil.get_terminal_size() and shutil.disk_usage(".")
        os.nice(1)
    """,
    "time and place": """
        import datetime, locale, time
        locale.setlocale(locale.LC_ALL, "")
        assert locale.getpreferredencoding().lower() == "utf-8"
        assert datetime.datetime.now().astimezone() and time.process_time()
        if sys.version_info >= (3, 9) and os.path.exists("/usr/share/zoneinfo/Asia/Tokyo"):
            import zoneinfo
            zoneinfo.ZoneInfo("Asia/Tokyo")
    """,
    "temporary files": """
        import shutil, tempfile
        with tempfile.TemporaryDirectory() as folder, tempfile.NamedTemporaryFile() as file:
            shutil.copy2(file.name, folder + "/a")
            os.symlink("a", folder + "/b")
            os.link(folder + "/a", folder + "/c")
            shutil.copytree(folder, "tree")
            shutil.unpack_archive(shutil.make_archive("packed", "gztar", "tree"), "unpacked")
            os.posix_fallocate(file.fileno(), 0, 10_000)
        shutil.rmtree("tree")
    """,
    "sqlite": """
        import sqlite3
        for journal in "delete", "wal":
            first, second = (sqlite3.connect(journal + ".db") for _ in "12")
            first.execute("pragma journal_mode = " + journal)
            with first:
                first.execute("create table seen (word)")
                first.execute("insert into seen values ('fig')")
            first.execute("vacuum")
            assert second.execute("select * from seen").fetchall() == [("fig",)]
    """,
    "shelve": """
        import shelve
        with shelve.open("shelf") as shelf:
            shelf["a"] = [1]
        with shelve.open("shelf") as shelf:
            assert shelf["a"] == [1]
    """,
    "logging beside the script": """
        import logging.handlers, pathlib
        log = pathlib.Path(__file__).resolve().parent / "debug.log"
        logging.root.addHandler(logging.handlers.RotatingFileHandler(log, "a", 1000, 1))
        logging.error("hello")
        assert open("debug.log").read() == "hello\\n"
    """,
    "devices": """
        import fileinput, pathlib
        assert open("/dev/zero", "rb").read(2) == bytes(2) and open("/dev/random", "rb").read(1)
        print("lost", file=open(os.devnull, "w"))
        assert pathlib.Path("/dev/stdin").read_text() == open(file="/dev/fd/0").read() == ""
        assert list(fileinput.input("/dev/stdin")) == []
        os.close(os.open("/dev/stderr", os.O_WRONLY))
    """,
    "locks": """
        import fcntl, queue, threading
        with open("lock", "w") as file, threading.Lock():
            fcntl.flock(file, fcntl.LOCK_EX)
            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            os.lockf(file.fileno(), os.F_LOCK, 0)
            queue.Queue().put(1)
    """,
    "mapped files": """
        import mmap
        with open("mapped", "w+b") as file:
            file.truncate(4)
            with mmap.mmap(file.fileno(), 0) as view:
                view[:] = b"abcd"
                view.flush()
            assert mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)[:] == b"abcd"
    """,
    "asyncio": """
        import asyncio, signal
        async def main():
            woken = asyncio.Event()
            asyncio.get_running_loop().add_signal_handler(signal.SIGALRM, woken.set)
            signal.setitimer(signal.ITIMER_REAL, 0.01)
            await woken.wait()
            return await asyncio.gather(asyncio.sleep(0.01, 1), asyncio.sleep(0, 2))
        assert asyncio.run(main()) == [1, 2]
    """,
    "looking at itself": """
        import cProfile, inspect, resource, timeit, tracemalloc
        assert "getsource" in inspect.getsource(sys.modules[__name__])
        assert resource.getrusage(resource.RUSAGE_SELF) and timeit.timeit("1", number=1)
        assert sys.argv == [__file__] and open.__name__ == "open"
        cProfile.Profile().runcall(tracemalloc.start)
    """,
}
EVERY_HABIT = "".join(map(textwrap.dedent, HABITS.values()))
MODULES = {
    "lib/__init__.py": b"",
    "lib/util.py": b"from .deep.more import WORD",
    "lib/deep/more.py": b"WORD = 'fig'\n" + b"#" * 300_000,
    "traceback.py": b"OWN = True",
}


@pytest.mark.parametrize("name", HABITS)
def test_a_habit_works(name, local):
    task, _ = run_alone(local, program(textwrap.dedent(HABITS[name])))
    assert (task.ending, task.stderr) == (Ending.OK, b"")


@every_python
def test_every_habit_works_on_every_python(version, local):
    task, _ = run_alone(local, program(EVERY_HABIT), version)
    assert task.ending is Ending.OK, task.stderr.decode()


def test_every_habit_works_on_hadoop(hadoop):
    result = run_job(hadoop, b"a\n", reducer="stdin.read()\n" + EVERY_HABIT).result
    assert result.failure is None


@every_python
def test_what_a_script_leaves_unflushed_is_written_at_its_exit(version, local):
    code = "out = open('/dev/stdout', 'w')\ndef say(): out.write('fig')\nsay()\nexit(code=0)"
    task, printed = run_alone(local, program(code), version)
    assert (task.ending, printed) == (Ending.OK, b"fig")


def test_modules_in_folders_are_imported_from_beside_the_script(engine):
    code = "import lib.util, traceback\nprint(lib.util.WORD, traceback.OWN, sep='\\t')"
    outcome = run_job(engine, b"a\n", reducer=program(code, files=MODULES))
    assert outcome.parts == {"part-00000": b"fig\tTrue\n"}
