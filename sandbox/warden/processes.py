"""What the wardens of both jails do to a jail's processes: lower their share, and reap them."""

import os


class Sessions:
    """Sessions that are to get the niceness with which an admin may have started the worker.

    Linux may share the cores among sessions first, and every jail starts a new one.
    """

    def __init__(self, processes: list[str], niceness: int) -> None:
        """`processes` holds the folder in /proc of one process of each session."""
        self.waiting = processes if niceness > 0 else []
        self.niceness = niceness

    def lower(self) -> None:
        """Gives them the niceness. What is refused for now is tried again at the next call."""
        while self.waiting:
            try:
                with open(f"{self.waiting[-1]}/autogroup", "r+b", buffering=0) as file:
                    if not file.read().endswith(b" %d\n" % self.niceness):
                        # `file.write` hides a refusal.
                        os.write(file.fileno(), b"%d" % self.niceness)
            except BlockingIOError:  # it takes ten such writes a second
                return
            except OSError:  # this kernel does not do so
                pass
            self.waiting.pop()


def reap(bwrap: int) -> tuple[int, float, int]:
    """Waits for a jail's end, and returns the exit code, CPU seconds and peak resident bytes.

    bubblewrap exits without waiting for the jail's init, which holds the program's usage. A warden
    is a subreaper, so that init becomes its child.
    """
    exit_code = 0
    cpu_seconds = 0.0
    resident = 0
    while True:
        try:
            pid, status, usage = os.wait4(-1, 0)
        except ChildProcessError:
            return exit_code, cpu_seconds, resident
        cpu_seconds += usage.ru_utime + usage.ru_stime
        if pid == bwrap:
            exit_code = os.waitstatus_to_exitcode(status)
        else:
            resident = max(resident, usage.ru_maxrss * 1024)
