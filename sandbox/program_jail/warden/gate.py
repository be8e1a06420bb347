"""Makes each new thread or process of a jail wait for the warden's leave.

So a flood cannot outrun the warden. `RLIMIT_NPROC` would not do, as it does not bind root.
"""

import ctypes
import fcntl
import os
import select
import struct
from contextlib import suppress

_SECCOMP_SET_MODE_FILTER = 1
_SECCOMP_FILTER_FLAG_NEW_LISTENER = 8
_SECCOMP_IOCTL_NOTIF_RECV = 0xC0502100
_SECCOMP_IOCTL_NOTIF_SEND = 0xC0182101
_SECCOMP_USER_NOTIF_FLAG_CONTINUE = 1
_NOTIFICATION_BYTES = 80
_INSTRUCTION_BYTES = 8


def install_gate(system_call: int, program: bytes) -> int:
    """Puts this process and all that it starts behind the gate. Returns the gate's descriptor."""
    instructions = ctypes.create_string_buffer(program)
    header = struct.pack("HP", len(program) // _INSTRUCTION_BYTES, ctypes.addressof(instructions))
    libc = ctypes.CDLL(None, use_errno=True)
    flags = _SECCOMP_FILTER_FLAG_NEW_LISTENER
    gate: int = libc.syscall(system_call, _SECCOMP_SET_MODE_FILTER, flags, header)
    if gate < 0:
        raise OSError(
            f"Linux gives no seccomp listener ({os.strerror(ctypes.get_errno())}). "
            "That needs Linux 5.5 or later, and no container around it that has one already."
        )
    return gate


def has_request(gate: int, seconds: float) -> bool:
    """Whether a request waits. To `select`, a gate with nothing behind it looks the same."""
    poll = select.poll()
    poll.register(gate, select.POLLIN)
    return any(events & select.POLLIN for _, events in poll.poll(1000 * seconds))


def next_request(gate: int) -> tuple[int, int] | None:
    """Returns a waiting request's id and its sender's pid, or None if it has been withdrawn."""
    notification = bytearray(_NOTIFICATION_BYTES)
    try:
        fcntl.ioctl(gate, _SECCOMP_IOCTL_NOTIF_RECV, notification)
    except FileNotFoundError:
        return None
    request, pid = struct.unpack_from("QI", notification)
    return request, pid


def grant(gate: int, request: int) -> None:
    """Lets the request's system call go ahead."""
    answer = struct.pack("QqiI", request, 0, 0, _SECCOMP_USER_NOTIF_FLAG_CONTINUE)
    with suppress(FileNotFoundError):  # a signal has interrupted it
        fcntl.ioctl(gate, _SECCOMP_IOCTL_NOTIF_SEND, answer)
