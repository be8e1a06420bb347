"""Explains "Task not serializable", and what else Spark could not send between JVMs."""

import re
from collections.abc import Sequence

from core.text.display import one_row
from sandbox.jvm.thrown import Cause
from worker.kinds.spark.jvm.building import JvmBuilt

_CLASS = re.compile(r"(?:NotSerializableException|not serializable result): ([\w.$]{1,300})")
_HOLDER = re.compile(r"- field \(class:? \"?([\w.$]{1,300})\"?, name: \"?([\w$]{1,100})")
_LONGEST_NAME = 100
_CONTEXT = re.compile(r"org\.apache\.spark\.(api\.java\.Java)?SparkContext")
_OPEN_FILES = re.compile(r"java\.io\.\w+(Writer|OutputStream)|java\.io\.PrintStream")


def explain_unserializable(causes: Sequence[Cause], built: JvmBuilt) -> str | None:
    """Names the object that Spark could not send to a task or from one, and the way round it."""
    text = "\n".join(f"{cause.type}: {cause.message}" for cause in causes)
    found = _CLASS.search(text)
    if not found:
        return None
    class_name = found[1]
    name = _plain_name(class_name)
    is_of_a_function = "Task not serializable" in text
    if is_of_a_function:
        fact = (
            f"Task not serializable: a function that Spark sends to its tasks uses `{name}`"
            f"{_by_way_of(text, built)}, which cannot be sent."
        )
    else:
        fact = f"Spark had to send records that hold `{name}`, which is not serializable."
    return f"{fact} {_way_round(class_name, built, is_of_a_function)}"


def _by_way_of(message: str, built: JvmBuilt) -> str:
    """Names the program's own field that holds the object, if Spark has listed one."""
    for class_name, field in _HOLDER.findall(message):
        if class_name in built.source_of and "$" not in field:
            return f" (in the field `{field}` of `{_plain_name(class_name)}`)"
    return ""


def _way_round(class_name: str, built: JvmBuilt, is_of_a_function: bool) -> str:
    if _CONTEXT.fullmatch(class_name):
        return (
            "The context is only for the driver. Do not use it inside the function, and copy any "
            "field that the function needs to a local variable first."
        )
    if _OPEN_FILES.fullmatch(class_name):
        return "Only the driver can use an open file. `collect` the rows first, then write them."
    if class_name in built.source_of:
        is_scala = built.source_of[class_name].endswith(".scala")
        declare = f"Declare it with `{'extends' if is_scala else 'implements'} Serializable`"
        if is_of_a_function:
            return f"{declare}, or copy what the function needs of it to a local variable first."
        return f"{declare}."
    if is_of_a_function:
        return "Make that object inside the function, or once for each partition."
    return "Turn it into plain values, such as strings, numbers or tuples, inside the task."


def _plain_name(class_name: str) -> str:
    return one_row(class_name.rpartition(".")[2].rstrip("$").replace("$", ".")[:_LONGEST_NAME])
