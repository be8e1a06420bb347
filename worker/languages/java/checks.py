"""Holds Java to a problem's `rules.imports` and `rules.forbid`. The rest is the compiler's job."""

from collections.abc import Sequence
from pathlib import Path

from core.jobs.limits import Limits
from core.results.report import Finding
from core.text.display import listed, printable
from core.uploads.java.decoding import java_text
from core.uploads.languages import JAVA
from problems.manifest import Manifest
from sandbox.sandbox import Sandbox
from worker.languages.jailed_reader import JailedReader, package_files
from worker.languages.language import Checked, Files

MAX_FINDINGS = 100
LIMITS = Limits(memory_mb=512, cpu_seconds=10, output_mb=64)
JAILED = Path(__file__).with_name("jailed")


def check_sources(
    files: Files, scripts: Sequence[str], manifest: Manifest, sandbox: Sandbox
) -> Checked:
    """Checks the compiled files, `scripts`, or all if the build failed. No rules, no reading."""
    rules = manifest.rules
    allowed = None if rules.imports == "stdlib" else rules.imports
    paths = sorted(path for path in scripts or files if JAVA.is_source(path))
    if not paths or (allowed is None and not rules.forbid):
        return Checked(())

    reader = JailedReader("jailed.inspector", package_files(JAILED, "jailed"), LIMITS)
    others = [path for path in files if JAVA.is_source(path) and path not in paths]
    request = [
        [java_text(files[path]) for path in paths],
        allowed,
        rules.forbid,
        [java_text(files[path]) for path in others] if allowed is not None else [],
    ]
    (answer,) = reader.answers([request], sandbox)
    if answer is None:
        message = (
            "The code is too large or too complex to check against this problem's rules. "
            "Take out any data or library that is copied into it."
        )
        return Checked((Finding(code="too-complex", message=message),))
    findings = [
        Finding(code=code, file=path, line=line, message=_message(code, name, allowed or ()))
        for path, breaches in zip(paths, answer, strict=True)
        for line, code, name in breaches
    ]
    return Checked(tuple(findings[:MAX_FINDINGS]))


def _message(code: str, name: str, allowed: Sequence[str]) -> str:
    if code == "forbidden":
        return f"This problem does not allow `{name}`. Solve it without."
    names = listed([f"`{each}`" for each in dict.fromkeys((*allowed, "java.lang"))])
    rule = f"This problem allows only {names}, beside your own classes."
    if name.endswith(".*") and any(each.startswith(name[:-1]) for each in allowed):
        return printable(f"`{name}` imports more than is allowed. Name each class. {rule}")
    return printable(f"`{name}` may not be used here. {rule}")
