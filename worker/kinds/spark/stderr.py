"""What a student is shown of a program's stderr and stacks: their own part, and none of Py4J's."""

import re
from collections.abc import Iterator
from itertools import groupby

from core.text.display import counted, printable
from sandbox.jail.crash import STDERR_KEPT
from sandbox.spark.reply import PythonError, Reply
from worker.kinds.spark.built import SparkBuilt
from worker.kinds.spark.jvm.building import JvmBuilt
from worker.kinds.spark.jvm.failures import crash_details
from worker.kinds.spark.places import Places
from worker.languages.java.crash_stacks import Stacks

_MOST_CALLS = 8
_QUERY = re.compile(r"^== SQL.*==\n(?:.*\n){1,8}?.*\^\^+$", re.MULTILINE)
# One call of a traceback that the program has printed itself, in a file that is not its own.
_OTHERS_CALL = re.compile(rb'^  File "/(?!home/)[^"\n]*", line .*\n(?:    .*\n)*', re.MULTILINE)
# What PySpark itself logs or prints of an exception that it then raises, or of a cancelled task.
_PYSPARKS_OWN = re.compile(
    rb'^\{"ts": .*\n?|^.*\\n\\tat .*\n?'
    rb"|^(?:Traceback .*\n){1,8}"  # the lines of tasks that end together are mixed
    rb"(?:(?:pyspark\.errors\.|BrokenPipeError|ConnectionResetError).*\n?)+",
    re.MULTILINE,
)
_HOME = re.compile(rb'(?<=File ")/home/\w+/')


def shown_stderr(built: SparkBuilt, reply: Reply) -> str:
    """Gives the end of stderr, and after it whatever places the crash better than one line does."""
    if isinstance(built, JvmBuilt):
        return str(crash_details(built, reply)["stderr"])
    printed = reply.script_run.stderr
    for unwanted in (_OTHERS_CALL, _PYSPARKS_OWN, _HOME):
        printed = unwanted.sub(b"", printed)
    lines = [Stacks(built.files, {}, "Spark").shown_stderr(printed)]
    lines += _own_stack(reply.task_error or reply.error, Places(built))
    queries = (_QUERY.search(cause.message) for cause in reply.causes)
    lines += [found[0] for found in queries if found][:1]
    return printable("\n".join(filter(None, lines)))[-2 * STDERR_KEPT :]


def _own_stack(error: PythonError | None, places: Places) -> Iterator[str]:
    """Writes the student's own calls that led to an exception, if there are several."""
    calls = [(call, len(list(same))) for call, same in groupby(places.own_calls(error))]
    if len(calls) < 2:
        return
    yield "Your own calls, the last of which failed:"
    if len(calls) > _MOST_CALLS:
        yield f"  … {counted(len(calls) - _MOST_CALLS, 'earlier call')}"
    for call, times in calls[-_MOST_CALLS:]:
        yield f"  {call.place}, in {call.call}{', again and again' if times > 2 else ''}"
        yield f"    {call.source}"
