"""Packs the Mapgrade that is running here into a wheel, for students to install.

No package index has Mapgrade, and its name on one may be a stranger's. The portal's own copy also
always fits the portal.
"""

import base64
import csv
import hashlib
import io
import zipfile
from collections.abc import Iterator
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from problems.problem import MANIFEST

_ROOT = Path(__file__).parents[2]
_PACKAGES = ("core", "mapgrade", "portal", "problems", "sandbox", "worker")
_LEFT_OUT = (
    "problems/library/",  # the bundled problems' solutions and hidden data
    "portal/demo/",
    "portal/static/",
)
# By ending, so that an admin's own notes or secrets in a checkout are not handed out.
_SOURCES = (".py", ".java", ".scala", ".html", ".xml", ".properties", ".lock", ".sh")
_WHEEL = "Wheel-Version: 1.0\nGenerator: mapgrade\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


@cache
def _release() -> str:
    return f"mapgrade-{distribution('mapgrade').version}"


def file_name() -> str:
    return f"{_release()}-py3-none-any.whl"


@cache
def content() -> bytes:
    """Builds the wheel. It has no bundled problem, and cannot serve a portal."""
    info = f"{_release()}.dist-info"
    files = dict(_sources()) | {f"{info}/WHEEL": _WHEEL.encode()}
    for name in ("METADATA", "entry_points.txt", "licenses/LICENSE"):
        if text := distribution("mapgrade").read_text(name):
            files[f"{info}/{name}"] = text.encode()
    files[f"{info}/RECORD"] = _record(files, f"{info}/RECORD")
    wheel = io.BytesIO()
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)  # undated, so that every web server gives the same bytes
            entry.external_attr = (0o100755 if name.endswith(".sh") else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return wheel.getvalue()


def _sources() -> Iterator[tuple[str, bytes]]:
    for package in _PACKAGES:
        # An instructor may keep problems in a checkout, with the generators of their hidden data.
        problems = {path.parent for path in (_ROOT / package).rglob(MANIFEST)}
        for path in sorted((_ROOT / package).rglob("*")):
            name = path.relative_to(_ROOT).as_posix()
            is_left_out = name.startswith(_LEFT_OUT) or "/." in name or "/solutions/" in name
            is_source = path.suffix in _SOURCES and path.is_file()
            if is_source and not is_left_out and problems.isdisjoint(path.parents):
                yield name, path.read_bytes()


def _record(files: dict[str, bytes], own_name: str) -> bytes:
    """Lists each file with its hash and size, as a wheel must."""
    record = io.StringIO()
    rows = csv.writer(record)
    for name, data in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
        rows.writerow([name, f"sha256={digest}", len(data)])
    rows.writerow([own_name, "", ""])
    return record.getvalue().encode()
