"""Holds a script to its limit on memory, without charging it for its packages' code."""

import os
import resource

# The system's libraries that packages load, and the gaps between a library's parts.
_BESIDE_LIBRARIES = 64 << 20


class Status:
    """One reading of /proc/PID/status, in bytes. A process that has ended lists no sizes."""

    def __init__(self, status: int) -> None:
        text = os.pread(status, 1 << 16, 0)
        self.address_space = _size(text, b"VmSize")
        self.writable = _size(text, b"VmData")
        self.page_tables = _size(text, b"VmPTE")
        self.resident = _size(text, b"VmRSS")
        self.resident_data = _size(text, b"RssAnon")


def _size(text: bytes, field: bytes) -> int:
    after = text.partition(b"\n" + field + b":")[2]
    return int(after.split(None, 1)[0]) * 1024 if after else 0


class Memory:
    """A script's memory on top of the idle interpreter's, so that Python's build decides nothing.

    The limit is on address space. Shared libraries take hundreds of MB of that, so with packages
    that have any, it is on writable memory, and the address space has room for them beside it.
    """

    def __init__(self, pid: int, limits: dict[str, float]) -> None:
        self.status = os.open(f"/proc/{pid}/status", os.O_RDONLY)
        self.at_start = self.latest = Status(self.status)
        self.peak_resident = self.at_start.resident
        self.peak_resident_data = self.at_start.resident_data
        self.limit = int(limits["memory"])
        self.libraries = int(limits["package_libraries"])
        self.buffers = int(limits["package_buffers"])
        self.for_packages = self.libraries + self.buffers
        if self.libraries:
            self.for_packages += _BESIDE_LIBRARIES

    def kernel_limits(self) -> list[tuple[int, int]]:
        """Gives the resource limits by which the kernel refuses a script more."""
        address_space = self.at_start.address_space + self.limit + self.for_packages
        limits = [(resource.RLIMIT_AS, address_space)]
        if self.libraries:
            limits += [(resource.RLIMIT_DATA, self.at_start.writable + self.limit + self.buffers)]
        return limits

    def sample(self) -> None:
        self.latest = Status(self.status)
        self.peak_resident = max(self.peak_resident, self.latest.resident)
        self.peak_resident_data = max(self.peak_resident_data, self.latest.resident_data)

    def is_over(self, copied_bytes: int) -> bool:
        """Whether the script is over its limit once page tables and copied files are counted.

        The kernel's limits leave those out.
        """
        growth = self.latest.address_space - self.at_start.address_space - self.for_packages
        growth += self.latest.page_tables - self.at_start.page_tables
        held = max(growth, 0) + copied_bytes  # a process that has ended has no address space
        # An ordinary script's page tables take a 512th of its memory, and are not held against it.
        return held > self.limit * (1 + 1 / 128) + (1 << 20)

    def has_taken_the_buffers(self) -> bool:
        """Whether the script's data fills room that was meant for its packages' buffers."""
        data = self.latest.resident_data - self.at_start.resident_data
        return self.buffers > 0 and data > self.limit

    def peak(self, most_resident: int) -> int:
        """Gives the most that the script used, given the kernel's figure at its end."""
        resident = max(most_resident, self.peak_resident) - self.at_start.resident
        # The kernel's figure has the libraries' pages in it, and a sample may miss a short peak.
        return max(resident - self.libraries, self.peak_resident_data - self.at_start.resident_data)
