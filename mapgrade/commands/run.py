"""`mapgrade run`: runs a job once, and prints its output."""

from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from core.text.display import listed
from mapgrade import options
from mapgrade.flow_terminal import print_flow
from mapgrade.printing import say, say_file
from mapgrade.script_files import read_files
from mapgrade.terminal import INDENT, print_failure, print_input_lines
from problems.loader import find_problem
from problems.problem import Problem


def run(
    problem: options.ProblemArgument,
    files: Annotated[
        list[str] | None, typer.Argument(metavar="[FILE...]", help=options.FILES_HELP)
    ] = None,
    inputs: Annotated[
        list[str] | None,
        typer.Option(
            "--input",
            metavar="[NAME=]PATH",
            help="A file or a folder, in place of the first dataset's.",
        ),
    ] = None,
    engine: options.EngineOption = None,
    shows_flow: Annotated[
        bool, typer.Option("--flow", help="Print the data flow too, on stderr.")
    ] = False,
) -> None:
    """Print a job's output: that of your scripts, or with none the reference solution's."""
    from sandbox.streaming.choosing import open_engine
    from worker.grading.datasets import DatasetMaker
    from worker.grading.execution import TRACED_BYTES, Execution
    from worker.grading.given_inputs import input_at
    from worker.grading.outcome import Stop
    from worker.kinds.table import runner_for

    settings = options.settings_with(engine=engine)
    with options.plain_errors():
        loaded = find_problem(problem)
        dataset = loaded.manifest.dataset[0]
        scripts = _scripts(files, loaded) if files else loaded.reference
        given = _named_inputs(inputs or [], dataset.input_names)
        with (
            closing(open_engine(settings.engine, settings.cache)) as opened,
            opened.workspace.folder() as folder,
        ):
            runner = runner_for(loaded.manifest, opened)
            built = runner.build(loaded, scripts)
            if faults := [each for each in built.findings if each.blocks]:
                options.fail("\n".join(each.placed_message for each in faults))
            if missing := [script for script in built.scripts if script not in scripts]:
                options.fail(f"The job cannot run without {listed(missing)}. Name every script.")
            for finding in built.findings:
                say(finding.placed_message, stderr=True)
            takes_subfolders = loaded.manifest.takes_subfolders
            data = {name: input_at(path, takes_subfolders) for name, path in given.items()}
            data = data or DatasetMaker(loaded, runner, settings.dataset_cache).inputs(dataset)
            traced_bytes = TRACED_BYTES if shows_flow else 0
            execution = Execution(loaded, built, dataset, data, traced_bytes=traced_bytes)
            outcome = runner.run(execution if given else execution.with_datasets_limit(), folder)
            if shows_flow and (flow := outcome.data_flow()):
                print_flow(flow)
            result = outcome.result
            if isinstance(result, Stop):
                result.raise_if_problem_fault()
                print_failure(result.failure, stderr=True)
                print_input_lines(result.failure, INDENT, stderr=True)
                raise typer.Exit(options.Exit.NOT_ACCEPTED)
            say_file(result.path)


def _scripts(files: list[str], problem: Problem) -> Mapping[str, bytes]:
    """Reads the FILE arguments, and says which of them will not run."""
    selection = read_files(files, problem.manifest.upload_rules)
    for note in selection.notes:
        say(note, stderr=True)
    return selection.scripts


def _named_inputs(arguments: list[str], names: list[str]) -> dict[str, Path]:
    """Reads the `--input` arguments into a path for each of `names`, in that order."""
    given: dict[str, Path] = {}
    for argument in arguments:
        name, equals, path = argument.partition("=")
        if not equals or Path(argument).exists():
            name = names[0] if len(names) == 1 else ""  # only a sole input needs no name
            path = argument
        if name not in names or name in given:
            options.fail(f"Give each input once, as {listed([f'{n}=PATH' for n in names])}.")
        given[name] = Path(path).expanduser()
    if given and (missing := [name for name in names if name not in given]):
        options.fail(f"Give {listed([f'--input {name}=PATH' for name in missing])} as well.")
    return {name: given[name] for name in names if name in given}
