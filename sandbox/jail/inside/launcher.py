"""The first code inside a jail: fills the working folder, waits for its limits, runs the script."""

import builtins
import faulthandler
import gc
import io
import posix
import sys

from sandbox.jail.inside.crash_report import report_crash
from sandbox.jail.inside.habits import allow_habits
from sandbox.jail.inside.large_databases import allow_changes_to_databases
from sandbox.jail.inside.large_files import allow_changes_to
from sandbox.jail.inside.layout import SHARED, SHIPPED_FOLDER
from sandbox.jail.inside.packages import allow_packages
from sandbox.jail.inside.quick_exit import exit_if_nothing_is_left
from sandbox.jail.inside.server import wait_for_a_script


def launch() -> None:
    """Runs the script as `__main__`, given the arguments from `sandbox.jail.command`."""
    if sys.argv[1] == SHARED:
        allow_habits()
        channel, variables = wait_for_a_script(int(sys.argv[2]), int(sys.argv[3]), sys.argv[4:])
    else:
        channel, variables = _set_up_own_jail()
    path = sys.argv[0]
    faulthandler.enable(all_threads=False)  # so that a segmentation fault has a line
    gc.freeze()  # the interpreter's own objects are no garbage, and searching them slows its exit

    with io.FileIO(path) as file:
        source = file.readall()
    script = type(sys)("__main__")
    vars(script).update(__file__=path, __builtins__=builtins)
    launcher = sys.modules["__main__"]  # noqa: F841 - held, or that module would be cleared
    sys.modules["__main__"] = script
    sys.path[0] = path.rpartition("/")[0]
    room_for_a_traceback = bytes(2 << 20)
    _wait_for_limits(channel)
    _add_variables(variables)
    made_before: list[object] = []
    try:
        exec(compile(source, path, "exec", dont_inherit=True), vars(script))
    except SystemExit as error:
        del room_for_a_traceback
        if error.code not in (None, 0):
            _report(error)
            raise
    except BaseException as error:
        del room_for_a_traceback
        frames = error.__traceback__.tb_next if error.__traceback__ else None
        _report(error.with_traceback(frames))
        sys.excepthook(type(error), error, frames)
        sys.exit(1)
    exit_if_nothing_is_left(made_before)


def _set_up_own_jail() -> "tuple[int, list[str]]":
    """Gives the channel to the warden and the script's variables, and sets `sys.argv`."""
    channel, copied, linked, packages, variable_count = sys.argv[1:6]
    variables = sys.argv[6 : 6 + int(variable_count)]
    del sys.argv[: 6 + len(variables)]
    for name in copied.split("\n"):
        _copy_to_working_folder(name)
    if linked:
        allow_changes_to(linked.split("\n"))
        allow_changes_to_databases()
    allow_habits()
    if packages:
        allow_packages(packages.split("\n"))
    return int(channel), variables


def _copy_to_working_folder(name: str) -> None:
    with io.FileIO(f"{SHIPPED_FOLDER}/{name}") as source, io.FileIO(name, "w") as target:
        target.write(source.readall())


def _add_variables(variables: list[str]) -> None:
    """Sets the program's own variables, too late for them to change the jail or Python's start."""
    for variable in variables:
        name, _, value = variable.encode().partition(b"=")
        if name not in posix.environ:
            posix.environ[name] = value  # `os.environ` reads this very table
            posix.putenv(name, value)


def _wait_for_limits(channel: int) -> None:
    """Tells the warden that the script is about to start, and waits until it has set the limits."""
    posix.write(channel, b".")
    if not posix.read(channel, 1):
        posix._exit(1)
    posix.close(channel)


def _report(error: BaseException) -> None:
    try:
        report_crash(error)
    except Exception:  # stderr is closed, or memory is gone. The exit code still tells.
        return
