"""Finds the script at fault by running a student's scripts with the reference solution's.

This says nothing where the two pass lines of different forms between their scripts, where
their plans differ, or where the problem has no reference. Only passing or failing comes out of
these runs, never any text.
"""

from functools import cached_property

from core.results.report import Verdict
from core.uploads.import_paths import combined
from core.uploads.mend import runnable
from problems.consistency import reference_lacks
from problems.kinds.streaming.manifest import StreamingManifest
from problems.kinds.streaming.plan import Plan
from problems.problem import Problem
from worker.grading.judge import Judged
from worker.kinds.streaming.built import plan_of
from worker.kinds.streaming.diagnosis.experimenter import Experimenter, has_passed
from worker.languages.language import Files


class Swaps:
    """Runs mixes of a student's scripts and the reference's, each mix at most once."""

    def __init__(self, experimenter: Experimenter) -> None:
        self._experimenter = experimenter
        plan = plan_of(experimenter.execution)
        self._own = experimenter.execution.files
        self._reference = _reference_with(plan, experimenter.execution.problem)
        self._roles = plan.run_scripts
        self._tried: dict[frozenset[str], Judged | None] = {}

    @cached_property
    def culprit(self) -> str | None:
        """The one script that fails among right ones, and without which the others are right."""
        if not self._experimenter.is_quick and len(self._differing) > 1:
            return None
        found = [
            script
            for script in self._differing
            if has_passed(self._run(frozenset(self._roles) - {script})) and not self.clears(script)
        ]
        return found[0] if len(found) == 1 else None

    def allows_blaming(self, script: str) -> bool:
        """Whether no swap speaks against blaming a script that other evidence points at."""
        if script not in self._roles or self._is_the_references(script):
            return False
        return self.culprit in (None, script)

    def clears(self, script: str) -> bool:
        """Whether it gives the right answer among the reference's scripts."""
        if self._differing in ([], [script]):
            return False
        return self._is_the_references(script) or has_passed(self._run(frozenset({script})))

    def fails_alone(self, script: str, verdict: Verdict) -> bool:
        """Whether it is itself stopped, with this verdict, among the reference's scripts."""
        if self._differing == [script]:
            return True
        judged = self._run(frozenset({script})) if script in self._differing else None
        if judged is None or judged.report.failure is None:
            return False
        return (judged.report.verdict, judged.report.failure.script) == (verdict, script)

    @cached_property
    def _differing(self) -> list[str]:
        """The roles whose script is not the reference's own."""
        return [role for role in self._roles if self._reference and self._differs(role)]

    def _differs(self, name: str) -> bool:
        own = self._own.get(name, b"")
        reference = self._reference.get(name, b"")
        return runnable(own) != runnable(reference)

    def _is_the_references(self, script: str) -> bool:
        """Whether the student handed in the reference's script, while others differ."""
        return bool(self._differing) and script not in self._differing

    def _run(self, kept: frozenset[str]) -> Judged | None:
        """Runs the job with the reference's script in place of each that is not `kept`."""
        if kept not in self._tried:
            # `combined` keeps the reference's source out of the jails of the student's scripts.
            sources = {role: self._own if role in kept else self._reference for role in self._roles}
            self._tried[kept] = self._experimenter.run_scripts(combined(sources))
        return self._tried[kept]


def _reference_with(plan: Plan, problem: Problem) -> Files:
    """Gives the reference's files if it has this very plan, or else none.

    In another plan, a script of the same name has another job to do.
    """
    manifest = problem.manifest
    if not isinstance(manifest, StreamingManifest) or reference_lacks(problem):
        return {}
    whole = problem.reference
    # A right solution is right without its combiners, so one that the student lacks is left out.
    combiners = {stage.combiner for stage in manifest.plan_for(whole).stages}
    spare = combiners - set(plan.scripts)
    reference = {name: text for name, text in whole.items() if name not in spare}
    return reference if manifest.plan_for(reference).stages == plan.stages else {}
