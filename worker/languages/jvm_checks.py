"""Holds Java or Scala to a problem's `rules.imports` and `rules.forbid`.

The rest is the compiler's job.
"""

from collections.abc import Callable, Sequence
from pathlib import Path

from core.jobs.limits import Limits
from core.results.report import Finding
from core.text.display import listed, printable
from core.uploads.java.decoding import java_text
from core.uploads.languages import SourceLanguage
from problems.manifest import Manifest
from sandbox.sandbox import Sandbox
from worker.languages.forbidden import is_on_spark, plain_words, refusal, spark_bans
from worker.languages.jailed_reader import JailedReader, shared_files
from worker.languages.language import Checked, Files

MAX_FINDINGS = 100
LIMITS = Limits(memory_mb=512, cpu_seconds=10, output_mb=64)
# Spark's API for Java has Scala's tuples.
_SPARK_PACKAGES = ("org.apache.spark", "scala")


def check_compiled(
    language: SourceLanguage,
    inspector_files: Callable[[], dict[str, Path]],
    files: Files,
    scripts: Sequence[str],
    manifest: Manifest,
    sandbox: Sandbox,
) -> Checked:
    """Checks the compiled files, `scripts`, or all if the build failed. No rules, no reading."""
    rules = manifest.rules
    allowed = None
    if rules.imports != "stdlib":
        allowed = (*rules.imports, *(_SPARK_PACKAGES if is_on_spark(manifest) else ()))
    paths = sorted(path for path in scripts or files if language.is_source(path))
    if not paths or (allowed is None and not rules.forbid):
        return Checked(())

    reader = JailedReader("jailed.inspector", inspector_files() | shared_files(), LIMITS)
    others = [path for path in files if language.is_source(path) and path not in paths]
    request = [
        [java_text(files[path]) for path in paths],
        allowed,
        plain_words(rules.forbid, manifest),
        [java_text(files[path]) for path in others] if allowed is not None else [],
        spark_bans(rules.forbid, manifest),
    ]
    (answer,) = reader.answers([request], sandbox)
    if answer is None:
        message = (
            "The code is too large or too complex to check against this problem's rules. "
            "Take out any data or library that is copied into it."
        )
        return Checked((Finding(code="too-complex", message=message),))
    findings = []
    for path, breaches in zip(paths, answer, strict=True):
        for line, code, name, *used in breaches:
            is_forbidden = code == "forbidden"
            message = refusal(name, *used) if is_forbidden else _not_allowed(name, allowed or ())
            findings.append(Finding(code=code, file=path, line=line, message=message))
    return Checked(tuple(dict.fromkeys(findings))[:MAX_FINDINGS])


def _not_allowed(name: str, allowed: Sequence[str]) -> str:
    names = listed([f"`{each}`" for each in dict.fromkeys((*allowed, "java.lang"))])
    rule = f"This problem allows only {names}, beside your own classes."
    if name.endswith((".*", "._")) and any(each.startswith(name[:-1]) for each in allowed):
        return printable(f"`{name}` imports more than is allowed. Name each class. {rule}")
    return printable(f"`{name}` may not be used here. {rule}")
