"""The words for what a wrong output shows by itself, whatever kind of job printed it."""

from core.results.report import Finding
from core.text.display import decoded, printable

OUTPUT_EVIDENCE = {
    "number-format": (
        "The numbers are right but for how they are rounded or written: expected {expected}, got "
        "{actual}."
    ),
    "separator": (
        "The fields are right, but what stands between them is not: expected {expected}, got "
        "{actual}."
    ),
    "row-order": "Every row is right, but they are in the wrong order.{why}",
    "extra-output": "Every expected row is there, among other lines such as {example}.",
}
OUTPUT_ADVICE = {
    "number-format": "Read again what the statement says about rounding.",
    "separator": "Remember that `print(a, b)` puts a space between its arguments.",
    "row-order": "Read again what the statement says about the order.",
    "extra-output": "All that a script prints is its answer: send anything else to `sys.stderr`.",
}
_JAVA_ADVICE = OUTPUT_ADVICE | {
    "separator": "Look at how each row is put together. Hadoop adds only a tab between key and "
    "value, unless one is a `NullWritable`.",
    "extra-output": "Write nothing but the answer there: send anything else to `System.err`.",
}
_SPARK_ADVICE = OUTPUT_ADVICE | {
    "separator": "Look at how each row is put together, or at the writer's `sep`.",
    "row-order": "Read again what the statement says about the order. Remember too that a shuffle "
    "after a sort does not keep its order.",
    "extra-output": "Write nothing but the answer there: send anything else to standard error.",
}
SPARK = "spark"
"""Stands in for a lexer, for advice that suits a Spark program in any language."""
_ADVICE_BY_LEXER = {
    "python": OUTPUT_ADVICE,
    "java": _JAVA_ADVICE,
    "scala": _SPARK_ADVICE,
    SPARK: _SPARK_ADVICE,
}
SCHEDULE_RULES = {
    "value-order": "Hadoop promises no order among a key's values, and changes it from run to run.",
    "split-dependent": (
        "A cluster may cut the input anywhere, and the answer must not depend on where."
    ),
}
"""Why an answer must be the same under other schedules."""
_QUOTED_BYTES = 80


def output_hint(code: str, lexer: str, **evidence: object) -> Finding:
    """Words a hint that names no script, for a student of the language that has this lexer."""
    message = f"{OUTPUT_EVIDENCE[code]} {_ADVICE_BY_LEXER[lexer][code]}".format(**evidence)
    return Finding(code=code, severity="hint", message=message)


def quoted(row: bytes) -> str:
    """Shows the start of a row within a message, with its tabs visible."""
    text = printable(decoded(row[:_QUOTED_BYTES])).replace("\t", "→").replace("`", "'")
    if len(row) > _QUOTED_BYTES:
        text += "…"
    return f"`{text}`"
