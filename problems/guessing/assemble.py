"""Lays a proposal out as a problem's folder, with its `problem.toml`."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

import tomlkit

from problems.dataset import SOLE_INPUT
from problems.errors import ProblemError
from problems.guessing.commands import commands_in
from problems.guessing.folder import DroppedFolder, common_folder
from problems.guessing.illustrations import files_shown, with_addresses
from problems.guessing.job import Clues
from problems.guessing.proposal import THE_REFERENCE, Proposal, Use
from problems.kinds.table import GUESSERS, MANIFESTS
from problems.loader import parse_manifest
from problems.manifest import Manifest
from problems.naming import free_name, plain_name
from problems.pictures import ENDINGS, PICTURES, markdown_for, media_type_of_file
from problems.problem import MANIFEST, REFERENCE, STATEMENT

Content = bytes | tuple[str, ...]
"""A file's bytes, or the dropped files that it is made of: one, or the parts of an output."""


@dataclass(frozen=True)
class Assembled:
    """A problem's files by their paths, and what was unclear about its job."""

    files: dict[str, Content]
    manifest: Manifest
    questions: list[str]


def assemble(folder: DroppedFolder, proposal: Proposal) -> Assembled:
    """Makes the files of a draft. It raises `ProblemError` if its manifest would not be valid."""
    files: dict[str, Content] = {}
    if statement := _statement(folder, proposal, files):
        files[STATEMENT] = f"{statement}\n".encode()
    side_files = _side_files(proposal, "", files)
    datasets = [_dataset(proposal, name, files) for name in proposal.datasets]
    inputs = datasets[0].get("input") if datasets else None
    clues = Clues(
        {_own_name(proposal, path): folder.text(path) for path in proposal.reference_paths},
        list(inputs) if isinstance(inputs, dict) else [SOLE_INPUT],
        [PurePosixPath(path).name for path in proposal.paths(Use.SIDE_FILE)],
        commands_in(folder.without_older_copies()),
        proposal.statement,
    )
    job = GUESSERS[proposal.kind].guess(clues)
    for dataset in datasets:
        _also_as_side_files(dataset, job.opened_as, files)
    keys = dict(job.keys)
    rules = {**MANIFESTS[proposal.kind].rules_of_new_problems, **keys.pop("rules", {})}
    if "program" in keys:
        keys["program"] |= proposal.program
    table = {
        "kind": proposal.kind,
        "title": proposal.title,
        "packages": proposal.packages,
        "side_files": side_files,
        "rules": rules | ({"imports": proposal.imports} if proposal.imports else {}),
        "compare": {"order": proposal.order} if proposal.order else {},
        **keys,
        "dataset": datasets,
    }
    text = tomlkit.dumps({key: value for key, value in table.items() if value}).encode()
    manifest = parse_manifest(text)
    _solutions(folder, proposal, manifest, files)
    return Assembled(files | {MANIFEST: text}, manifest, job.questions)


def _statement(folder: DroppedFolder, proposal: Proposal, files: dict[str, Content]) -> str:
    """Adds the pictures, and gives the statement so that it shows each of them."""
    document = next(iter(proposal.paths(Use.STATEMENT)), "")
    places = {}
    for path in proposal.paths(Use.PICTURE):
        places[path] = _picture_place(path, folder.files[path], files)
        files[places[path]] = (path,)
    shown = files_shown(proposal.statement, document, places)
    text = with_addresses(proposal.statement, {old: places[path] for old, path in shown.items()})
    unshown = [markdown_for(places[path]) for path in places if path not in shown.values()]
    return "\n\n".join(filter(None, [text.strip("\n"), *unshown]))


def _picture_place(path: str, file: Path, files: dict[str, Content]) -> str:
    media_type = media_type_of_file(file)
    if media_type is None:
        raise ProblemError(f"`{path}` is no picture or PDF that can be shown. Leave it out.")
    stem = plain_name(PurePosixPath(path).stem, "picture")
    return free_name(f"{PICTURES}/{stem}", files, ENDINGS[media_type])


def _add(files: dict[str, Content], place: str, path: str) -> str:
    if files.setdefault(place, (path,)) != (path,):
        raise ProblemError(f"`{path}` has the name of another file in its place. Leave one out.")
    return place


def _side_files(proposal: Proposal, dataset: str, files: dict[str, Content]) -> list[str]:
    home = f"side/{dataset}" if dataset else "side"
    paths = proposal.paths(Use.SIDE_FILE, dataset)
    return [_add(files, f"{home}/{PurePosixPath(path).name}", path) for path in paths]


def _dataset(proposal: Proposal, name: str, files: dict[str, Content]) -> dict[str, Any]:
    """Adds a dataset's files, and gives its table."""
    inputs = {}
    for group, home in (("", "shared"), (name, f"data/{name}")):
        by_name = defaultdict(list)
        for path in proposal.paths(Use.INPUT, group):
            by_name[proposal.placements[path].name or SOLE_INPUT].append(path)
        for input_name, paths in by_name.items():
            inputs[input_name] = _input(f"{home}/{input_name}", paths, files)
    table: dict[str, Any] = {"name": name, "visible": name in proposal.visible}
    if list(inputs) == [SOLE_INPUT]:
        table["input"] = inputs[SOLE_INPUT]
    elif inputs:
        table["input"] = tomlkit.inline_table()
        table["input"].update(inputs)
    if expected := proposal.paths(Use.EXPECTED, name):
        table["expected"] = f"data/{name}/expected.txt"
        files[table["expected"]] = tuple(expected)
    if side_files := _side_files(proposal, name, files):
        table["side_files"] = side_files
    return table


def _also_as_side_files(
    table: dict[str, Any], opened_as: Mapping[str, str], files: dict[str, Content]
) -> None:
    """Puts a dataset's inputs into the working folder too, under the names that are opened."""
    given = table.get("input", {})
    inputs = {SOLE_INPUT: given} if isinstance(given, str) else given
    for input_name, name in opened_as.items():
        if inputs.get(input_name) in files:
            place = f"side/{table['name']}/{name}"
            files[place] = files[inputs[input_name]]
            table.setdefault("side_files", []).append(place)


def _input(home: str, paths: Sequence[str], files: dict[str, Content]) -> str:
    """Adds an input's files, and gives its path. Several are a folder, and so is a part file."""
    above = common_folder(paths)
    places = [_add(files, f"{home}/{path.removeprefix(above)}", path) for path in paths]
    is_a_part = PurePosixPath(paths[0]).name.startswith("part-")
    return home if len(paths) > 1 or is_a_part else places[0]


def _own_name(proposal: Proposal, path: str) -> str:
    name = posixpath.normpath(proposal.placements[path].name or PurePosixPath(path).name)
    if not re.fullmatch(r"[^/.\\][^/\\]*(/[^/.\\][^/\\]*)*", name) or not name.isprintable():
        raise ProblemError(f"Give `{path}` a plain name, such as `mapper.py`.")
    return name


def _solutions(
    folder: DroppedFolder, proposal: Proposal, manifest: Manifest, files: dict[str, Content]
) -> None:
    """Adds the solutions. One that has only the script with its mistake borrows the others."""
    reference = {_own_name(proposal, path): path for path in proposal.reference_paths}
    for name, verdict in proposal.verdicts.items():
        is_reference = verdict == THE_REFERENCE
        own: dict[str, Content] = {}
        for path in proposal.paths(Use.SOLUTION, name):
            _add(
                own, GUESSERS[proposal.kind].name_as_in(reference, _own_name(proposal, path)), path
            )
        paths = {script: str(content[0]) for script, content in own.items()}
        if paths and not manifest.upload_rules.takes_whole_tree:
            paths = reference | paths
        folder_name = "former-reference" if name == THE_REFERENCE else name
        home = REFERENCE if is_reference else f"solutions/{verdict}/{folder_name}"
        files |= {f"{home}/{script}": folder.source(path) for script, path in paths.items()}
