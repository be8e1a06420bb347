"""Each limit covers a program's whole tree. Every program here is small, and stops by itself."""

import pytest

from core.jobs.limits import MB, Limits
from sandbox.jail.program import Ending
from sandbox.program_jail.limits import TreeLimits
from tests.support.program_jails import begun, printed_by

BRIEF = {"cpu_seconds": 0.3}
FORKING = {"child_processes": True}
STOPPED = {
    "spinning threads": (
        Ending.CPU,
        BRIEF,
        "for _ in range(4): _thread.start_new_thread(spin, (1,))\nspin(1)",
    ),
    "children that have exited": (
        Ending.CPU,
        BRIEF | FORKING,
        "for _ in range(100):\n    if not os.fork(): spin(0.008); os._exit(0)\n    os.wait()",
    ),
    "children whose parent would have them forgotten": (
        Ending.CPU,
        BRIEF | FORKING,
        """
        import _signal
        _signal.signal(_signal.SIGCHLD, _signal.SIG_IGN)
        for _ in range(100):
            if not os.fork(): spin(0.008); os._exit(0)
            try: os.wait()
            except ChildProcessError: pass
        """,
    ),
    "orphans": (
        Ending.CPU,
        BRIEF | FORKING,
        """
        for _ in range(100):
            end, held = os.pipe()
            if not os.fork():
                if not os.fork(): spin(0.008)
                os._exit(0)
            os.close(held); os.wait(); os.read(end, 1)
        """,
    ),
    "reading its own output before the warden can": (
        Ending.CPU,
        BRIEF,
        """
        own = os.open("/dev/stdout", os.O_RDONLY | os.O_NONBLOCK)
        for _ in range(2000):
            os.write(1, b"x")
            try: os.read(own, 1)
            except BlockingIOError: pass
        spin(2); os.write(2, b"nothing stopped it")
        """,
    ),
    "sleep": (Ending.IDLE, {"idle_seconds": 0.3}, "time.sleep(20)"),
    "stopping itself": (Ending.IDLE, {"idle_seconds": 0.3}, "os.kill(os.getpid(), 19)"),
    "naps between work": (
        Ending.WALL,
        {"idle_seconds": 0.6, "wall_seconds": 0.8},
        "for _ in range(30): spin(0.08); time.sleep(0.3)",
    ),
    "memory growth": (Ending.MEMORY, {}, "kept = b'x' * (100 << 20)\ntime.sleep(5)"),
    "memory spread over children": (
        Ending.MEMORY,
        FORKING,
        "os.fork(); os.fork()\nkept = b'x' * (25 << 20)\ntime.sleep(5)",
    ),
    "memory in children that never sleep": (
        Ending.MEMORY,
        {**FORKING, "tasks": 64},
        """
        for _ in range(40):
            if os.fork() == 0:
                kept = b'x' * (4 << 20)
                while True: os.sched_yield()
        time.sleep(5)
        """,
    ),
    "memory behind an ended first thread": (
        Ending.MEMORY,
        {},
        """
        import ctypes
        def grow():
            time.sleep(0.1); kept = b'x' * (100 << 20); time.sleep(5); os._exit(0)
        _thread.start_new_thread(grow, ())
        ctypes.CDLL(None).pthread_exit(0)
        """,
    ),
    "a vast request for memory": (Ending.CRASH, {}, "kept = bytes(1 << 30)"),
    "shared memory": (Ending.CRASH, {}, "import mmap\nmmap.mmap(-1, 1 << 20)"),
    "a memory file": (Ending.CRASH, {}, "os.memfd_create('x')"),
    "a thread flood": (
        Ending.TASKS,
        {},
        "for _ in range(100): _thread.start_new_thread(time.sleep, (5,))",
    ),
    "a fork flood": (Ending.TASKS, FORKING, "for _ in range(6): os.fork()\ntime.sleep(5)"),
    "zombies": (Ending.TASKS, FORKING, "for _ in range(64): os.fork() or os._exit(0)"),
    "a fork where none is allowed": (Ending.CRASH, {}, "os.fork()"),
    "a full scratch space": (Ending.DISK, {}, "open('/big', 'wb').write(bytes(20 << 20))"),
    "a deleted file that is still open": (
        Ending.DISK,
        {},
        "f = open('/big', 'wb'); os.unlink('/big'); f.write(bytes(20 << 20)); time.sleep(5)",
    ),
    "many files": (Ending.FILES, {}, "for n in range(300): os.mkdir(f'/dev/{n}')"),
    "many sockets": (
        Ending.FILES,
        {},
        "kept = [_socket.socket() for _ in range(40)]; time.sleep(5)",
    ),
    "stdout": (Ending.OUTPUT, {}, "print('x' * (2 << 20))"),
    "stderr": (Ending.STDERR, {}, "print('x' * (2 << 20), file=sys.stderr)"),
    "a long report": (Ending.OUTPUT, {}, "for _ in range(20): reports.write('x' * (1 << 20))"),
    "many reports": (Ending.OUTPUT, {}, "reports.write('\\n' * 200_000)"),
    "killing all that it can": (Ending.CRASH, {}, "os.kill(1, 9); os.kill(0, 9)"),
}


@pytest.mark.parametrize("name", STOPPED)
def test_a_program_past_a_limit_gets_its_ending(sandbox, name):
    ending, options, code = STOPPED[name]
    with begun(sandbox, code, **options) as jail:
        run = jail.wait()
        assert run.ending is ending, run
        assert run.stderr != b"nothing stopped it"
        assert jail.stdout.stat().st_size <= MB


def test_no_thread_starts_past_the_limit_however_fast_they_come(sandbox):
    flood = """
        for count in range(2, 100):
            _thread.start_new_thread(time.sleep, (5,))
            print(count, flush=True)
    """
    with begun(sandbox, flood, tasks=10) as jail:
        assert jail.wait().ending is Ending.TASKS
        assert jail.stdout.read_text().split()[-1] == "10"


def test_threads_that_have_ended_leave_room_for_more(sandbox):
    one_at_a_time = """
        for _ in range(50):
            _thread.start_new_thread(int, ())
            while len(os.listdir("/proc/self/task")) > 1: time.sleep(0.001)
        print("done")
    """
    with begun(sandbox, one_at_a_time, tasks=3) as jail:
        assert printed_by(jail) == "done\n"


def test_pages_that_children_share_with_their_parent_count_once(sandbox):
    forking = """
        kept = b"x" * (30 << 20)
        children = [os.fork() or time.sleep(0.3) or os._exit(0) for _ in range(3)]
        print(sum(os.waitpid(child, 0)[1] == 0 for child in children))
    """
    with begun(sandbox, forking, child_processes=True) as jail:
        assert printed_by(jail) == "3\n"


def test_starting_a_command_does_not_count_its_parents_memory_twice(sandbox):
    spawning = """
        kept = b"x" * (40 << 20)
        for _ in range(30):
            os.waitpid(os.posix_spawn(sys.executable, ["python", "-V"], {}), 0)
    """
    with begun(sandbox, spawning, child_processes=True) as jail:
        assert printed_by(jail).count("Python") == 30


@pytest.mark.parametrize(
    "little_work", ["open(str(n), 'w').close()", "_thread.start_new_thread(int, ())"]
)
def test_a_new_file_or_thread_is_work_however_little_cpu_it_takes(sandbox, little_work):
    code = f"for n in range(8): time.sleep(0.3); {little_work}\nprint('done')"
    with begun(sandbox, code, idle_seconds=1.2) as jail:
        assert printed_by(jail) == "done\n"


def test_pauses_between_work_do_not_add_up_to_idleness(sandbox):
    pausing = "for _ in range(4): spin(0.08); time.sleep(0.35)\nprint('done')"
    with begun(sandbox, pausing, idle_seconds=0.8) as jail:
        assert printed_by(jail) == "done\n"


def test_waiting_for_a_core_counts_against_no_limit(sandbox):
    # Together they work for eight times as long as the limits on waiting.
    crowd = """
        for _ in range(7):
            if not os.fork(): spin(0.1); os._exit(0)
        spin(0.1)
        for _ in range(7): os.wait()
        print("done")
    """
    with begun(sandbox, crowd, child_processes=True, idle_seconds=0.1, wall_seconds=0.1) as jail:
        assert printed_by(jail) == "done\n"
        assert 0.7 < jail.wait().cpu_seconds < 1.5


def test_scratch_space_grows_with_the_input_up_to_a_bound():
    def scratch_mb(input_mb):
        return TreeLimits.of(Limits(output_mb=1), input_mb * MB).scratch_bytes / MB

    assert scratch_mb(300) >= scratch_mb(0) + 3 * 300
    assert scratch_mb(100_000) == 4096
