"""Words the errors that Spark itself raises, which are the same in every language."""

import re
from collections.abc import Sequence

from core.text.display import listed
from sandbox.spark.reply import JvmCause
from worker.kinds.spark.columns import no_such_column, split_names
from worker.kinds.spark.wording import as_code, clipped, path_missing, path_taken

_ONLY_WRAP_ANOTHER = (
    *("FAILED_EXECUTE_UDF", "TASK_WRITE_FAILED", "PYTHON_EXCEPTION", "STREAM_FAILED"),
    *("FOREACH_", "INTERNAL_ERROR", "EXPRESSION_ENCODING_FAILED", "EXPRESSION_DECODING_FAILED"),
)
# For each condition, the parameters that hold the wrong name and the names that there are.
_UNRESOLVED = {
    "UNRESOLVED_COLUMN": ("objectName", "proposal"),
    "UNRESOLVED_COLUMN_AMONG_FIELD_NAMES": ("colName", "fieldNames"),
    "UNRESOLVED_USING_COLUMN_FOR_JOIN": ("colName", "suggestion"),
    "FIELD_NOT_FOUND": ("fieldName", "fields"),
}
_MOST_PROPOSED = 5
"""Spark proposes only so many columns, the nearest first."""
_PLAIN_WORDS = {
    "TABLE_OR_VIEW_NOT_FOUND": (
        "There is no table or view {relationName}. Give a DataFrame that name with "
        "`createOrReplaceTempView` before the query runs."
    ),
    "UNRESOLVED_ROUTINE": (
        "Spark SQL has no function {routineName}. Check its spelling, or register your own with "
        "`spark.udf.register`."
    ),
    "MISSING_AGGREGATION": (
        "The query selects {expression}, which is neither in its `GROUP BY` nor inside an "
        "aggregate such as `max`."
    ),
    "CAST_INVALID_INPUT": (
        "The value {expression} cannot be cast to {targetType}. Leave such rows out first, or use "
        "`try_cast`, which gives null for them."
    ),
    "DIVIDE_BY_ZERO": "It divided by zero. Leave such rows out first, or use `try_divide`.",
    "UNABLE_TO_INFER_SCHEMA": (
        "Spark found nothing from which to tell the columns of this {format} input. Check that "
        "the path leads to files that are not empty, or give a schema."
    ),
    "DATA_SOURCE_NOT_FOUND": (
        "Spark has no format {provider} here. It has `csv`, `json`, `text` and `parquet`."
    ),
}
_MISSING_PATH = re.compile(
    r"Input path does not exist: (.+)|Input Pattern (.+) matches 0 files|File (.+) does not exist"
)
_TAKEN_PATH = re.compile(r"Output directory (.+) already exists")
_POSITION = re.compile(r"\(line (\d{1,6}), pos(?:ition)? \d+\)")
_CONDITION = re.compile(r"^\s*\[[A-Z0-9_.]+\] ")
_AFTER_THE_WORDS = re.compile(r" ?SQLSTATE: |;\n|\n\n|\n== |\nDriver stacktrace|\n\tat ")
_TEXT_HAS_ONE_COLUMN = "Text data source supports only a single column"


def explain_spark_error(causes: Sequence[JvmCause]) -> str | None:
    """Says what Spark refused. Gives None for an exception that is not Spark's own."""
    for cause in reversed(causes):
        if message := _about_a_path(cause) or _about_a_query(cause):
            return message
    named = [each for each in causes if each.condition]
    own = [each for each in named if not each.condition.startswith(_ONLY_WRAP_ANOTHER)]
    if not own:
        return None
    # Without a condition of its own, the innermost exception says what was wrong with a file.
    is_a_bad_file = own[-1].condition.startswith("FAILED_READ_FILE") and own[-1] is not causes[-1]
    words = [own[-1], causes[-1]] if is_a_bad_file else [own[-1]]
    return f"Spark stopped it: {' '.join(map(_first_words, words))}"


def bad_record(causes: Sequence[JvmCause]) -> str | None:
    """Finds the record that Spark could not parse, as the innermost exception has it."""
    records = [each.parameters["badRecord"] for each in causes if "badRecord" in each.parameters]
    return records[-1] if records else None


def _about_a_path(cause: JvmCause) -> str | None:
    if cause.condition == "PATH_NOT_FOUND":
        return path_missing(cause.parameters.get("path", ""))
    if cause.condition == "PATH_ALREADY_EXISTS":
        return path_taken(cause.parameters.get("outputPath", ""))
    if found := _MISSING_PATH.match(cause.message):
        return path_missing("".join(found.groups("")))
    if found := _TAKEN_PATH.match(cause.message):
        return path_taken(found[1])
    return None


def _about_a_query(cause: JvmCause) -> str | None:
    condition = cause.condition.partition(".")[0]
    parameters = cause.parameters
    if condition in _UNRESOLVED:
        wrong, known = (parameters.get(name, "") for name in _UNRESOLVED[condition])
        columns = split_names(known)
        are_all = condition != "UNRESOLVED_COLUMN" or len(columns) < _MOST_PROPOSED
        side = f" on the {clipped(parameters['side'])} of the join" if "side" in parameters else ""
        return no_such_column(wrong.replace("`", ""), columns, are_all, side)
    if condition == "AMBIGUOUS_REFERENCE":
        return _ambiguous(parameters)
    if condition == "PARSE_SYNTAX_ERROR":
        return _syntax_error(cause)
    if cause.message.removeprefix(f"[{condition}] ").startswith(_TEXT_HAS_ONE_COLUMN):
        return (
            "`write.text` takes a single column. Join the columns with `concat_ws` first, or use "
            "`write.csv`."
        )
    if condition not in _PLAIN_WORDS:
        return None
    return re.sub(
        r"\{(\w+)\}",
        lambda name: as_code(parameters.get(name[1], "").replace("`", "").strip('"')),
        _PLAIN_WORDS[condition],
    )


def _ambiguous(parameters: dict[str, str]) -> str:
    name = as_code(parameters.get("name", "").replace("`", ""))
    meanings = list(dict.fromkeys(split_names(parameters.get("referenceNames", "").strip("[]"))))
    if len(meanings) > 1:
        return (
            f"The column {name} may be {listed(list(map(as_code, meanings[:4])), 'or')}. Say which."
        )
    return (
        f"There are two columns {name}, as after a join. Join on the column's name, so that only "
        "one is left, or rename one of them before the join."
    )


def _syntax_error(cause: JvmCause) -> str:
    near = cause.parameters.get("error", "")
    where = (
        "its end" if near == "end of input" else as_code(near.removeprefix("'").removesuffix("'"))
    )
    if position := _POSITION.search(cause.message):
        where += f", on line {position[1]} of the query"
    hint = clipped(cause.parameters.get("hint", ""))
    return f"The SQL has a syntax error at or near {where}{hint}."


def _first_words(cause: JvmCause) -> str:
    """Gives an exception's message without Spark's codes, and without the query's plan."""
    words = _AFTER_THE_WORDS.split(_CONDITION.sub("", cause.message), maxsplit=1)[0]
    return clipped(words.replace("file:///", "/").replace("file:/", "/"))
