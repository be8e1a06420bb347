"""Reads the FILE arguments of a command into the scripts that are graded."""

import os
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from core.text.display import listed
from core.uploads.archive import UploadError
from core.uploads.left_out import shortened
from core.uploads.members import PACKAGE_FOLDERS, VIRTUAL_ENVIRONMENT, is_clutter
from core.uploads.roles import is_for_another_stage
from core.uploads.selection import Selection, require_scripts, unpack_for
from core.uploads.unpack import Source, read_script, shown_name, unpack
from problems.key_errors import nearest


def read_files(
    arguments: Sequence[str], roles: Sequence[str], reserved: Collection[str] = ()
) -> Selection:
    """Each argument is a script, a folder, an archive or ROLE=PATH."""
    paths, assigned = _parse(arguments, roles)
    with _readable():
        other_roles = [role for role in roles if role not in assigned]
        found, matching = unpack_for(_sources(paths), other_roles, reserved)
        chosen = dict(matching.chosen)
        for role, path in assigned.items():
            chosen[role] = _include(path, found.scripts)
            found.ignored.pop(chosen[role], None)
    require_scripts(found)
    selection = Selection(roles, reserved, found.scripts, chosen, shortened(found.ignored))

    # Offering `map0.py` as `map2.py` would put a pipeline out of order. The report names both.
    modules = set(selection.names.values()) - set(chosen.values())
    questions = [
        f"Which file is {role}: {listed(candidates, 'or')}? Say so with {role}=PATH."
        for role, candidates in matching.open.items()
        if not all(path in modules or is_for_another_stage(role, path) for path in candidates)
    ]
    if questions:
        raise UploadError("\n".join([*selection.reasons, *questions]))
    return selection


def scripts_under(path: Path) -> dict[str, bytes]:
    with _readable():
        found = unpack(_sources([path]))
    require_scripts(found)
    return found.scripts


def files_under(folder: Path) -> Iterator[tuple[str, Path]]:
    """Each of a person's own files by its path within the folder.

    A folder of installed packages is not entered, and comes with a slash at its end.
    """
    for parent, folders, names in os.walk(folder):
        for name in sorted(folders):
            each = Path(parent, name)
            if is_clutter(name) and name not in PACKAGE_FOLDERS:
                folders.remove(name)
            elif name in PACKAGE_FOLDERS or os.path.exists(each / VIRTUAL_ENVIRONMENT):
                folders.remove(name)
                yield f"{each.relative_to(folder).as_posix()}/", each
        folders.sort()
        for each in (Path(parent, name) for name in sorted(names)):
            if not is_clutter(each.name) and os.path.isfile(each):
                yield each.relative_to(folder).as_posix(), each


def _parse(arguments: Sequence[str], roles: Sequence[str]) -> tuple[list[Path], dict[str, Path]]:
    """The plain paths, and those that are given for a role."""
    paths, assigned = [], {}
    for argument in arguments:
        role, equals, path = argument.partition("=")
        if not equals or os.path.exists(argument):
            paths.append(Path(argument))
        elif role in roles:
            assigned[role] = Path(path).expanduser()
        else:
            raise UploadError(
                f"This problem has no script {role}.{nearest(role, roles)} "
                f"It takes {listed(list(roles))}."
            )
    return paths, assigned


def _sources(paths: list[Path]) -> list[Source]:
    sources = []
    for path in paths:
        if path.is_dir():
            sources += [Source(name, each, is_in_folder=True) for name, each in files_under(path)]
        else:
            sources.append(Source(_name_of(path), path))
    return sources


def _name_of(path: Path) -> str:
    """With its folder's name, for `stage1/mapper.py stage2/mapper.py`."""
    name = f"{path.parent.name}/{path.name}" if path.parent.name else path.name
    return path.name if is_clutter(name) else name


def _include(path: Path, scripts: dict[str, bytes]) -> str:
    """Adds a file to `scripts`, unless another argument brought it, and returns its name there."""
    with path.open("rb") as file:
        content = read_script(str(path), file)
    for name, known in scripts.items():
        if known == content and name.rpartition("/")[2] == path.name:
            return name
    name = shown_name(_name_of(path))
    while name in scripts:
        name = f"another/{name}"
    scripts[name] = content
    return name


@contextmanager
def _readable() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        name = error.filename or "One of the files"
        raise UploadError(f"{name} cannot be read: {error.strerror or error}.") from error
