"""Reads the FILE arguments of a command into the scripts that are graded."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from core.text.display import listed
from core.uploads.errors import UploadError
from core.uploads.languages import PYTHON, SourceLanguage
from core.uploads.left_out import require_scripts
from core.uploads.members import PACKAGE_FOLDERS, VIRTUAL_ENVIRONMENT, is_clutter
from core.uploads.rules import UploadRules
from core.uploads.selection import MAIN, Selection, select
from core.uploads.unpack import Source, unpack
from problems.key_errors import nearest


def read_files(arguments: Sequence[str], rules: UploadRules) -> Selection:
    """Selects what is graded. Each argument is a script, a folder, an archive or ROLE=PATH.

    Where a main class is run, `main=CLASS` says which. `ROLE=` says that no file has that role.
    """
    paths, given = _parse(arguments, rules)
    main = given.pop(MAIN, None)
    given_for_role = {role: Path(path).expanduser() for role, path in given.items() if path}
    assigned = {role: Source(_name_of(path), path) for role, path in given_for_role.items()}
    with _readable():
        selection = select(_sources(paths), rules, assigned=assigned, main=main)
    selection = selection.without(given.keys() - assigned.keys())
    if selection.unclear_mains:
        raise UploadError(selection.ask_for_main("Say so by adding {main} to the command."))
    if questions := [_question(selection, role) for role in selection.questions]:
        raise UploadError("\n".join([*selection.reasons, *questions, *selection.naming_advice]))
    return selection


def _question(selection: Selection, role: str) -> str:
    candidates = selection.questions[role]
    if role in selection.rules.may_lack:
        return (
            f"Is {listed(candidates, 'or')} to be run as {role}? "
            f"Say so with {role}=PATH. If not, add {role}= with no path."
        )
    return f"Which file is {role}: {listed(candidates, 'or')}? Say so with {role}=PATH."


def scripts_under(path: Path, language: SourceLanguage = PYTHON) -> dict[str, bytes]:
    """Reads every script in a file, a folder or an archive, by its path."""
    with _readable():
        found = unpack(_sources([path]), language=language)
    require_scripts(found, language)
    return found.scripts


def files_under(folder: Path) -> Iterator[tuple[str, Path]]:
    """Lists each of a person's own files by its path within the folder.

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


def _parse(arguments: Sequence[str], rules: UploadRules) -> tuple[list[Path], dict[str, str]]:
    """Sorts the arguments into plain paths, and those that are given for a role."""
    roles = [MAIN] if rules.has_main_class else rules.script_names
    paths, assigned = [], {}
    for argument in arguments:
        role, equals, path = argument.partition("=")
        if not equals or os.path.exists(argument):
            paths.append(Path(argument))
        elif rules.may_take(role) or (rules.has_main_class and role == MAIN):
            assigned[role] = path
        elif MAIN in roles:
            raise UploadError(
                f"There is no file {argument}. To name a main class or script, write main=NAME."
            )
        else:
            raise UploadError(
                f"This problem has no script {role}.{nearest(role, roles)} "
                f"It takes {listed(roles)}."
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
    """Names a file together with its folder, for `stage1/mapper.py stage2/mapper.py`."""
    name = f"{path.parent.name}/{path.name}" if path.parent.name else path.name
    return path.name if is_clutter(name) else name


@contextmanager
def _readable() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        name = error.filename or "One of the files"
        raise UploadError(f"{name} cannot be read: {error.strerror or error}.") from error
