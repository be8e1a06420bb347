"""`mapgrade problem`: lists, starts and verifies problems."""

import shutil
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from core.text.display import counted, listed, one_row
from mapgrade import options
from mapgrade.printing import say, spinning
from mapgrade.terminal import print_remark, print_step
from problems.kinds.table import STARTERS
from problems.loader import LIBRARY, bundled_slugs, find_problem, load_folder
from problems.manifest import DEFAULT_KIND
from problems.problem import MANIFEST, Problem

app = typer.Typer(no_args_is_help=True, help="Work with problems.")


@app.command("list")
def list_problems() -> None:
    """List the bundled problems."""
    slugs = bundled_slugs()
    width = max(map(len, slugs)) + 2
    for slug in slugs:
        manifest = load_folder(LIBRARY / slug).manifest
        say(f"{slug:<{width}}{manifest.summary:<10}{manifest.title}")


@app.command()
def new(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Where to put it.")],
    source: Annotated[
        str | None, typer.Option("--from", metavar="PROBLEM", help="The problem to start from.")
    ] = None,
    kind: Annotated[
        str | None,
        typer.Option(
            "--kind", metavar="KIND", help=f"Its kind of job: {listed(list(STARTERS), 'or')}."
        ),
    ] = None,
) -> None:
    """Start a problem of your own, as a copy of a sound one with a secret seed."""
    from problems.copying import manifest_for_copy, with_rules_of_new_problems

    with options.plain_errors():
        original = _original(source, kind)
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            options.fail(f"{folder} is there already. Name a new or an empty folder.")
        for name, path in original.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, folder / name)
        title = one_row(folder.resolve().name).replace("-", " ").replace("_", " ").capitalize()
        manifest = manifest_for_copy(original.files[MANIFEST].read_bytes(), title[:200])
        if source is None or source in bundled_slugs():  # an instructor's own rules stay
            manifest = with_rules_of_new_problems(manifest)
        (folder / MANIFEST).write_bytes(manifest)
    say(f"Made {folder}. Edit it, then run: mapgrade problem verify {folder}")


def _original(source: str | None, kind: str | None) -> Problem:
    """Loads the problem to copy: the one that is named, or else the kind's own small one."""
    kind = kind.lower() if kind else None
    if kind and kind not in STARTERS:
        options.fail(f"There is no kind {kind}. Use {listed(list(STARTERS), 'or')}.")
    if source is None:
        return load_folder(STARTERS[kind or DEFAULT_KIND])
    original = find_problem(source)
    if kind and kind != original.manifest.kind:
        options.fail(f"{source} is a {original.manifest.kind} problem. Leave out --kind or --from.")
    return original


@app.command()
def verify(problem: options.ProblemArgument, engine: options.EngineOption = None) -> None:
    """Prove that a problem is sound. Exits 0 if it is, and otherwise lists every fault."""
    from sandbox.streaming.choosing import open_engine
    from worker.grading.datasets import DatasetMaker
    from worker.grading.verify.verify import verification_steps
    from worker.kinds.table import runner_for

    settings = options.settings_with(engine=engine)
    faults: set[str] = set()
    with options.plain_errors():
        loaded = find_problem(problem)
        with closing(open_engine(settings.engine, settings.cache)) as opened:
            runner = runner_for(loaded.manifest, opened)
            data = DatasetMaker(loaded, runner, settings.dataset_cache, scales_limits=True)
            for step in verification_steps(loaded, runner, data):
                with spinning(step.title):
                    remarks = step.examine()
                print_step(step.title, has_passed=not any(each.is_fault for each in remarks))
                for remark in remarks:
                    if remark.message not in faults:  # one cause can stop several steps
                        print_remark(remark)
                faults.update(remark.message for remark in remarks if remark.is_fault)
    outcome = f"Not sound: {counted(len(faults), 'fault')}" if faults else "Sound"
    say(f"\n{outcome}, on the {opened.name} engine.")
    raise typer.Exit(1 if faults else 0)
