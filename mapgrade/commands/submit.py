"""`mapgrade submit` and `mapgrade status`: hand in to a portal, and follow the result."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from core.api import OpenProblem, SubmissionStatus, UploadWarning
from core.text.display import listed
from core.uploads.languages import LANGUAGES, PYTHON, any_of
from core.uploads.left_out import left_out_findings
from core.uploads.pipeline_file import WITH_PIPELINE_FILE
from core.uploads.rules import UploadRules
from mapgrade import options
from mapgrade.printing import Styled, say, say_styled, spinning
from mapgrade.script_files import read_files
from mapgrade.standing import print_standing
from mapgrade.terminal import ReportPrinter
from problems.key_errors import nearest

if TYPE_CHECKING:
    from mapgrade.client import Client

NoWait = Annotated[bool, typer.Option("--no-wait", help="Do not wait for the verdict.")]
_GIVING_WAY = "Others go first for some minutes, since many of yours wait or met a time limit"


def submit(
    problem: Annotated[str, typer.Argument(metavar="PROBLEM", help="Its slug in the portal.")],
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help=options.FILES_HELP)],
    assignment: Annotated[
        str | None, typer.Option(metavar="NAME", help="Which one, if the slug is open twice.")
    ] = None,
    yes: Annotated[
        bool, typer.Option("--yes", "-y", help="Do not ask, even if the files look like a slip.")
    ] = False,
    no_wait: NoWait = False,
    as_json: options.JsonOption = False,
) -> None:
    """Hand scripts in to the portal that MAPGRADE_URL and MAPGRADE_TOKEN name."""
    with _portal() as client:
        chosen = _choose(client.problems(), problem, assignment)
        rules = _upload_rules(chosen)
        selection = read_files(files, rules)
        if not selection.names:
            lack = f"None of these files is {listed(rules.script_names, 'or')}."
            options.fail("\n".join([lack, *selection.notes]))
        left_out = [*selection.unused, *selection.ignored]
        asks = not (yes or as_json) and _is_at_a_terminal()
        sent = client.submit(chosen, selection.scripts, left_out, _confirm if asks else None)
        _report(client, sent, no_wait, as_json)


def status(
    submission: Annotated[int, typer.Argument(metavar="ID", min=1)],
    no_wait: NoWait = False,
    as_json: options.JsonOption = False,
) -> None:
    """Show the report on a submission to the portal."""
    with _portal() as client:
        _report(client, client.status(submission), no_wait, as_json)


@contextmanager
def _portal() -> Iterator["Client"]:
    """Opens a client, and turns the portal's refusals and outages into messages and exit codes."""
    from mapgrade.client import Client, PortalDownError, PortalRefusedError

    try:
        with options.plain_errors(), closing(Client()) as client:
            yield client
    except PortalRefusedError as error:
        options.fail(str(error))
    except PortalDownError as error:
        options.fail(str(error), options.Exit.SYSTEM_ERROR)


def _is_at_a_terminal() -> bool:
    """Whether a person sees a question and can answer it. A script must never wait for one."""
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))


def _confirm(warnings: list[UploadWarning]) -> bool:
    for warning in warnings:
        say_styled(Styled("warning ", "yellow"), warning.message)
    say("Answer within 15 minutes to keep the time of this upload.")
    try:
        return typer.confirm("Submit anyway?")
    except typer.Abort:
        return False


def _choose(problems: list[OpenProblem], slug: str, place: str | None) -> OpenProblem:
    """Picks the one open problem with this slug. `place` names its assignment or its course."""
    slugs = list(dict.fromkeys(each.slug for each in problems))
    named = [each for each in problems if each.slug == slug.lower()]
    if not named:
        options.fail(
            f"No problem {slug} is open to you.{nearest(slug, slugs)} "
            f"Open: {listed(slugs) or 'none'}."
        )
    names = [
        (each.assignment or each.course, each.course, str(each.assignment_id)) for each in named
    ]
    fitting = [
        each
        for each, own in zip(named, names, strict=True)
        if place is None or place.lower() in map(str.lower, own)
    ]
    if len(fitting) != 1:
        choices = listed(
            [f"--assignment {title!r} (in {course})" for title, course, _ in names], "or"
        )
        options.fail(f"Say which {slug} you mean: {choices}.")
    return fitting[0]


def _upload_rules(problem: OpenProblem) -> UploadRules:
    """Rebuilds a problem's rules for uploads from what the portal says of it."""
    if not LANGUAGES.keys() >= set(problem.languages or [problem.language]):
        options.fail(f"This problem takes {problem.language}, which needs a newer mapgrade.")
    if varying := problem.varying_scripts:
        language = WITH_PIPELINE_FILE if varying.takes_pipeline_file else PYTHON
        return UploadRules(problem.needed_scripts, language=language, varying=varying)
    return UploadRules(
        problem.scripts,
        takes_whole_tree=not problem.scripts,
        language=any_of(problem.languages) if problem.languages else LANGUAGES[problem.language],
        main=problem.main,
    )


def _report(client: "Client", latest: SubmissionStatus, no_wait: bool, as_json: bool) -> None:
    """Prints a submission's report, following it until it is complete unless `no_wait`."""
    printer = ReportPrinter(as_json)
    if not as_json:
        say(f"Submission {latest.id}: {client.url}/submissions/{latest.id}")
    if no_wait and not as_json and latest.verdict is None:  # no report will name them
        for finding in left_out_findings(latest.unused, latest.ignored):
            say(finding.message)
        print_standing(latest)
    with spinning("Waiting") as spinner:
        updates = [latest] if no_wait else client.follow(latest)
        for latest in updates:
            words = {
                "queued": _GIVING_WAY if latest.gives_way else f"Place {latest.place} in the queue",
                "diagnosing": "Looking for the cause",
            }
            spinner.update(words.get(latest.state) or f"Running {latest.running or ''}")
            if latest.verdict:
                spinner.stop()
                printer.verdict(latest)
                spinner.start()
    printer.finish(latest)
