"""Answers that are files."""

from collections.abc import Mapping
from pathlib import Path

from fastapi import Response
from fastapi.responses import StreamingResponse

from problems.package import package_blocks


def zip_response(name: str, files: Mapping[str, Path | bytes]) -> Response:
    """Streams the files as a download called `name`.zip."""
    headers = {"Content-Disposition": f'attachment; filename="{name}.zip"'}
    return StreamingResponse(package_blocks(name, files), 200, headers, "application/zip")
