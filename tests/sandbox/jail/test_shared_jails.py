"""A shared jail is to a script as its own would be, and passes nothing on to the next."""

import io
import os
import signal
import zipfile
from contextlib import closing, suppress
from dataclasses import replace

import psutil
import pytest

from core.jobs.limits import Limits
from sandbox.jail.program import USUAL_MODULES, Ending, Program
from sandbox.jail.running import run_program
from sandbox.jail.self_test import allow_sharing
from sandbox.runtimes.python import installed_pythons
from sandbox.sandbox import Sandbox
from tests.support.problems import COPY_STAGE, SAMPLE, copy_problem, copy_scripts, grade_with
from tests.support.waiting import wait_for

# In a jail of its own a script is the second process, after the jail's init.
PID = "import os; print(os.getpid())"
OLDEST_AND_NEWEST = sorted({installed_pythons()[0], installed_pythons()[-1]})


@pytest.fixture(scope="module")
def sandbox(tmp_path_factory):
    with closing(Sandbox(tmp_path_factory.mktemp("shared"))) as opened:
        yield opened


def run(sandbox, code, python="3.10", files=None, lines=(), **fields):
    """Runs a public script, and gives its report and what it printed."""
    program = Program("s.py", {"s.py": code.encode(), **(files or {})}, is_public=True)
    with sandbox.workspace.folder() as folder:
        report = run_program(
            replace(program, **fields),
            sandbox.python(python),
            Limits(memory_mb=64, cpu_seconds=5),
            sandbox.workspace,
            folder / "printed",
            lines,
            is_student_code=True,
        )
        return report, (folder / "printed").read_text()


def pid_of_a_script(sandbox, **options):
    return int(run(sandbox, PID, **options)[1])


def inits_of(sandbox):
    """The first process of each of this sandbox's shared jails."""
    forker = psutil.Process(sandbox.workspace.wardens._forker.process.pid)
    inits = []
    for each in forker.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            if "shared" in each.cmdline() and each.parent().name() == "bwrap":
                inits.append(each)
    return inits


def test_only_plain_public_programs_share_a_jail(sandbox):
    first = pid_of_a_script(sandbox)
    assert pid_of_a_script(sandbox) == first + 1
    assert pid_of_a_script(sandbox, is_public=False) == 2
    assert pid_of_a_script(sandbox, files={"large": bytes(1 << 20)}) == 2
    assert pid_of_a_script(sandbox, args=("x" * 20_000,)) == 2
    assert pid_of_a_script(sandbox) == first + 2


def test_a_hidden_dataset_never_enters_a_shared_jail(local, tmp_path):
    hidden = SAMPLE.replace('"sample"', '"hidden"').replace("true", "false")
    problem = copy_problem(tmp_path, tables=COPY_STAGE + SAMPLE + hidden)
    only_in_its_own = "import os\nif os.path.exists('/shipped'): raise SystemExit(1)"
    report = grade_with(problem, copy_scripts(only_in_its_own), local)
    assert [each.verdict for each in report.datasets] == ["accepted", "runtime_error"]


SURROUNDINGS = f"""
import os, signal, sys, {", ".join(USUAL_MODULES)}
print(sys.argv, sys.path, __file__, os.getcwd(), os.getppid(), sorted(os.environ.items()))
print(sorted((top, sorted(names)) for top, _, names in os.walk("/tmp")), os.umask(0))
print(oct(os.stat("s.py").st_mode), oct(os.stat("lib").st_mode), os.statvfs(".").f_blocks)
for stream in sys.stdin, sys.stdout, sys.stderr:
    print(stream.encoding, stream.errors, stream.line_buffering, stream.seekable())
for number in range(3, 64):
    try:
        print(number, os.fstat(number))
    except OSError:
        pass
print(signal.getsignal(signal.SIGINT), hash("a"), sys.stdin.read())
def depth(n):
    try:
        return depth(n + 1)
    except RecursionError:
        return n
print(depth(0))
"""


@pytest.mark.parametrize("python", OLDEST_AND_NEWEST)
def test_a_script_finds_the_same_as_in_its_own_jail(sandbox, python):
    options = {"python": python, "files": {"lib/a.py": b""}, "lines": [b"row\n"]}
    options |= {"args": ("a b", ""), "env": (("N", "5"), ("HOME", "/elsewhere"))}
    shared = run(sandbox, SURROUNDINGS, **options)
    own = run(sandbox, SURROUNDINGS, is_public=False, **options)
    assert sandbox.python(python) in sandbox.workspace.wardens.sharing
    assert (shared[0].ending, shared[1]) == (Ending.OK, own[1])


@pytest.mark.parametrize("python", OLDEST_AND_NEWEST)
@pytest.mark.parametrize("module", ["collections", "json", "re", "os"])
def test_a_preloaded_module_has_no_more_than_importing_it_gives(sandbox, python, module):
    code = f"import {module}; print(sorted(vars({module})))"
    assert run(sandbox, code, python)[1] == run(sandbox, code, python, is_public=False)[1] != ""


def test_a_file_of_the_scripts_own_comes_before_a_preloaded_module(sandbox):
    assert run(sandbox, "import csv; print(csv.OWN)", files={"csv.py": b"OWN = 1"})[1] == "1\n"


def zipped(name, content):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as file:
        file.writestr(name, content)
    return archive.getvalue()


@pytest.mark.parametrize(
    ("place", "files"),
    [
        ("lib", {"lib/csv.py": b"OWN = 1"}),
        ("a/lib", {"a/lib/csv/__init__.py": b"OWN = 1"}),
        ("lib.egg", {"lib.egg": zipped("csv.py", "OWN = 1")}),
    ],
)
def test_so_does_a_module_in_a_place_that_the_script_puts_on_its_path(sandbox, place, files):
    code = f"import sys; sys.path.insert(0, {place!r}); import csv; print(csv.OWN)"
    assert run(sandbox, code, files=files)[1] == "1\n"


def test_folders_list_their_files_in_the_same_order_as_in_its_own_jail(sandbox):
    files = dict.fromkeys(["z/1", "z/m/1", "z/2", "b", "a/deep/1", "z/c/1"], b"")
    code = "import os; print(os.listdir(), os.listdir('z'))"
    own = run(sandbox, code, files=files, is_public=False)[1]
    assert run(sandbox, code, files=files)[1] == own != ""


def test_folders_too_deep_to_empty_end_the_jail_and_are_no_system_error(sandbox):
    code = "import os\nfor n in range(1100): os.remove(f'/job/{n}'); os.mkdir('d'); os.chdir('d')"
    report, _ = run(sandbox, code, files={str(number): b"" for number in range(1100)})
    assert report.ending is Ending.OK
    assert run(sandbox, "import os; print(os.listdir())")[1] == "['s.py']\n"


@pytest.mark.parametrize(
    "mischief",
    [
        "open('/tmp/left', 'w').write('x')",
        "open('s.py', 'a').write('print(1)')",
        "os.rename('s.py', '/tmp/left')",
        "os.remove('s.py'); os.mkdir('closed', 0)",
        "os.remove('s.py'); os.chdir('/'); os.rmdir('/tmp/task'); os.symlink(KEPT, '/tmp/task')",
        "os.remove('s.py'); os.symlink(KEPT, 'link')",
        "import json; json.loads = None; os.environ['LEFT'] = '1'; os.umask(0o777)",
        "[os.kill(1, number) for number in range(1, 65)]",
        "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (3, 3))",
        "os.set_blocking(0, False); os.set_blocking(1, False); os.set_blocking(2, False)",
    ],
)
def test_a_script_leaves_nothing_for_the_next(sandbox, mischief, tmp_path):
    (tmp_path / "s.py").write_text("the host's")
    look = SURROUNDINGS + "print(json.loads('1'), os.get_blocking(0), os.get_blocking(1))"
    before = run(sandbox, look, files={"lib/a.py": b""})[1]
    report, printed = run(sandbox, f"{PID}; KEPT = {str(tmp_path)!r}\n{mischief}")
    assert (report.ending, int(printed) > 2) == (Ending.OK, True)
    assert run(sandbox, look, files={"lib/a.py": b""})[1] == before
    assert (tmp_path / "s.py").read_text() == "the host's"


def writable_memory_of(process):
    with open(f"/proc/{process.pid}/mem", "rb") as memory:
        for region in process.memory_maps(grouped=False):
            if region.perms.startswith("rw"):
                start, end = (int(each, 16) for each in region.addr.split("-"))
                yield os.pread(memory.fileno(), end - start, start)


def test_nothing_of_a_script_is_in_the_memory_that_the_next_starts_with(sandbox):
    secret = "a-secret-of-the-last-script"
    assert run(sandbox, f"print({secret!r})", files={secret: b""}, args=(secret,))[1]
    memory = [region for init in inits_of(sandbox) for region in writable_memory_of(init)]
    assert any(b"PYTHONHASHSEED" in region for region in memory)
    assert not any(secret.encode() in region for region in memory)


def test_a_script_is_charged_for_its_own_time_and_memory_alone(sandbox):
    busy = "import time\nkept = b'x' * (40 << 20)\nwhile time.process_time() < 0.5: pass"
    spent = run(sandbox, busy)[0]
    after = run(sandbox, "pass")[0]
    assert spent.cpu_seconds >= 0.5 > after.cpu_seconds
    assert spent.peak_memory >= 39 << 20 > after.peak_memory


@pytest.mark.parametrize("victim", ["init", "warden"])
def test_a_jail_that_is_killed_while_it_waits_is_replaced(sandbox, victim):
    pid_of_a_script(sandbox)
    inits = inits_of(sandbox)
    assert inits
    for init in inits:
        (init if victim == "init" else init.parent().parent()).send_signal(signal.SIGKILL)
    wait_for(lambda: not any(each.is_running() and each.status() != "zombie" for each in inits))
    assert pid_of_a_script(sandbox) == 2


def test_a_warden_does_not_gather_descriptors(sandbox):
    def held():
        run(sandbox, "print(input())", lines=[b"row\n"])
        wardens = [init.parent().parent() for init in inits_of(sandbox)]
        return sum(each.num_fds() for each in wardens)

    before = held()
    assert [held() for _ in range(5)] == [before] * 5


def test_closing_ends_the_shared_jails(tmp_path):
    with closing(Sandbox(tmp_path)) as own:
        pid_of_a_script(own)
        inits = inits_of(own)
    assert inits
    wait_for(lambda: not any(each.is_running() and each.status() != "zombie" for each in inits))


def test_where_no_shared_jail_starts_each_script_gets_its_own(tmp_path, monkeypatch, caplog):
    with closing(Sandbox(tmp_path)) as own:
        python = own.python("3.10")
        broken = Program("probe.py", {"probe.py": b""}, preloaded=("no_such_module",))
        monkeypatch.setattr("sandbox.jail.self_test.probe", lambda _: broken)
        allow_sharing(python, own.workspace)
        assert "no_such_module" in caplog.text
        assert [pid_of_a_script(own) for _ in range(2)] == [2, 2]


@pytest.mark.parametrize("is_public", [True, False])
@pytest.mark.parametrize(
    "code",
    [
        "out = open('/dev/stdout', 'w'); out.write('last')",
        "import atexit; atexit.register(print, end='last')",
        "class Last:\n def __del__(self): print(end='last')\nkept = Last()",
        "def rows():\n try: yield\n finally: print(end='last')\nkept = rows(); next(kept)",
        "import io, sys; sys.stdout = io.TextIOWrapper(sys.stdout.buffer); print(end='last')",
        "import sys; print(end='last'); sys.stdout = None; sys.exit(0)",
        "import sys; print(end='last'); sys.stdout.close()",
        "import gc; out = open('/dev/stdout', 'w'); gc.freeze(); out.write('last')",
        "import ctypes; ctypes.CDLL(None).printf(b'last')",
    ],
)
def test_what_python_prints_at_exit_is_not_lost(sandbox, code, is_public):
    report, printed = run(sandbox, code, is_public=is_public)
    assert (report.ending, printed) == (Ending.OK, "last")


@pytest.mark.parametrize("python", OLDEST_AND_NEWEST)
def test_an_error_in_a_function_for_the_exit_fails_no_script(sandbox, python):
    report, printed = run(sandbox, "import atexit; atexit.register(int, 'x'); print(1)", python)
    assert (report.ending, printed) == (Ending.OK, "1\n")
    assert report.stderr.count(b"ValueError") == 1


@pytest.mark.parametrize("is_public", [True, False])
def test_a_script_that_ends_with_its_memory_nearly_full_has_not_run_out(sandbox, is_public):
    code = """
kept = [[] for _ in range(400_000)]
spare = bytes(1 << 20)
try:
    while True:
        kept[0].append(bytes(1 << 18))
except MemoryError:
    del spare
print("done")
"""
    report, printed = run(sandbox, code, is_public=is_public)
    assert (report.ending, printed) == (Ending.OK, "done\n")
