"""Words the compiler's errors as findings."""

import re
from collections.abc import Mapping, Sequence

from core.results.report import Finding
from core.text.display import printable
from sandbox.jail.program import Ending, ScriptRun
from sandbox.jvm.request import Record

MOST_ERRORS = 10
_LONGEST_MESSAGE = 600
_CODE = "compile-error"
_ADVICE = {
    "compiler.err.doesnt.exist": (
        "Only the JDK, Hadoop with its libraries, the problem's libraries and your own files can "
        "be imported."
    ),
    "compiler.err.feature.not.supported": "Programs are compiled as Java 11.",
    "compiler.err.preview.feature": "Programs are compiled as Java 11.",
    "compiler.err.duplicate.class": "Two files that the program needs declare it. Remove one.",
}
_COMPILERS_ADVICE = re.compile(r"\s*\(use (-source|--enable-preview) [^)]*\)")


def error_findings(
    errors: Sequence[Record], paths: Mapping[str, str], main_file: str
) -> tuple[Finding, ...]:
    """Places the first few errors. `paths` gives each file's own name, by its name in the jail."""
    findings = (
        Finding(
            code=_CODE,
            file=paths.get(error.text("source"), main_file),
            line=max(error.number("line"), 0) or None,
            message=_message(error),
        )
        for error in errors
    )
    return tuple(dict.fromkeys(findings))[:MOST_ERRORS]


def gave_up(compiler: ScriptRun, main_file: str) -> Finding:
    """Says that the compiler ended with neither classes nor errors."""
    if compiler.ending in (Ending.OK, Ending.CRASH):
        reason = "Look for an expression or a type that is very long or deeply nested."
    else:
        reason = "The program is too large or too intricate for its time and memory."
    return Finding(code=_CODE, file=main_file, message=f"The compiler gave up. {reason}")


def _message(error: Record) -> str:
    text = _COMPILERS_ADVICE.sub("", error.text("message")).replace("java.lang.", "")
    first, *details = [" ".join(line.split()) for line in text.splitlines() if line.strip()] or [""]
    sentence = f"{first} ({'; '.join(details)})" if details else first
    if len(sentence) > _LONGEST_MESSAGE:
        sentence = sentence[:_LONGEST_MESSAGE] + "…"
    advice = [words for code, words in _ADVICE.items() if error.text("code").startswith(code)]
    return printable(" ".join([f"It does not compile: {sentence.rstrip('.')}.", *advice]))
