"""Starts one script in a jail, carries its output, and finds out how it ended."""

import _socket
import os
import select
import stat
import sys

from sandbox.errors import KILLED_EXIT_CODES
from sandbox.warden.jails import OwnJail, SharedJail
from sandbox.warden.streams import BreachError, ErrorLog, LineGauge, Meter
from sandbox.warden.watch import Watch

CHUNK = 1 << 16
START_SECONDS = 120
NEARLY_ALL = 0.9
_CREDENTIALS_SIZE = 12
_NO_MEMORY = (
    b"MemoryError",
    b"OSError: [Errno 12]",
    b"OpenBLAS error: Memory allocation",
    b"  what():  std::bad_alloc",
)


class JailedScript:
    """A script in its jail. It reads this process's stdin directly."""

    def __init__(self, jail: OwnJail | SharedJail, limits: dict[str, float]) -> None:
        self.jail = jail
        self.limits = limits
        self.stdout, stdout_end = os.pipe()
        self.stderr, stderr_end = os.pipe()
        self.channel, channel_end = _socket.socketpair()
        # With this the kernel tells us the launcher's pid as it is outside the jail.
        self.channel.setsockopt(_socket.SOL_SOCKET, _socket.SO_PASSCRED, 1)
        self.channel.settimeout(START_SECONDS)
        ends = (stdout_end, stderr_end, channel_end.detach())
        jail.start(ends)
        for descriptor in ends:
            os.close(descriptor)
        size = int(limits["output"])
        lines = int(limits["output_lines"])
        self.output_meter = Meter("output", size, lines)
        self.error_meter = Meter("stderr", size, lines)
        self.gauge = LineGauge(int(limits["line"]))
        self.printed = b""
        self.log = ErrorLog(int(limits["counters"]))

    def run(self, failures: str, rank: str) -> dict[str, object]:
        """Lets the script run to its end, and returns the fields of its report."""
        ready, credentials, _, _ = self.channel.recvmsg(1, _socket.CMSG_SPACE(_CREDENTIALS_SIZE))
        if not ready:
            self.jail.wait()
            return {"ending": "broken", "stderr": os.read(self.stderr, CHUNK)}
        pid = int.from_bytes(credentials[0][2][:4], sys.byteorder)
        self.watch = watch = Watch(pid, self.limits, [self.stdout, self.stderr])
        watch.start(failures, rank)
        self.channel.send(b".")
        try:
            self._carry_output()
        except BreachError as breach:
            watch.stop(breach.args[0])
        exit_code, cpu_seconds, resident = self.jail.wait()
        watch.finish()
        cpu_seconds = max(cpu_seconds, watch.latest.cpu_seconds)
        memory = watch.memory.peak(resident)
        lines_out = self.output_meter.lines
        if self.gauge.unfinished:
            lines_out += 1
        return {
            "ending": watch.ending or self._ending(watch, exit_code, cpu_seconds, memory),
            "exit_code": exit_code,
            "cpu_seconds": cpu_seconds,
            "peak_memory": memory,
            "copied_bytes": watch.copied_bytes(),
            "lines_out": lines_out,
            "bytes_out": self.output_meter.size,
            "wall_seconds": watch.wall_seconds,
            "printed": self.printed,
            "stderr": self.log.tail,
            "counters": self.log.counters,
            "status": self.log.status,
            "crash_record": self.log.crash_record,
            "called_system": self.log.called_system,
        }

    def collect(self, name: str, target: str) -> None:
        """Copies out a plain file of the script's, now that nothing in the jail can change it."""
        flags = os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK
        try:
            source = os.open(name, flags, dir_fd=self.watch.scratch)
        except OSError:
            return
        found = os.fstat(source)
        # A file with holes can be far longer than the space that it takes.
        if stat.S_ISREG(found.st_mode) and found.st_size <= 512 * found.st_blocks:
            with open(target, "wb") as copy:
                while chunk := os.read(source, CHUNK):
                    copy.write(chunk)

    def close(self) -> None:
        """Lets go of a script that has run to its end."""
        self.watch.close()
        self.channel.close()
        os.close(self.stdout)
        os.close(self.stderr)

    def _carry_output(self) -> None:
        """Passes the script's stdout on and logs its stderr, counting both against their limits."""
        streams = [self.stdout, self.stderr]
        while streams:
            for stream in select.select(streams, [], [])[0]:
                chunk = os.read(stream, CHUNK)
                if not chunk:
                    streams.remove(stream)
                elif stream == self.stdout:
                    self.printed += chunk[: int(self.limits["keep"]) - len(self.printed)]
                    self.output_meter.count(chunk)
                    self.gauge.measure(chunk)
                    while chunk:
                        chunk = chunk[os.write(1, chunk) :]
                else:
                    self.error_meter.count(chunk)
                    self.log.add(chunk)
        self.log.close()

    def _ending(self, watch: Watch, exit_code: int, cpu_seconds: float, memory: int) -> str:
        """Names the ending of a script that the warden did not stop."""
        if exit_code < 0:  # the jail itself was killed, which no script can do
            return "broken"
        if cpu_seconds > self.limits["cpu_seconds"]:
            return "cpu"
        if watch.too_many_files():
            return "files"
        if watch.too_much_memory():
            return "memory"
        if exit_code == 0:
            return "ok"
        if exit_code in KILLED_EXIT_CODES:  # a host that lacks memory picks the largest script
            return "crash"
        nearly_full = memory > NEARLY_ALL * self.limits["memory"]
        return "memory" if nearly_full or self._ran_out_of_memory() else "crash"

    def _ran_out_of_memory(self) -> bool:
        if self.log.crash_record.startswith(b"exception\t"):
            return self.log.crash_record.startswith(b"exception\tmemory\t")
        # The script caught the error and gave up, or had no memory left to report it with.
        printed = any(line.startswith(_NO_MEMORY) for line in self.log.tail.splitlines())
        return printed or self.log.crash_record.startswith(b"exit\tmemory\t")
