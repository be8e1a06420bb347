"""A form as the web framework hands it over, for routes that have no `Form` model."""

from collections.abc import Iterable
from typing import Annotated

from fastapi import Depends, Form, Request
from starlette.datastructures import FormData, UploadFile

from core.uploads.unpack import Source
from portal.web.exceptions import FormError

Typed = Annotated[str, Form(max_length=2000)]


def uploaded_files(values: Iterable[UploadFile | str]) -> list[Source]:
    """The files among the values of a form's field."""
    files = [each for each in values if isinstance(each, UploadFile)]
    return [Source(each.filename or "", each.file) for each in files]


async def _form(request: Request) -> FormData:
    return await request.form()


WholeForm = Annotated[FormData, Depends(_form)]


async def _typed(form: WholeForm) -> dict[str, str]:
    return {name: value for name, value in form.items() if isinstance(value, str)}


TypedForm = Annotated[dict[str, str], Depends(_typed)]


def uploaded(form: FormData) -> UploadFile:
    file = form.get("file")
    if not isinstance(file, UploadFile) or not file.filename:
        raise FormError("Choose a file.")
    return file
