"""Says where a program's answer was looked for, and what the program wrote instead."""

import posixpath
import re
from collections.abc import Sequence

from core.text.display import listed
from sandbox.program_jail.jail import ProgramJail
from worker.kinds.program.paths import shown_path

_LISTED_PLACES = 5
_ADDED_FOLDERS = re.compile(r"/(?:[^/=]*=|_spark_metadata$)")
_NOT_THE_PROGRAMS = ("/tmp/.hadoop/", "/etc/")


def files_left(jail: ProgramJail) -> list[str]:
    """Lists what the program has written, by its paths in the jail."""
    return [path for path in jail.scratch.files() if not path.startswith(_NOT_THE_PROGRAMS)]


def explain_missing_answer(answer_path: str, written: Sequence[str], has_run_a_job: bool) -> str:
    """Words the failure of a program that ended well, and left nothing at `answer_path`."""
    fact = f"The program ended, but its answer is not at `{shown_path(answer_path)}`."
    places = dict.fromkeys(map(_file_or_its_parts, written))
    if places:
        names = [f"`{shown_path(place)}`" for place in places]
        more = ["more"] if len(names) > _LISTED_PLACES else []
        return f"{fact} It wrote {listed(names[:_LISTED_PLACES] + more)}."
    if has_run_a_job:
        return f"{fact} It left no file with anything in it."
    return f"{fact} It ran no job, and wrote no file."


def _file_or_its_parts(path: str) -> str:
    """Names a part by its folder, above any that `partitionBy` or a stream's sink has added."""
    folder, name = posixpath.split(path)
    if name.startswith("part-") or folder.endswith("/_spark_metadata"):
        return f"{_ADDED_FOLDERS.split(folder)[0]}/"
    return path
