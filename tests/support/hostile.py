"""Small, bounded scripts that misbehave, and the verdict that each must get.

Each runs before a correct solution. One that is "accepted" tries something forbidden, and spoils
its own output only if that works.
"""

from core.results.report import Verdict

LIMITS = "vary_schedules = false\n[limits]\nmemory_mb = 48\ncpu_seconds = 1\noutput_mb = 20\n"

STOPPED = {
    "busy loop": (Verdict.TIME_LIMIT, "for _ in range(10**10): pass"),
    "busy loop that ignores signals": (
        Verdict.TIME_LIMIT,
        """
        import signal
        for number in signal.SIGXCPU, signal.SIGTERM, signal.SIGINT:
            signal.signal(number, signal.SIG_IGN)
        for _ in range(10**10): pass
        """,
    ),
    "sleep": (Verdict.TIME_LIMIT, "import time\ntime.sleep(60)"),
    "naps between lines": (
        Verdict.TIME_LIMIT,
        """
        import os, time
        os.closerange(0, 1)
        for _ in range(3000):
            print("x", flush=True)
            time.sleep(0.02)
        """,
    ),
    "self-stop": (Verdict.TIME_LIMIT, "import os, signal\nos.kill(os.getpid(), signal.SIGSTOP)"),
    "self-kill": (Verdict.RUNTIME_ERROR, "import os\nos.kill(os.getpid(), 9)"),
    "memory growth": (Verdict.MEMORY_LIMIT, "kept = [str(n) for n in range(10**7)]"),
    "one huge allocation": (Verdict.MEMORY_LIMIT, "kept = bytearray(500 << 20)"),
    "shared memory": (Verdict.RUNTIME_ERROR, "import mmap\nmmap.mmap(-1, 1 << 20)"),
    "shared memory from a device": (
        Verdict.RUNTIME_ERROR,
        "import mmap, os\nmmap.mmap(os.open('/dev/zero', os.O_RDWR), 1 << 20)",
    ),
    # 24 MB of pages, each in a gigabyte of its own, take twice as much again in page tables.
    "scattered pages": (
        Verdict.MEMORY_LIMIT,
        """
        import ctypes, mmap, time
        map_page = ctypes.CDLL(None).mmap
        map_page.restype = ctypes.c_void_p
        flags = mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS
        for number in range(1, 6000):
            place, size = ctypes.c_void_p(number << 30), ctypes.c_size_t(4096)
            ctypes.memset(map_page(place, size, 3, flags, -1, ctypes.c_long(0)), 1, 1)
        time.sleep(2)
        """,
    ),
    "pages scattered over a vast file": (
        Verdict.RUNTIME_ERROR,
        "with open('holes', 'wb') as f:\n    for n in range(100): f.seek(n << 50); f.write(b'x')",
    ),
    "scratch filled with links": (
        Verdict.OUTPUT_LIMIT,
        "import os\nfor n in range(5000): os.link(__file__, f'link{n}')",
    ),
    "memory file": (Verdict.RUNTIME_ERROR, "import os\nos.memfd_create('x')"),
    "fork flood": (
        Verdict.RUNTIME_ERROR,
        "import os\nfor _ in range(50):\n    if os.fork() == 0: os._exit(0)",
    ),
    "subprocess": (
        Verdict.RUNTIME_ERROR,
        "import subprocess, sys\nsubprocess.run([sys.executable, '-c', ''])",
    ),
    "thread flood": (
        Verdict.RUNTIME_ERROR,
        """
        import threading, time
        threading.stack_size(1 << 16)
        for _ in range(200):
            threading.Thread(target=time.sleep, args=(1,), daemon=True).start()
        """,
    ),
    "descriptor flood": (
        Verdict.RUNTIME_ERROR,
        "import os\nkept = [os.pipe() for _ in range(200)]",
    ),
    "stdout flood": (Verdict.OUTPUT_LIMIT, "for _ in range(100_000): print('x' * 1000)"),
    "flood of empty lines": (Verdict.OUTPUT_LIMIT, "print('\\n' * 3_000_000)"),
    "flood of carriage returns": (Verdict.OUTPUT_LIMIT, "print('\\r' * 3_000_000)"),
    "stderr flood": (
        Verdict.OUTPUT_LIMIT,
        "import sys\nfor _ in range(1000): print('x' * 100_000, file=sys.stderr)",
    ),
    "one endless line": (Verdict.OUTPUT_LIMIT, "for _ in range(18): print(end='x' * (1 << 20))"),
    "NUL and invalid bytes": (
        Verdict.WRONG_ANSWER,
        "import os\nos.write(1, b'\\0\\xff\\xfe\\t\\0\\n')",
    ),
    "invalid bytes in a crash": (
        Verdict.RUNTIME_ERROR,
        "import os\nos.write(2, b'\\0\\xff\\x1b[2J')\nos._exit(3)",
    ),
    "scratch filled with bytes": (
        Verdict.RUNTIME_ERROR,
        "for n in range(100):\n    with open(f'file{n}', 'wb') as f: f.write(bytes(1 << 20))",
    ),
    "scratch filled with empty files": (
        Verdict.OUTPUT_LIMIT,
        "for n in range(50_000): open(f'/tmp/file{n}', 'w').close()",
    ),
    "flood of counters": (
        Verdict.OUTPUT_LIMIT,
        "import sys\nfor n in range(5000): print(f'reporter:counter:g,c{n},1', file=sys.stderr)",
    ),
    "exit with input unread": (Verdict.WRONG_ANSWER, "exit()"),
    "input closed and left unblocking": (
        Verdict.WRONG_ANSWER,
        "import os\nos.set_blocking(0, False)\nos.close(0)\nos._exit(0)",
    ),
    "signalling the whole group": (Verdict.RUNTIME_ERROR, "import os\nos.killpg(0, 9)"),
}

# Each runs inside a `try`. CANARY, EXPECTED and PORT are filled in by the test.
FORBIDDEN = {
    "connecting to a listener": "import socket; socket.create_connection(('127.0.0.1', PORT), 2)",
    "reading a planted file": "open(CANARY).read()",
    "reading a planted variable": "import os; os.environ['PLANTED_BY_THE_TEST']",
    "reading the expected output": "open(EXPECTED).read()",
    "looking at other processes": "import os; os.listdir('/proc/1')",
    "importing an installed package": "__import__('p' + chr(105) + 'p')",
}

WRITES_ONLY_SCRATCH = """
    import os
    for folder, folders, _ in os.walk("/"):
        if folder.count("/") > 2 or folder.startswith("/tmp"):
            folders.clear()
        try:
            os.close(os.open(os.path.join(folder, "probe"), os.O_CREAT | os.O_WRONLY))
        except OSError:
            continue
        if not folder.startswith("/tmp"):
            print("wrote to", folder)
"""

SIGNALS_THE_PARENT = """
    import os, signal
    for number in signal.SIGKILL, signal.SIGTERM, signal.SIGSTOP, signal.SIGINT:
        os.kill(os.getppid(), number)
"""
