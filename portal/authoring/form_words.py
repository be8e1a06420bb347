"""Names the field that a fault in `problem.toml` is about, for somebody who uses the forms."""

import re

from portal.authoring.manifest_fields import dataset_fields, rule_groups
from problems.editor.fields import fields_in
from problems.manifest import Manifest
from problems.problem import MANIFEST

_FAULT = re.compile(rf"{re.escape(MANIFEST)}, (?P<key>\S+): (?P<complaint>.*)", re.DOTALL)
_INDEX = re.compile(r"\[\d+\]")


def in_form_words(fault: str, manifest: Manifest) -> str:
    """Puts a field's label before its key. A fault that is about no field stays as it is."""
    found = _FAULT.fullmatch(fault)
    if found is None:
        return fault
    labels = _labels(manifest)
    key = _INDEX.sub("", found["key"])
    while key and key not in labels:  # the fault may be about one item of a field's value
        key = key.rpartition(".")[0]
    return f"“{labels[key]}”, the key {found['key']}: {found['complaint']}" if key else fault


def faults_of_tables(manifest: Manifest, *tables: str) -> list[str]:
    """Lists what a page's forms have saved that does not fit together yet."""
    of_tables = []
    for fault in manifest.faults():
        found = _FAULT.fullmatch(fault)
        if found and found["key"] != "stage" and re.split(r"[.\[]", found["key"])[0] in tables:
            of_tables.append(in_form_words(fault, manifest))
    return of_tables


def _labels(manifest: Manifest) -> dict[str, str]:
    """Gives the label of every field, by its dotted key without any index."""
    labels = {field.key: field.label for field in fields_in(rule_groups(manifest))}
    for field in dataset_fields(manifest, {"generator": {}}):
        labels[f"dataset.{field.key}"] = field.label
    for repeated in manifest.editor_fields.by_section.values():
        for field in repeated.layout(repeated.new_table(1)).fields:
            key = field.key.removesuffix("-0")  # the first of several rows stands for their key
            labels[f"{repeated.key}.{key}"] = field.label
    return labels
