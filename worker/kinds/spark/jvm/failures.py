"""Says how a Spark program in Scala or Java crashed, and at which of its own lines."""

import re
from dataclasses import replace

from core.text.display import printable
from sandbox.jvm.thrown import Frame, frames_of
from sandbox.spark.reply import Reply
from worker.kinds.spark.jvm.building import JvmBuilt
from worker.kinds.spark.jvm.unserializable import explain_unserializable
from worker.languages.java.crash_messages import explain_exception
from worker.languages.java.crash_stacks import Stacks

_COMPILED_NAME = re.compile(r"\b\d{1,9}\.(?:scala|java)\b")
_QUOTED_STACK = re.compile(r"\n\tat |\.?The currently running SparkContext")
_ADVICE = {
    "scala.MatchError": "No `case` fits that value. Add one for it, or filter such records out.",
    "None.get": "Use `getOrElse`, or `flatMap` to drop what is `None`.",
    "cannot be cast to class scala.collection.immutable.Seq": (
        "In Scala 2.13 a `Seq` is immutable, and a row's array is not. Use `row.getSeq`."
    ),
    "Only one SparkContext": "Make one context, or get it with `SparkContext.getOrCreate`.",
    "(No such file or directory)": (
        "Check the path. Of an upload only the source files are kept, so read data from the paths "
        "in the arguments."
    ),
    "Cannot run program": "That command is not installed. Use Hadoop's `FileSystem` for files.",
}


def crash_details(built: JvmBuilt, reply: Reply) -> dict[str, object]:
    """Gives the fields of a `Failure` that the JVM's stacks tell. `message` may be left out."""
    stacks = Stacks(built.files, built.source_of, framework="Spark")
    causes = [replace(each, message=_shown_message(built, each.message)) for each in reply.causes]
    innermost_first = [cause.frames for cause in reversed(causes)]
    details: dict[str, object] = {
        "stderr": stacks.shown_stderr(reply.script_run.stderr, causes),
        **stacks.own_place([*innermost_first, _exit_frames(reply)]),
    }
    if causes:
        message = explain_unserializable(causes, built) or explain_exception(causes, _ADVICE)
        details["message"] = printable(message)
    elif reply.of_kind("exit-in-task"):
        details["message"] = (
            "It called `exit` inside a task, which ends the whole program. To skip a record, "
            "filter it out."
        )
    return details


def _shown_message(built: JvmBuilt, message: str) -> str:
    """Gives files their own names, and drops any stack that Spark quotes."""
    text = _QUOTED_STACK.split(message, maxsplit=1)[0]
    return _COMPILED_NAME.sub(lambda found: built.file_of.get(found[0], found[0]), text)


def _exit_frames(reply: Reply) -> list[Frame]:
    """Gives the place of an `exit`, if it is what failed the run."""
    exits = reply.of_kind("exit")
    return frames_of(exits[0]) if exits and reply.script_run.exit_code else []
