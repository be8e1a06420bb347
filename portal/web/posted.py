"""Hands a route its form: `form: Posted[ItsForm]`."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import Depends, Request
from starlette.datastructures import FormData

from core.uploads.unpack import Source
from portal.web.forms import Form, FormInput, FormT, SentFields


class Posted(FormInput[FormT]):
    """A `FormInput` as a route's parameter.

    It is a dependency, because FastAPI reads a body that it knows of before any dependency runs,
    and so before the guards that decide how much may be read.
    """

    def __class_getitem__(cls, model: type[Form]) -> object:
        """Makes `Posted[ItsForm]` a dependency that knows its model. To mypy it is a generic."""

        async def read_form(request: Request) -> AsyncIterator[FormInput[Form]]:
            async with request.form() as form:  # closes its uploaded files once the route is done
                yield FormInput(model, _sent_fields(form))

        return Annotated[FormInput[Form], Depends(read_form)]


def _sent_fields(form: FormData) -> SentFields:
    texts = []
    files = []
    for name, value in form.multi_items():
        if isinstance(value, str):
            texts.append((name, value))
        else:
            files.append((name, Source(value.filename or "", value.file)))
    return SentFields(texts, files)
