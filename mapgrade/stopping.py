"""Makes sure that a signal to stop does stop a command, whenever it comes."""

import os
import signal
import sys
import threading

_AGAIN_SECONDS = 0.05
_has_had_sigterm = False


def exit_on_sigterm() -> None:
    """Has SIGTERM raise `SystemExit`, so that jails and temporary files are cleared away.

    Python discards an exception that is raised in a finaliser or in a callback of an import, and
    a start runs thousands of those. The signal is then sent again, as is that of Ctrl-C.
    """
    report = sys.unraisablehook

    def stop(number: int, _: object) -> None:
        global _has_had_sigterm
        _has_had_sigterm = True
        sys.exit(128 + number)

    def signal_again(discarded: "sys.UnraisableHookArgs") -> None:
        if discarded.exc_type is KeyboardInterrupt:
            _send_soon(signal.SIGINT)
        elif discarded.exc_type is SystemExit and _has_had_sigterm:
            _send_soon(signal.SIGTERM)
        else:
            report(discarded)

    sys.unraisablehook = signal_again
    signal.signal(signal.SIGTERM, stop)


def has_had_sigterm() -> bool:
    """Whether SIGTERM has come. A library may have caught the exception that it raised."""
    return _has_had_sigterm


def _send_soon(number: signal.Signals) -> None:
    """Signals this process once it has left the hook, where the exception would be lost again."""
    timer = threading.Timer(_AGAIN_SECONDS, os.kill, (os.getpid(), number))
    timer.daemon = True
    timer.start()
