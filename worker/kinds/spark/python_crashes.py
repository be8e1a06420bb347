"""Words the exception that ended a PySpark program, in its driver or in a task."""

import re
from collections.abc import Sequence

from core.text.display import counted
from sandbox.spark.reply import PythonError
from worker.kinds.spark.columns import no_such_column
from worker.kinds.spark.wording import WHERE_INPUTS_ARE, as_code, clipped
from worker.languages.python.crash_messages import sentences

_CONDITION = re.compile(r"^\[[A-Z0-9_.]+\] ")
_NO_NETWORK = "Programs have no network. Read the inputs from the paths in the arguments."
_ADVICE_BY_WORDS = {
    "Network is unreachable": _NO_NETWORK,
    "name resolution": _NO_NETWORK,
    "Name or service not known": _NO_NETWORK,
    "Read-only file system": "The inputs cannot be changed. Write under the output path.",
    "IsADirectoryError": "`open` takes one file. Spark reads and writes folders of part files.",
    "Py4JError: An error occurred while calling": (
        "Spark has no such method for arguments of these types. Check each argument of the call."
    ),
}
_ONLY_ON_THE_DRIVER = {
    "CONTEXT_ONLY_VALID_ON_DRIVER": (
        "A function that runs in tasks uses the context, the session or a DataFrame, which exist "
        "only in the driver."
    ),
    "RDD_TRANSFORM_ONLY_VALID_ON_DRIVER": (
        "A function that runs in tasks uses an RDD, which exists only in the driver."
    ),
}
_BUILT_INS = frozenset({"abs", "filter", "hash", "max", "min", "pow", "round", "slice", "sum"})
_NOT_A_PAIR = re.compile(r"values to unpack|cannot unpack non-iterable")
_NAMES_A_COLUMN = re.compile(r"AttributeError|KeyError|ValueError")


def explain_python_error(error: PythonError, source: str, args: Sequence[str]) -> str:
    """Names the exception, with advice where its cause is plain. `source` is the line at fault."""
    if wrong := _missing_column(error):
        return no_such_column(wrong, error.parameters["columns"].split("\n"))
    if error.type == "SystemExit":
        return (
            "It called `sys.exit` in a task, which fails the job. To skip a record, use `filter`."
        )
    if error.condition in _ONLY_ON_THE_DRIVER:
        return _ONLY_ON_THE_DRIVER[error.condition]
    message = clipped(_CONDITION.sub("", error.message))
    summary = f"{clipped(error.type)}: {message}" if message else clipped(error.type)
    return sentences(f"It stopped with {summary}", _advice(error, summary, source, args))


def _missing_column(error: PythonError) -> str | None:
    """Gives the name in `frame.name` or `row["name"]`, if there is no such column."""
    if "columns" in error.parameters and _NAMES_A_COLUMN.search(error.type):
        return error.parameters.get("column")
    return None


def _advice(error: PythonError, summary: str, source: str, args: Sequence[str]) -> str:
    if error.type == "FileNotFoundError":
        if re.search(r"""['"][wax][bt+]?['"]""", source):
            return "Make the file's folder first, with `os.makedirs`."
        return WHERE_INPUTS_ARE
    if error.type == "IndexError" and "argv" in source:
        return given_arguments(args)
    if name := _hidden_built_in(error):
        return (
            f"Here `{name}` is Spark's function for columns, since an import from "
            f"`pyspark.sql.functions` has hidden Python's own. Write `builtins.{name}`, or import "
            "that module under a name, such as `F`."
        )
    if _NOT_A_PAIR.search(error.message) and error.frames and not error.frames[-1].is_own:
        return "An operation by key takes pairs. Make each record a `(key, value)` before it."
    return next((said for words, said in _ADVICE_BY_WORDS.items() if words in summary), "")


def given_arguments(args: Sequence[str]) -> str:
    """Says what a program that misreads its arguments was given."""
    if not args:
        return "The program is given no arguments."
    return f"The program is given {counted(len(args), 'argument')}: {as_code(' '.join(args))}."


def _hidden_built_in(error: PythonError) -> str | None:
    """Finds a function for columns that the program called on plain values."""
    if not error.type.endswith(("TypeError", "AssertionError", "RuntimeError")):
        return None
    own = [at for at, frame in enumerate(error.frames) if frame.is_own]
    below = error.frames[own[-1] + 1 :] if own else []
    called = [each.function for each in below if "/pyspark/sql/functions/" in each.file]
    return called[0] if called and called[0] in _BUILT_INS else None
