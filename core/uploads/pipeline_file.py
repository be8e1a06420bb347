"""Finds a student's `pipeline.toml` in an upload, and the scripts that it names.

It only searches the text, so that a file with a mistake still brings its scripts along, and the
report can say what the mistake is.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePosixPath

from core.uploads.errors import UploadError
from core.uploads.languages import PYTHON
from core.uploads.mend import plain_text
from core.uploads.unpack import MAX_BUILD_FILE
from core.uploads.varying import PIPELINE_FILE

WITH_PIPELINE_FILE = replace(
    PYTHON,
    build_file_pattern=r"^pipeline( ?\(\d+\))?\.toml(\.txt)?$",
    unused_note="Not run: {names}. Only the scripts that the problem or your pipeline.toml names "
    "are run, with the files that they import.",
)
"""Python, where a student may also hand in a `pipeline.toml`."""

COMMAND_START = r"(?:python(?:3[.\d]{0,5})? {1,9})?(?:\./)?"
"""What may stand before a script's name, as on Hadoop's command line. It changes nothing."""

_QUOTES = "[\"'\u2018-\u201e]{0,3}"  # wrong ones and none too
# Other strings and comments are matched too, so that nothing within them is taken for a value.
_SCRIPT_AS_VALUE = re.compile(
    rf"""=[ \t]*{_QUOTES}{COMMAND_START}(?P<script>\w[\w.-]{{0,96}}\.py)(?![\w.]){_QUOTES}"""
    r"""|"[^"\n]*"|'[^'\n]*'|\#.*""",
    re.ASCII,
)


def find_pipeline_file(files: Mapping[str, bytes]) -> str | None:
    """Gives the path of the one that is meant: the outermost, and then the one not renamed."""

    def rank(path: str) -> tuple[int, bool]:
        return path.count("/"), PurePosixPath(path).name != PIPELINE_FILE

    paths = sorted(filter(WITH_PIPELINE_FILE.is_build_file, files), key=rank)
    if not paths:
        return None
    best = paths[0]
    for other in paths:
        if rank(other) == rank(best) and files[other] != files[best]:
            raise UploadError(f"{best} and {other} differ. Send only the one that you mean.")
    if len(files[best]) >= MAX_BUILD_FILE:  # only its start was read
        raise UploadError(f"{best} is too large. Keep it under {MAX_BUILD_FILE // 1024} KB.")
    return best


def scripts_named_in(pipeline: bytes) -> list[str]:
    """Lists the scripts that stand as a key's value, as mappers, combiners and reducers do."""
    text = plain_text(pipeline[:MAX_BUILD_FILE]).decode(errors="replace")
    scripts = (found["script"] for found in _SCRIPT_AS_VALUE.finditer(text))
    return list(dict.fromkeys(filter(None, scripts)))[: PYTHON.max_sources]
