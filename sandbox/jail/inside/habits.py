"""Lets harmless habits work that need something which a jail lacks."""

import builtins
import io
import posix

from sandbox.jail.inside.layout import HOME_FOLDER, REFUSAL_PREFIX, USER
from sandbox.jail.inside.patching import after_import, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# On Linux all of these lead through /proc.
_STREAMS = {
    path: number
    for number, name in enumerate(("stdin", "stdout", "stderr"))
    for path in (f"/dev/{name}", f"/dev/fd/{number}", f"/proc/self/fd/{number}")
}


def allow_habits() -> None:
    """Patches the standard library, for `/dev/stdin`, `exit`, the user's name and the like."""
    wrap(io, "open", _open)
    wrap(posix, "open", _open_descriptor)
    wrap(posix, "system", _system)
    vars(posix).update(getlogin=lambda: USER)
    vars(builtins).update(open=io.open, exit=_exit, quit=_exit)
    # A jail has no /etc/passwd, /etc/group or /etc/hosts.
    after_import("pwd", _know_the_user)
    after_import("grp", _know_the_group)
    after_import("_socket", lambda module: wrap(module, "gethostbyname", _address_of))
    after_import("asyncio.selector_events", _wake_event_loops_by_pipe)


def path_text(path: "Any") -> str:
    """Returns a path as text, or the empty string for what is no path, such as a descriptor."""
    try:
        text = posix.fspath(path)
    except TypeError:
        return ""
    return text if isinstance(text, str) else text.decode(errors="surrogateescape")


def _exit(code: object = None) -> None:
    """Stands in for `exit` and `quit`, which come from `site`, and `site` is skipped."""
    raise SystemExit(code)


def _open(original: "Any", /, file: object, *args: object, **options: object) -> object:
    stream = _STREAMS.get(path_text(file))
    return original(file if stream is None else posix.dup(stream), *args, **options)


def _open_descriptor(original: "Any", /, path: object, *args: object, **options: object) -> object:
    stream = _STREAMS.get(path_text(path))
    return original(path, *args, **options) if stream is None else posix.dup(stream)


def _system(original: "Any", /, command: object) -> object:
    """Tells the warden of a call of `os.system`, which raises nothing when it is refused."""
    posix.write(2, REFUSAL_PREFIX + b"os.system\n")
    return original(command)


def _know_the_user(pwd: "Any") -> None:
    fields = (USER, "x", posix.getuid(), posix.getgid(), "", HOME_FOLDER, "")
    for function in ("getpwuid", "getpwnam"):
        _add_account(pwd, function, pwd.struct_passwd, fields)


def _know_the_group(grp: "Any") -> None:
    for function in ("getgrgid", "getgrnam"):
        _add_account(grp, function, grp.struct_group, (USER, "x", posix.getgid(), []))


def _add_account(module: object, function: str, entry: type, fields: "tuple[object, ...]") -> None:
    """Makes a look-up of `pwd` or `grp` find one more entry, by its name or its number."""
    name, _, number, *_ = fields

    def look_up(original: "Any", /, key: object) -> object:
        return entry(fields) if key in (name, number) else original(key)

    wrap(module, function, look_up)


def _address_of(original: "Any", /, host: object) -> object:
    return original("127.0.0.1" if host == "localhost" else host)


def _wake_event_loops_by_pipe(selector_events: "Any") -> None:
    """Gives an event loop a pipe in place of the pair of sockets by which it wakes itself."""

    class PipeEnd(io.FileIO):
        def send(self, data: bytes) -> int:
            return posix.write(self.fileno(), data)

        def recv(self, size: int) -> bytes:
            return posix.read(self.fileno(), size)

    def make_self_pipe(loop: "Any") -> None:
        reading, writing = posix.pipe2(posix.O_NONBLOCK | posix.O_CLOEXEC)
        loop._ssock, loop._csock = PipeEnd(reading, "r"), PipeEnd(writing, "w")
        loop._internal_fds += 1
        loop._add_reader(reading, loop._read_from_self)

    selector_events.BaseSelectorEventLoop._make_self_pipe = make_self_pipe
