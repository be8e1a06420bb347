"""The words for a crash: what ended the script, and the jail's rule that it met."""

import signal

from core.jobs import limits as fixed
from sandbox.jail.crash import DEEP_CALLS, Rule
from sandbox.jail.program import ScriptRun

_SIGNAL_EXIT = 128
_SUMMARY_LENGTH = 300
_ONE_AT_A_TIME = "Hadoop already runs many tasks at once, so do the work in the script itself."
_RULES = {
    Rule.THREADS: f"Scripts may not start threads here, nor child processes. {_ONE_AT_A_TIME}",
    Rule.PROCESSES: f"Scripts may not start child processes here, nor threads. {_ONE_AT_A_TIME}",
    Rule.NETWORK: (
        "Scripts have no network here, and may not open sockets. "
        "Read only standard input and the problem's side files."
    ),
    Rule.SHARED_MEMORY: "Scripts may not use shared memory here. Use a `bytearray`.",
    Rule.SCRATCH: (
        f"Its scratch space is full. A script's files may take {fixed.SCRATCH_MB} MB here, and "
        f"{fixed.WRITTEN_MB} MB more in a stage that writes a file for later ones. "
        "Print the results instead."
    ),
    Rule.OPEN_FILES: (
        f"Scripts may have at most {fixed.OPEN_FILES} open files here. "
        "Close each one when it is done with, as `with open(...)` does."
    ),
    Rule.READ_ONLY: (
        "Scripts may write only in their working folder and in `/tmp`. "
        "Give the file's name alone, or print the results."
    ),
    Rule.LIMITS: "Scripts may not raise their limits here. Take out the call of `setrlimit`.",
    Rule.LOCALE: (
        "Scripts have only the locales `C` and `C.UTF-8` here, so that every machine gives the "
        "same answer. To group digits, write `f'{number:,}'`."
    ),
    Rule.SYSTEM_CALL: (
        "It asked the operating system for something that scripts may not use here. "
        "Keep to standard input, standard output and plain files."
    ),
}
SYSTEM_REFUSED = "It called `os.system`, which ran nothing: scripts may not start child processes."


def explain_crash(script_run: ScriptRun) -> str:
    """Says what ended a script, and which of the jail's rules it met if it met one."""
    rule = script_run.crash.rule if script_run.crash else None
    if rule and rule in _RULES:
        return sentences(_what_ended(script_run), _RULES[rule])
    return sentences(_what_ended(script_run), SYSTEM_REFUSED if script_run.called_system else "")


def sentences(first: str, *others: str) -> str:
    """Joins sentences. The first may end in an exception's text, which has no full stop."""
    rest = " ".join(filter(None, others))
    if not rest:
        return first
    return f"{first} {rest}" if first.endswith((".", "?", "!")) else f"{first}. {rest}"


def _what_ended(script_run: ScriptRun) -> str:
    crash = script_run.crash
    number = script_run.exit_code - _SIGNAL_EXIT
    if crash and crash.summary:
        summary = crash.summary[:_SUMMARY_LENGTH]
        if crash.is_exit:
            return f"It stopped itself with `sys.exit`, saying: {summary}"
        return f"It stopped with {summary}"
    if number in range(1, 32) and not (crash and crash.is_exit):
        ended = f"It was ended by {signal.Signals(number).name} ({signal.strsignal(number)})"
        if crash and crash.is_deep:
            return f"{ended} while it was over {DEEP_CALLS} calls deep in recursion."
        return f"{ended}."
    return (
        f"It ended with exit code {script_run.exit_code}. Hadoop takes any code but 0 as a failure."
    )
