"""Every check on a submission, reported at once."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from core.jobs.limits import MB
from core.results.report import Finding
from core.uploads.left_out import left_out_findings, shortened
from core.uploads.mend import runnable
from core.uploads.notebooks import is_notebook, python_source, skipped_findings, source_to_run
from core.uploads.rules import UploadRules
from core.uploads.submitted import NO_CODE
from problems.manifest import Manifest
from sandbox.sandbox import Sandbox
from worker.languages.forbidden import plain_words, spark_bans
from worker.languages.language import Checked, Files
from worker.languages.python.checks.facts import FileFacts, ParseRequest, inspect_scripts
from worker.languages.python.checks.reach import ReachedFile, reached_from
from worker.languages.python.checks.rules import rule_findings
from worker.languages.python.checks.syntax import syntax_findings
from worker.languages.python.checks.text import not_python, text_findings

MAX_CODE_FINDINGS = 20
"""The most findings about the code of any one file."""
MAX_FINDINGS = 100
MAX_MODULES = 2 * MB
"""The size of all imported files together."""


def check_scripts(
    files: Files,
    scripts: Sequence[str],
    manifest: Manifest,
    sandbox: Sandbox,
    installed: Collection[str] = (),
) -> Checked:
    """Checks the scripts, and those of the submission's other files that they import."""
    files = {file: content for file, content in files.items() if file not in NO_CODE}
    if sum(map(len, {text for file, text in files.items() if file not in scripts})) > MAX_MODULES:
        message = (
            f"The files that your scripts import are over {MAX_MODULES // MB} MB together. "
            "Take out any data or library that is copied into them."
        )
        return Checked((Finding(code="import", message=message),))

    submission = _Submission(
        files, replace(manifest.upload_rules, roles=scripts), manifest, sandbox, installed
    )
    findings: list[Finding] = []
    for file in dict.fromkeys([*scripts, *submission.files_used]):
        if file in files:
            findings += submission.findings_in(file)
        else:
            message = f"This problem needs {file}. Submit all the scripts together."
            findings.append(Finding(code="missing-file", file=file, message=message))
    if manifest.upload_rules.varying and not any(finding.blocks for finding in findings):
        findings += left_out_findings(submission.unreached, [], manifest.upload_rules.language)
    kept = findings if len(findings) <= MAX_FINDINGS else sorted(findings, key=_is_minor)
    return Checked(tuple(kept[:MAX_FINDINGS]))


def _is_minor(finding: Finding) -> bool:
    return not finding.blocks


class _Submission:
    """A submission's files, parsed, with the scripts whose rules each one falls under."""

    def __init__(
        self,
        files: Files,
        upload_rules: UploadRules,
        manifest: Manifest,
        sandbox: Sandbox,
        installed: Collection[str],
    ) -> None:
        self._installed = installed
        self._upload_rules = upload_rules
        self._files = files
        self._manifest = manifest
        self._sandbox = sandbox
        self._roles = [role for role in upload_rules.roles if role in files]
        self._takes_notebooks = manifest.upload_rules.language.takes_notebooks
        source_of = source_to_run if self._takes_notebooks else python_source
        self._sources = {file: source_of(file, content) for file, content in files.items()}
        # Code is read as if mended, so that one mistake gives one finding.
        self._texts = {
            file: b"" if not_python(file, source) else runnable(source)
            for file, source in self._sources.items()
        }
        alone = {file: self._request_alone(file, file) for file in files}
        answers = self._inspect(list(alone.values()))
        self.facts = {file: answers[request] for file, request in alone.items()}

        # Only now is it known what each script imports. Those that import own files are read
        # again together with them, and the usual submission needs no second jail.
        uses: list[tuple[ReachedFile, ParseRequest]] = []
        for role in self._roles:
            reached = reached_from(role, self.facts, upload_rules)
            uses += [(each, self._request(each, reached)) for each in reached]
        answers |= self._inspect([request for _, request in uses if request not in answers])
        self._uses = [(each, answers[request]) for each, request in uses]
        self.files_used = [self._shown_as(each.file) for each, _ in uses]

    @property
    def unreached(self) -> list[str]:
        """The files that the upload's loose search of the text kept, and that nothing runs."""
        used = {self._files[file] for file in self.files_used}
        return shortened(file for file, content in self._files.items() if content not in used)

    def findings_in(self, file: str) -> Iterator[Finding]:
        """Gives all that is wrong with one file: its type, its bytes, and then its code."""
        source = self._sources[file]
        if wrong_type := not_python(file, source):
            yield wrong_type
            return
        is_run = file in self._roles and file not in self._upload_rules.helpers
        yield from text_findings(file, source, self._manifest.rules, needs_shebang=is_run)
        if self._takes_notebooks:
            yield from skipped_findings(file, self._files[file])
        if file in self._roles and not self._texts[file].strip():
            lack = "The notebook has no code" if is_notebook(file) else "The file is empty"
            message = f"{lack}. Save it, and upload it again."
            yield Finding(code="missing-file", file=file, message=message)
        yield from islice(self._code_findings(file), MAX_CODE_FINDINGS)

    def _code_findings(self, file: str) -> Iterator[Finding]:
        uses = [use for use in self._uses if self._shown_as(use[0].file) == file]
        # Its own rules first, so that those of a script that imports it add only what is new.
        uses.sort(key=lambda use: use[0].ruled_by != file)
        # A file that parses alone may still defeat the parser along with its modules.
        parsed = next((facts for _, facts in uses if facts.too_complex), self.facts[file])
        yield from syntax_findings(file, self._files[file], parsed, self._manifest.python)
        reported: set[tuple[str, int | None]] = set()
        for reached, facts in uses:
            roles = self._upload_rules.roles
            found = list(
                rule_findings(reached, facts, self.facts, roles, self._manifest, self._installed)
            )
            for finding in found:
                if (finding.code, finding.line) not in reported:
                    yield finding.model_copy(update={"file": file})
            reported |= {(finding.code, finding.line) for finding in found}

    def _shown_as(self, file: str) -> str:
        """Gives the name under which a file's findings are shown.

        A script that is also imported by its uploaded name is still one file.
        """
        if file in self._roles:
            return file
        source = self._files[file]
        return next((role for role in self._roles if self._files[role] == source), file)

    def _request(self, reached: ReachedFile, together: Sequence[ReachedFile]) -> ParseRequest:
        """Asks about a file together with the modules that run under the same rules."""
        alone = self._request_alone(reached.file, reached.ruled_by)
        modules = tuple(
            (each.name, each.file)
            for each in together
            if each.ruled_by == reached.ruled_by and self.facts[each.file].parses
        )
        if all(name == reached.name for name, _ in modules) or not self.facts[reached.file].parses:
            return alone
        return replace(alone, name=reached.name, modules=modules)

    def _request_alone(self, file: str, ruled_by: str) -> ParseRequest:
        manifest = self._manifest
        words = manifest.rules.forbidden_in(ruled_by)
        return ParseRequest(file, plain_words(words, manifest), spark_bans(words, manifest))

    def _inspect(self, requests: Sequence[ParseRequest]) -> dict[ParseRequest, FileFacts]:
        return inspect_scripts(requests, self._texts, self._manifest.python, self._sandbox)
