"""Words the exception that ended a PySpark program, in its driver or in a task."""

import re
from collections.abc import Sequence

from core.text.display import counted
from sandbox.spark.reply import PythonError
from worker.kinds.spark.columns import no_such_column
from worker.kinds.spark.wording import WHERE_INPUTS_ARE, as_code, clipped
from worker.languages.python.crash_messages import sentences

# PySpark's code for the error, and what Py4J adds: the name of an object, and Java's stack.
_NOT_FOR_STUDENTS = re.compile(
    r"^\[[A-Z0-9_.]+\] |^An error .*?Py4JException: |\n\tat .*", re.DOTALL
)
_NO_NETWORK = "Programs have no network. Read the inputs from the paths in the arguments."
_ADVICE_BY_WORDS = {
    "Network is unreachable": _NO_NETWORK,
    "name resolution": _NO_NETWORK,
    "Name or service not known": _NO_NETWORK,
    "Read-only file system": "The inputs cannot be changed. Write under the output path.",
    "IsADirectoryError": "`open` takes one file. Spark reads and writes folders of part files.",
    "Py4JError: Method ": (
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
_NOT_A_PAIR = re.compile(r"values to unpack|cannot unpack non-iterable")


def explain_python_error(error: PythonError, source: str, args: Sequence[str]) -> str:
    """Names the exception, with advice where its cause is plain. `source` is the line at fault."""
    column = error.parameters.get("column")
    # A name that is called is a method, which no column could be.
    if column is not None and not re.search(rf"\.{re.escape(column)}\s*\(", source):
        return no_such_column(column, error.parameters.get("columns", "").splitlines())
    if error.type == "SystemExit":
        return (
            f"It called {as_code(f'sys.exit({error.message})')} in a task, which fails the job. "
            "To skip a record, use `filter`."
        )
    if error.condition in _ONLY_ON_THE_DRIVER:
        return _ONLY_ON_THE_DRIVER[error.condition]
    if column is not None:
        return (
            f"It stopped with AttributeError: a DataFrame or a Row has no method {as_code(column)}."
        )
    message = clipped(_NOT_FOR_STUDENTS.sub("", error.message))
    summary = f"{clipped(error.type)}: {message}" if message else clipped(error.type)
    return sentences(f"It stopped with {summary}", _advice(error, summary, source, args))


def _advice(error: PythonError, summary: str, source: str, args: Sequence[str]) -> str:
    if error.type == "FileNotFoundError":
        if re.search(r"""['"][wax][bt+]?['"]""", source):
            return "Make the file's folder first, with `os.makedirs`."
        return WHERE_INPUTS_ARE
    if error.type == "IndexError" and "argv" in source:
        return given_arguments(args)
    if _NOT_A_PAIR.search(error.message) and error.frames and not error.frames[-1].is_own:
        return "An operation by key takes pairs. Make each record a `(key, value)` before it."
    if "unhashable type" in error.message and error.frames and not error.frames[-1].is_own:
        return (
            "A key, like a record for `distinct`, cannot be or hold a list, a set or a dict. "
            "Make it a tuple."
        )
    return next((said for words, said in _ADVICE_BY_WORDS.items() if words in summary), "")


def given_arguments(args: Sequence[str]) -> str:
    """Says what a program that misreads its arguments was given."""
    if not args:
        return "The program is given no arguments."
    return f"The program is given {counted(len(args), 'argument')}: {as_code(' '.join(args))}."
