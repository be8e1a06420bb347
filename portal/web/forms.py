"""The base of every form: a Pydantic model that is read from the fields which a browser sent.

A route takes `form: Posted[ItsForm]` and calls `form.validated()`. Validating is a step of its
own, so that it follows the checks of access, and any lock or comparison of stamps.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic.fields import FieldInfo

from core.uploads.unpack import Source
from portal.web.exceptions import FormError


class Form(BaseModel):
    """A form's values, once they are checked. `portal.web.fields` has the types for its fields.

    Fields are checked in the order written, and the first that is wrong refuses the form. One that
    was not sent has its default, or without a default counts as empty. Others are ignored.
    """

    model_config = ConfigDict(frozen=True, validate_default=True, defer_build=True)


@dataclass(frozen=True)
class SentFields:
    """All that a browser sent, as pairs of a name and a value, in order."""

    texts: Sequence[tuple[str, str]] = ()
    files: Sequence[tuple[str, Source]] = ()

    @cached_property
    def typed(self) -> dict[str, str]:
        """The text by name. Of a name that is repeated, the last."""
        return dict(self.texts)


@dataclass(frozen=True)
class ReadWith:
    """Marks a field whose value is not simply the text that was sent under its name."""

    read: Callable[[SentFields, str], object]
    """Is given the field's name. It returns None if the field counts as not sent."""


FormT = TypeVar("FormT", bound=Form)


@dataclass(frozen=True)
class FormInput(Generic[FormT]):
    """What was sent for a form, before it is validated."""

    model: type[FormT]
    sent: SentFields

    @property
    def typed(self) -> dict[str, str]:
        """The text as it was sent, which is what a stamp is compared with."""
        return self.sent.typed

    def validated(self, **context: object) -> FormT:
        """Checks every field, and raises `FormError` for the first that is wrong.

        `context` is what validators need to know, such as the `zone` that `fields.moment` takes.
        """
        values = {}
        for attribute, field in self.model.model_fields.items():
            name = field.alias or attribute
            value = self._value_of(name, field)
            if value is not None:
                values[name] = value
        try:
            return self.model.model_validate(values, context=context)
        except ValidationError as error:
            first = error.errors()[0]
            raise wrong_field(first["loc"][0], first["msg"]) from error

    def _value_of(self, name: str, field: FieldInfo) -> object:
        for marker in field.metadata:
            if isinstance(marker, ReadWith):
                return marker.read(self.sent, name)
        return self.typed.get(name, "" if field.is_required() else None)


def wrong_field(name: object, reason: str) -> FormError:
    """Words a fault that Pydantic found, in a field that has no message of its own."""
    return FormError(f"The field “{name}” is wrong. {reason}.")
