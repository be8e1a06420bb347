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
_COMPILERS_ADVICE = re.compile(r"\s*\(use (-source|--enable-preview) [^)]*\)")

Advice = Mapping[str, str]
"""What to do about an error, by a pattern for the compiler's code and message on one line."""


def javac_advice(framework: str, release: int) -> Advice:
    """Gives the advice that holds for all Java that is compiled at that level of the language."""
    return {
        r"^compiler\.err\.doesnt\.exist": what_can_be_imported(f"the JDK, {framework}"),
        r"^compiler\.err\.(feature\.not\.supported|preview\.feature)": (
            f"Programs are compiled as Java {release}."
        ),
        r"^compiler\.err\.duplicate\.class": (
            "Two files that the program needs declare it. Remove one."
        ),
    }


def what_can_be_imported(runtime: str) -> str:
    return (
        f"Only {runtime} with its libraries, the problem's libraries and your own files can be "
        "imported."
    )


def error_findings(
    errors: Sequence[Record], paths: Mapping[str, str], main_file: str, advice: Advice
) -> tuple[Finding, ...]:
    """Places the first few errors. `paths` gives each file's own name, by its name in the jail."""
    findings = (
        Finding(
            code=_CODE,
            file=paths.get(error.text("source"), main_file),
            line=max(error.number("line"), 0) or None,
            message=_message(error, advice),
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


def _message(error: Record, advice: Advice) -> str:
    text = _COMPILERS_ADVICE.sub("", error.text("message")).replace("java.lang.", "")
    first, *details = [" ".join(line.split()) for line in text.splitlines() if line.strip()] or [""]
    first = first.removesuffix(";")
    sentence = f"{first} ({'; '.join(details)})" if details else first
    described = f"{error.text('code')} {sentence}".lstrip()
    fitting = [words for pattern, words in advice.items() if re.search(pattern, described)]
    if len(sentence) > _LONGEST_MESSAGE:
        sentence = sentence[:_LONGEST_MESSAGE] + "…"
    return printable(" ".join([f"It does not compile: {sentence.rstrip('.')}.", *fitting[:1]]))
