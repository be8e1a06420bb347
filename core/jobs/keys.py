"""How a job cuts lines into keys and values, and sorts and partitions the keys."""

import re
from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from core.base import Frozen

_FLAGS_OPTION = re.compile(r"-[nr]{1,2}")
_KEY_OPTION = re.compile(r"-k([1-9]\d?)([nr]{0,2})(?:,([1-9]\d?)([nr]{0,2}))?")


@dataclass(frozen=True)
class KeyRange:
    """Fields `first` to `last` of a key, counted from 1. Without `last`, to the key's end."""

    first: int
    last: int | None
    numeric: bool
    reverse: bool

    def __str__(self) -> str:
        option = f"-k{self.first}"
        if self.last:
            option += f",{self.last}"
        if self.numeric:
            option += "n"
        if self.reverse:
            option += "r"
        return option


def key_ranges(options: str) -> list[KeyRange]:
    """Reads options as Hadoop's KeyFieldBasedComparator takes them: `-k1,1 -k2,2nr`."""
    words = re.sub(r"-k\s+", "-k", options).split()
    overall_flags = "".join(word for word in words if _FLAGS_OPTION.fullmatch(word))
    key_options = [word for word in words if not _FLAGS_OPTION.fullmatch(word)]
    ranges = []
    for word in key_options or ["-k1"]:
        found = _KEY_OPTION.fullmatch(word)
        if found is None or int(found[3] or 99) < int(found[1]):
            raise ValueError('key options such as "-k1,1" or "-k1,1 -k2,2nr"')
        own_flags = found[2] + (found[4] or "")
        flags = own_flags or overall_flags
        last = int(found[3]) if found[3] else None
        ranges.append(KeyRange(int(found[1]), last, "n" in flags, "r" in flags))
    return ranges


def last_field(options: str) -> int:
    """The highest field number that the options name."""
    return max(each.last or each.first for each in key_ranges(options))


def _separator(text: str) -> str:
    """Validates a separator."""
    text = text.replace("\\t", "\t")  # as typed in a form, or in TOML's single quotes
    # Hadoop would expand "${" as a variable.
    if not re.fullmatch(r"[\t -~]{1,8}", text) or "${" in text:
        raise ValueError("a tab, or 1 to 8 printable ASCII characters")
    return text


def _key_options(options: str) -> str:
    """Validates key options, and writes them in one standard form."""
    return " ".join(map(str, key_ranges(options)))


Separator = Annotated[str, AfterValidator(_separator)]
KeyOptions = Annotated[str, Field(max_length=200), AfterValidator(_key_options)]


class KeyRules(Frozen):
    """How one stage cuts, sorts and partitions its keys. Each default is Hadoop's."""

    separator: Separator = "\t"
    key_fields: int = Field(default=1, ge=1, le=99)
    partition: KeyOptions | None = None
    sort: KeyOptions | None = None
    reducer_input_separator: Separator = "\t"
    reducer_separator: Separator = "\t"
    reducer_key_fields: int = Field(default=1, ge=1, le=99)
    output_separator: Separator = "\t"

    @property
    def field_separator(self) -> str:
        """What stands between the fields that `sort` and `partition` name."""
        return self.separator

    @property
    def has_countable_fields(self) -> bool:
        """Whether Hadoop can find the fields that `sort` and `partition` name."""
        return len(self.field_separator) == 1 or not (self.sort or self.partition)

    @model_validator(mode="after")
    def _fields_can_be_found(self) -> Self:
        if not self.has_countable_fields:
            raise ValueError("given a one-character `separator`, or Hadoop miscounts key fields")
        return self
