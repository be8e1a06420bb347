"""Tells a person which of their files were not graded, and what to do if one should have been."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

from core.results.report import Finding, Report
from core.text.display import listed
from core.uploads.errors import UploadError
from core.uploads.file_types import (
    LIKE_JAVA,
    NOTEBOOK,
    OTHER_ARCHIVES,
    READABLE_ARCHIVES,
    ZIP,
    ZIPPED_DOCUMENTS,
    FileType,
    type_by_name,
)
from core.uploads.languages import PYTHON, SourceLanguage, language_of
from core.uploads.roles import name_fits
from core.uploads.unpack import Unpacked

MAX_LISTED = 50
_MAX_EXPLAINED = 3
CODE_WORDS = re.compile(r"map|reduc|combin", re.IGNORECASE)
"""What suggests code in a file's name. The upload form uses it too, as JavaScript."""

AnyReport = TypeVar("AnyReport", bound=Report)


def shortened(names: Iterable[str]) -> list[str]:
    """Cuts a list of names to fit a page. Likely code comes first, and a count of the rest last."""
    ordered = sorted(dict.fromkeys(names), key=_may_hold_code, reverse=True)
    if len(ordered) <= MAX_LISTED:
        return ordered
    return [*ordered[: MAX_LISTED - 1], f"{len(ordered) - MAX_LISTED + 1:,} more files"]


def meant_as(role: str, ignored: Sequence[str]) -> str | None:
    """Finds the ignored file that is named like a role, such as `mapper.ipynb` for `mapper.py`."""
    fitting = [name for name in ignored if name_fits(role, re.sub(r"\.\w*$|~$", "", name))]
    notebooks = [name for name in fitting if type_by_name(name) is NOTEBOOK]
    return next(iter(notebooks or fitting), None)


def why_missing(role: str, ignored: Sequence[str]) -> str | None:
    """Says what became of a script that is missing, if an ignored file could have been it."""
    holders = (name for name in ignored if type_by_name(name) in (NOTEBOOK, *OTHER_ARCHIVES))
    name = meant_as(role, ignored) or next(holders, None)
    return explain(name) if name else None


def explain(name: str, wanted: SourceLanguage = PYTHON, found: FileType | None = None) -> str:
    """Says why a file was not taken for a source, and what to do about it.

    `found` is the type that its first bytes showed, if they were read.
    """
    named = type_by_name(name)
    file_type = named if found is ZIP and named in ZIPPED_DOCUMENTS else found or named
    misnamed = (
        f"{name} is not named as a {wanted.full_noun}. "
        f"If it is one, end its name in {wanted.ending}."
    )
    if wanted.compiled and found in LIKE_JAVA and not language_of(name):
        return misnamed
    if not found and name.lower().endswith(wanted.endings):
        return f"{name} is named as a hidden file, or lies in a hidden folder. Rename or move it."
    if file_type:
        return file_type.explain(name, wanted)
    if other := language_of(name):
        return (
            f"{name} is a {other.full_noun}, but this problem takes {wanted.full_noun}s "
            f"({wanted.ending}). Check that you have the right problem."
        )
    return misnamed


def require_scripts(found: Unpacked, language: SourceLanguage = PYTHON) -> None:
    """Raises if there is no source, and says what the files are instead."""
    if found.scripts:
        return
    names = ignored_names(found, language)
    sentences = [f"There is no {language.full_noun} here."]
    sentences += [
        explain(name, language, found.ignored.get(name)) for name in names[:_MAX_EXPLAINED]
    ]
    sentences += [each.message for each in left_out_findings([], names[_MAX_EXPLAINED:])]
    if not names:
        sentences.append(f"Send the {language.ending} files, or a zip of them.")
    raise UploadError(" ".join(sentences))


def ignored_names(found: Unpacked, language: SourceLanguage) -> list[str]:
    """Lists the files that are no sources. A folder that a build fills stands for its files."""
    return shortened(language.build_folder_of(name) or name for name in found.ignored)


def left_out_findings(
    unused: Sequence[str], ignored: Sequence[str], language: SourceLanguage = PYTHON
) -> list[Finding]:
    """Makes the warnings that list the scripts which were not run, and the other files."""
    findings = []
    if unused:
        if not language.choices and not language.is_source(unused[0]):
            language = language_of(unused[0]) or PYTHON
        message = language.unused_note.format(names=listed(list(unused)))
        findings.append(Finding(code="unused-file", severity="warning", message=message))
    if ignored:
        message = f"Ignored: {listed([_with_type(name) for name in ignored])}."
        findings.append(Finding(code="ignored-file", severity="warning", message=message))
    return findings


def with_left_out(
    report: AnyReport,
    unused: Sequence[str],
    ignored: Sequence[str],
    language: SourceLanguage = PYTHON,
) -> AnyReport:
    """Adds to a report the files that were left out, and the reason for each missing script.

    It is done when a report is shown, since a stored one may also serve another upload of the same
    scripts.
    """
    findings = []
    for finding in report.findings:
        needs = f"This problem needs {finding.file}."
        is_absent = finding.code == "missing-file" and finding.message.startswith(needs)
        if is_absent and (reason := why_missing(finding.file or "", ignored)):
            finding = finding.model_copy(update={"message": f"{needs} {reason}"})
        findings.append(finding)
    findings += left_out_findings(unused, ignored, language)
    return report.model_copy(update={"findings": tuple(findings)})


def _with_type(name: str) -> str:
    file_type = type_by_name(name)
    return f"{name} ({file_type.noun})" if file_type else name


def _may_hold_code(name: str) -> bool:
    last_part = name.rpartition("/")[2]
    is_container = type_by_name(name) in (NOTEBOOK, *OTHER_ARCHIVES, *READABLE_ARCHIVES)
    return is_container or CODE_WORDS.search(last_part) is not None
