"""`mapgrade check`: grades scripts on this machine, with no portal."""

import traceback
from contextlib import closing
from typing import TYPE_CHECKING, Annotated

import typer

from core.results.report import Report, Verdict
from core.text.display import listed
from core.uploads.selection import Selection
from mapgrade import options
from mapgrade.printing import say, spinning
from mapgrade.script_files import read_files
from mapgrade.terminal import ReportPrinter
from problems.errors import ProblemError
from problems.loader import find_problem
from problems.problem import Problem
from sandbox.errors import SandboxError

if TYPE_CHECKING:
    from core.settings import Settings


def check(
    problem: options.ProblemArgument,
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help=options.FILES_HELP)],
    dataset: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this dataset. May be repeated.")
    ] = None,
    engine: options.EngineOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Grade scripts on this machine. Exits 0 if they are accepted and 1 if they are not."""
    printer = ReportPrinter(as_json)
    with options.plain_errors():
        loaded = only_datasets(find_problem(problem), dataset)
        selection = read_files(files, loaded.manifest.upload_rules)
        report = _grade(loaded, selection, options.settings_with(engine=engine), printer)
    printer.finish(selection.explain(report))


def only_datasets(problem: Problem, names: list[str] | None) -> Problem:
    """Narrows a problem to the datasets that are named, if any are. An unknown name fails."""
    known = [each.name for each in problem.manifest.dataset]
    for name in names or ():
        if name not in known:
            options.fail(f"This problem has no dataset {name}. It has {listed(known)}.")
    return problem.with_only(names or known)


def _grade(
    problem: Problem, selection: Selection, settings: "Settings", printer: ReportPrinter
) -> Report:
    """Grades, prints the verdict at once, and then looks for the cause of a failure."""
    from sandbox.streaming.choosing import open_engine
    from worker.grading.datasets import DatasetMaker
    from worker.grading.diagnosis.diagnose import diagnose
    from worker.grading.grade import grade
    from worker.kinds.table import runner_for
    from worker.packages.provided import packages_of

    scripts = selection.scripts
    try:
        with (
            closing(open_engine(settings.engine, settings.cache)) as engine,
            spinning("Checking") as spinner,
        ):
            runner = runner_for(problem.manifest, engine)
            if problem.manifest.packages_to_pin:
                spinner.update(f"Getting {listed(list(problem.manifest.packages_to_pin))}")
                packages_of(problem, engine.python(problem.manifest.python))
                spinner.update("Checking")
            data = DatasetMaker(problem, runner, settings.dataset_cache, scales_limits=True)
            report = grade(
                problem,
                scripts,
                runner,
                data,
                lambda dataset, _: spinner.update(f"Running {dataset.name}"),
            ).without_hidden_details()
            spinner.stop()
            printer.verdict(selection.explain(report))
            with spinning("Looking for the cause"):
                try:
                    return diagnose(problem, scripts, report, runner, data)
                except Exception:  # the verdict stands without its cause
                    say(traceback.format_exc(), stderr=True)
                    return report
    except ProblemError:
        raise
    except Exception as error:  # whatever it is, it must not look like the student's fault
        is_explained = isinstance(error, SandboxError | OSError)
        cause = str(error) if is_explained else traceback.format_exc()
        return Report(verdict=Verdict.SYSTEM_ERROR, engine=settings.engine, error=cause)
