"""Words pydantic's complaints about `problem.toml` for the instructor who wrote it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails
from rapidfuzz import fuzz, process

from core.text.display import counted
from problems import key_types
from problems.manifest import Manifest
from problems.problem import MANIFEST

Key = tuple[str | int, ...]
"""The way to a value in `problem.toml`, such as `("dataset", 0, "input")`."""

MAX_FAULTS = 50

_WANTED_BY_PATTERN = {
    key_types.NAME_PATTERN: "a name of letters, digits, - and _",
    key_types.SCRIPT_PATTERN: 'a plain file name such as "mapper.py"',
    key_types.FILE_PATTERN: 'a plain file name such as "ranks.txt"',
    key_types.LINE_PATTERN: "one line of text",
    key_types.PYTHON_PATTERN: 'a version from "3.8" on, such as "3.10"',
    key_types.DOTTED_PATTERN: 'a Python name such as "json" or "sorted"',
}
_WANTED_BY_TYPE = {
    "string_type": "text in quotes",
    "tuple_type": "a list",
    "int_type": "a whole number",
    "int_parsing": "a whole number",
    "int_from_float": "a whole number",
    "float_type": "a number, with a point for decimals",
    "float_parsing": "a number, with a point for decimals",
    "bool_type": "true or false",
    "bool_parsing": "true or false",
    "dict_type": "a table",
    "model_type": "a table",
}


def fault(key: Key, complaint: str) -> str:
    """Words a fault as `problem.toml, dataset[2].input: ...`, counting from 1 as people do."""
    return f"{MANIFEST}, {key_name(key)}: {complaint}"


def key_name(key: Key) -> str:
    name = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in key)
    return name.removeprefix(".")


def name_faults(table: str, names: Sequence[str]) -> Iterator[str]:
    """Finds faults in a list of tables, such as the datasets: none at all, or two of one name."""
    if not names:
        yield fault((table,), f"a problem needs at least one {table}. Add one.")
    for name, count in Counter(names).items():
        if count > 1:
            yield fault((table,), f"{count} are named `{name}`. Give each its own name.")


def nearest(word: str, known: Iterable[str], cutoff: int = 50) -> str:
    """Suggests the known word that is most like a wrong one, as a sentence to append."""
    best = process.extractOne(word.lower(), list(known), scorer=fuzz.ratio, score_cutoff=cutoff)
    return f" Did you mean `{best[0]}`?" if best else ""


def explain(error: ValidationError, table: dict[str, Any], model: type[Manifest]) -> list[str]:
    """Words each fault that `model` found in `table`, once for each key."""
    found = key_complaints(error, table, model, model.wording.misplaced_keys)
    faults = [fault(key, complaint) for key, complaint in islice(found, MAX_FAULTS)]
    if more := sum(1 for _ in found):
        faults.append(f"{MANIFEST} has {counted(more, 'more fault')}.")
    return faults


def key_complaints(
    error: ValidationError,
    table: dict[str, Any],
    model: type[BaseModel],
    misplaced_keys: Mapping[str, str],
) -> Iterator[tuple[Key, str]]:
    """Gives each faulty key with its complaint. `misplaced_keys` has advice for unknown ones."""
    # A key that takes two forms draws a complaint for each, and a list one for each bad item.
    by_key: dict[Key, list[ErrorDetails]] = {}
    for details in error.errors():
        by_key.setdefault(_key_of(details, table), []).append(details)
    parents = {key[:length] for key in by_key for length in range(len(key))}
    for key, complaints in by_key.items():
        if key not in parents:
            yield key, _complaint(key, complaints, model, misplaced_keys)


def _key_of(details: ErrorDetails, table: Any) -> Key:
    """Finds an error's key: its location, without the steps that name one side of a union."""
    key: list[str | int] = []
    for part in details["loc"]:
        is_key = isinstance(table, dict) and part in table
        is_index = isinstance(table, list) and isinstance(part, int)
        if is_key or is_index:
            key.append(part)
            table = table[part]
    if details["type"] == "missing":
        key.append(details["loc"][-1])
    return tuple(key)


def _complaint(
    key: Key,
    complaints: list[ErrorDetails],
    model: type[BaseModel],
    misplaced_keys: Mapping[str, str],
) -> str:
    error_type = complaints[0]["type"]
    if error_type == "extra_forbidden":
        dotted = ".".join(part for part in key if isinstance(part, str))
        if advice := misplaced_keys.get(dotted):
            return advice
        return f"unknown key.{nearest(str(key[-1]), _keys_beside(key, model), cutoff=0)}"
    if error_type == "missing":
        return "this key is required. Add it."
    if _is_list_of_tables(key, model) and isinstance(complaints[0]["input"], dict):
        return f"write each one as [[{key[-1]}]], with two pairs of brackets."
    return f"should be {', or '.join(dict.fromkeys(map(_wanted, complaints)))}."


def _wanted(details: ErrorDetails) -> str:
    if details["type"] == "string_pattern_mismatch":
        return _WANTED_BY_PATTERN.get(details["ctx"]["pattern"], details["msg"])
    if details["type"] == "value_error":
        return str(details["ctx"]["error"])
    if details["type"] in ("too_long", "string_too_long"):
        return f"no longer than {details['ctx']['max_length']}"
    if details["type"] in ("too_short", "string_too_short"):
        return "something, not empty"
    return _WANTED_BY_TYPE.get(details["type"]) or details["msg"].removeprefix("Input should be ")


def _is_list_of_tables(key: Key, model: type[BaseModel]) -> bool:
    field = model.model_fields.get(str(key[0])) if len(key) == 1 else None
    if field is None or get_origin(field.annotation) is not tuple:
        return False
    return any(models_in(field.annotation))


def _keys_beside(key: Key, model: type[BaseModel]) -> list[str]:
    """Lists the keys that the table which holds `key` may have."""
    for part in key[:-1]:
        if isinstance(part, str) and part in model.model_fields:
            model = next(models_in(model.model_fields[part].annotation), model)
    return list(model.model_fields)


def models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    """Finds the models that a type annotation names, at any depth."""
    if not get_args(annotation) and isinstance(annotation, type):
        if issubclass(annotation, BaseModel):
            yield annotation
    else:
        for argument in get_args(annotation):
            yield from models_in(argument)
