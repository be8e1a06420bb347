"""Writes each row of a Parquet file as one object of JSON, much as Spark's `write.json` would."""

import base64
import datetime
import json
import math
import struct
from collections.abc import Iterator
from typing import Any

import pyarrow
import pyarrow.parquet
from pyarrow import types

_BATCH_ROWS = 4096
_NOT_NUMBERS = {"nan": '"NaN"', "inf": '"Infinity"', "-inf": '"-Infinity"'}


def json_rows(content: bytes) -> Iterator[bytes]:
    """Yields the rows, without line ends. A jail has no threads, so none is used."""
    file = pyarrow.parquet.ParquetFile(
        pyarrow.BufferReader(content), pre_buffer=False, coerce_int96_timestamp_unit="us"
    )
    fields = [(field.name, field.type) for field in file.schema_arrow]
    for batch in file.iter_batches(_BATCH_ROWS, use_threads=False):
        for row in batch.to_pylist():
            yield _object(row, fields).encode(errors="replace")


def _object(row: "dict[str, Any]", fields: "list[tuple[str, Any]]") -> str:
    """Writes a row or a struct. Spark leaves out a member that is null."""
    members = [
        f"{_string(name)}:{_value(row[name], its_type)}"
        for name, its_type in fields
        if row[name] is not None
    ]
    return "{" + ",".join(members) + "}"


def _value(value: Any, its_type: Any) -> str:
    if isinstance(value, str):
        return _string(value)
    if value is None or isinstance(value, int):
        return json.dumps(value)
    if isinstance(value, float):
        return _float(value, is_single=types.is_float32(its_type))
    if types.is_decimal(its_type):
        return f"{value:f}"
    if types.is_struct(its_type):
        return _object(value, [(field.name, field.type) for field in its_type])
    if types.is_map(its_type):
        members = [f"{_string(str(key))}:{_value(item, its_type.item_type)}" for key, item in value]
        return "{" + ",".join(sorted(members)) + "}"
    if isinstance(value, list):
        return "[" + ",".join(_value(item, its_type.value_type) for item in value) + "]"
    if isinstance(value, datetime.datetime):
        return _string(_moment(value))
    return _string(base64.b64encode(value).decode() if isinstance(value, bytes) else str(value))


def _string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _float(value: float, is_single: bool) -> str:
    """Writes the shortest number that stands for the value: a `float` 4.12 is not 4.1199998."""
    if not math.isfinite(value):
        return _NOT_NUMBERS[repr(value)]
    if is_single:
        for digits in range(1, 10):
            short = float(f"{value:.{digits}g}")
            if abs(short) < 3.4028235e38 and struct.pack("f", short) == struct.pack("f", value):
                return repr(short)
    return repr(value)


def _moment(value: datetime.datetime) -> str:
    """Writes a timestamp in UTC, which is the time zone of every program."""
    if value.tzinfo:
        value = value.astimezone(datetime.UTC).replace(tzinfo=None)
    return value.isoformat(timespec="milliseconds") + "Z"
