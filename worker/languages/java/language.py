"""Java, as a language that kinds of job share."""

from core.jobs.limits import Limits
from core.results.report import Failure
from sandbox.jail.program import ScriptRun
from worker.languages.java.checks import check_sources
from worker.languages.language import Files, Language


class Java(Language):
    """Java's checks, crash messages and form for similarity."""

    lexer = "java"
    check = staticmethod(check_sources)

    def describe_failure(
        self, script_run: ScriptRun, files: Files, limits: Limits, stage: str
    ) -> Failure:
        return Failure(
            stage=stage,
            phase=script_run.phase,
            script=script_run.script,
            message=f"The program ended badly ({script_run.ending}).",
        )


JAVA = Java()
