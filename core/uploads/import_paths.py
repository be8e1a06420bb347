"""Which of a submission's files a script sees, and which of them an import loads.

A submission is its files by name: one for each role, and the modules that those import, such as
`util.py` or `lib/__init__.py`. Where two scripts mean different files by one name, the second is
kept in a folder for that script alone, as `for reducer_2.py/util.py`.

The jail that reads scripts for similarity runs this too, so it needs only the standard library.
"""

from collections.abc import Collection, Mapping

PACKAGE_FILE = "__init__.py"
_PRIVATE = "for "


def private_folder(role: str) -> str:
    """The folder within a submission whose files only this role's script sees."""
    return f"{_PRIVATE}{role}/"


def files_seen_by(role: str, names: Collection[str]) -> dict[str, str]:
    """The name within the submission of each file in a script's jail, by its name there."""
    folder = private_folder(role)
    shared = {name: name for name in names if not name.startswith(_PRIVATE)}
    return shared | {name.removeprefix(folder): name for name in names if name.startswith(folder)}


def combined(submissions: Mapping[str, Mapping[str, bytes]]) -> dict[str, bytes]:
    """Takes each role's script from the submission given for it, with the files that it imports.

    No script sees a file of another submission, so each behaves as it does among its own.
    """
    files = {}
    for role, submission in submissions.items():
        for name, stored in files_seen_by(role, submission).items():
            files[role if name == role else private_folder(role) + name] = submission[stored]
    return files


def top_name(file: str) -> str:
    """What an import of this file starts with: `lib` for `lib/util.py`."""
    return file.split("/")[0].removesuffix(".py")


def absolute_name(module: str, importer: str) -> str | None:
    """`lib.text` for `.text` in `lib/util.py`. None if the dots lead out of every package."""
    name = module.lstrip(".")
    dots = len(module) - len(name)
    if not dots:
        return module
    package = importer.split("/")[:-dots]
    return ".".join([*package, name]).rstrip(".") if package else None


def files_loaded(module: str, files: Collection[str]) -> list[str]:
    """The files that Python runs to import a dotted name, whose end may be a module's attribute.

    `lib.*` may load any module of the package, by its `__all__`.
    """
    loaded: list[str] = []
    folder = ""
    for part in module.split("."):
        if part == "*":
            return loaded + [file for file in files if file.startswith(folder)]
        if f"{folder}{part}/{PACKAGE_FILE}" in files:
            loaded.append(f"{folder}{part}/{PACKAGE_FILE}")
        elif f"{folder}{part}.py" in files:
            return [*loaded, f"{folder}{part}.py"]
        elif not any(file.startswith(f"{folder}{part}/") for file in files):
            break
        folder += f"{part}/"
    return loaded
