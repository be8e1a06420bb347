"""Fits Java that was written for an older Spark to ours. Every line keeps its number."""

import re
from collections.abc import Collection

from core.uploads.java.decoding import java_text
from core.uploads.java.source_search import code_only
from worker.kinds.compiled.compilable import compilable, replaced

_SQL = "org.apache.spark.sql"
_QUALIFIED = r"(?:org\.apache\.spark\.sql\.)?"
_IN_PLACE_OF = {
    # Spark 4 has made the class abstract.
    "SQLContext": (
        re.compile(rf"\bnew[ \t]+{_QUALIFIED}SQLContext(?=\s*\()"),
        f"new {_SQL}.classic.SQLContext",
    ),
    # The name has been Scala's alone since Spark 2. Its import then goes, as one that is unused.
    "DataFrame": (
        re.compile(rf"(?<![\w$.]){_QUALIFIED}DataFrame(?![\w$]|\s*;)"),
        f"{_SQL}.Dataset<{_SQL}.Row>",
    ),
}


def compilable_on_spark(source: bytes, own_classes: Collection[str]) -> bytes:
    """Gives a file as the compiler should see it. `own_classes` are the submission's."""
    text = java_text(source)
    for name, (pattern, new) in _IN_PLACE_OF.items():
        code = code_only(text)
        is_own = any(f".{each}".endswith(f".{name}") for each in own_classes)
        if _is_sparks(name, code) and not is_own:
            text = replaced(text, list(pattern.finditer(code)), new)
    return compilable(text.encode(), own_classes)


def _is_sparks(name: str, code: str) -> bool:
    """Whether a file imports Spark's class of that name, and calls nothing of its own so."""
    is_declared = re.search(rf"\b(?:class|interface|record|enum)\s+{name}\b|\b{name}\s*=", code)
    return not is_declared and (f"{_SQL}.{name}" in code or f"{_SQL}.*" in code)
