"""What a programming language gives to the kinds of job whose programs are written in it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from core.jobs.limits import Limits
from core.results.failure import Failure
from core.results.report import Finding
from problems.manifest import Manifest
from sandbox.jail.program import ScriptRun
from sandbox.sandbox import Sandbox
from worker.similarity.features import SimilarityForm

Files = Mapping[str, bytes]
"""A submission: the content of each file, by its path within the submission."""


@dataclass(frozen=True)
class Checked:
    """What the checks found."""

    findings: tuple[Finding, ...]


class Language(ABC):
    """Reads code and its crashes. It knows nothing of how a kind runs that code."""

    lexer: str
    """Pygments' name for the lexer that colours its code."""
    line_comment: str
    """What starts a comment that runs to the end of its line."""
    similarity_form: SimilarityForm

    @abstractmethod
    def check(
        self,
        files: Files,
        scripts: Sequence[str],
        manifest: Manifest,
        sandbox: Sandbox,
        installed: Collection[str] = (),
    ) -> Checked:
        """Holds `scripts`, and the other files that they use, to the problem's rules.

        `installed` names the modules of the problem's Python packages.
        """

    @abstractmethod
    def describe_failure(
        self, script_run: ScriptRun, files: Files, limits: Limits, stage: str
    ) -> Failure:
        """Says why a script ended badly, and at which line of which of the files."""

    def crash_hint(self, failure: Failure, source: bytes) -> Finding | None:
        """Names the likely cause of a crash in `source`, if it is one that many students meet."""
        return None

    def with_rounding_nudged(self, files: Files, direction: int) -> Files | None:
        """Rewrites a solution so that it rounds every tie up (1) or down (-1).

        Gives None if the solution rounds nothing, or the language has no way to do this.
        """
        return None
