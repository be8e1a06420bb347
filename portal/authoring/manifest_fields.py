"""The editor's fields for the keys that every kind of job has, with the kind's own among them."""

from core.jobs.limits import Limits
from problems.criteria import criteria_of
from problems.dataset import SOLE_INPUT
from problems.editor.comparison_fields import comparison_group
from problems.editor.field_types import (
    CHOICE,
    FLAG,
    IMPORTS,
    NAMES,
    NAMES_OR_NONE,
    NUMBER,
    WORDS,
)
from problems.editor.fields import Field, FieldGroup, Table
from problems.editor.kind_fields import packages_field
from problems.manifest import DEFAULT_PYTHON, Manifest

_STRICTNESS = (("require", "Required"), ("warn", "Warn, and grade as if mended"))
_SHEBANGS = (
    ("python3", "Any that starts Python 3"),
    ("require", "Only /usr/bin/env python3"),
    _STRICTNESS[1],
)

_BASICS = (
    Field("name", "Name"),
    Field("points", "Points", NUMBER, 1),
    Field("visible", "Students may download it and see their diff", FLAG, False),
)
_TIME_LIMIT = Field(
    "cpu_seconds",
    "CPU time (s)",
    NUMBER,
    hint="If empty, the problem’s limit. Up to 1 MB, it is scaled from the reference’s time.",
)
_GENERATOR = (
    Field("generator.args", "Generator’s arguments", WORDS),
    Field("generator.inputs", "Inputs that it makes", NAMES, [SOLE_INPUT]),
)


def new_dataset_fields(manifest: Manifest) -> list[Field]:
    """Lists the fields of the form that adds a dataset."""
    return [*_BASICS, *manifest.editor_fields.new_dataset]


def dataset_fields(manifest: Manifest, dataset: Table) -> list[Field]:
    """Lists the fields of the form that changes a dataset."""
    fields = [*_BASICS, *manifest.editor_fields.dataset, _TIME_LIMIT]
    for each in criteria_of(manifest):
        if each.has_points:
            key = f"criteria.{each.name}.points"
            fields.append(Field(key, f"Points for {each.name}", NUMBER, each.points))
    if "generator" in dataset:
        fields += _GENERATOR
    return fields


def rule_groups(manifest: Manifest) -> list[FieldGroup]:
    """Lists the fields of the page of rules, but for those of single scripts."""
    for_code = manifest.editor_fields.rule_groups or [_scripts(manifest)]
    return [
        *for_code,
        _limits(manifest),
        *manifest.editor_fields.more_rules,
        comparison_group(manifest.wording.automatic_order),
        _grading(manifest),
    ]


def script_fields(script: str) -> list[Field]:
    """Lists the fields for one script's own rules. In the form, each name starts `SCRIPT:`.

    Their keys are those within the script's own table, since a dotted key cannot hold its name.
    """
    return [
        Field("imports", f"{script} may import", IMPORTS),
        Field("forbid", f"{script} may not use", NAMES_OR_NONE),
    ]


def _scripts(manifest: Manifest) -> FieldGroup:
    fields = [
        Field("python", "Python", default=DEFAULT_PYTHON),
        Field("rules.imports", "May import", IMPORTS, "stdlib", "Modules, stdlib or none."),
        Field("rules.forbid", "May not use", NAMES, hint="For example sorted, open, while"),
        *manifest.editor_fields.rules,
        Field("rules.shebang", "Shebang", CHOICE, "require", choices=_SHEBANGS),
        Field("rules.line_endings", "LF line endings", CHOICE, "require", choices=_STRICTNESS),
        packages_field("Beyond the standard library: numpy, pandas"),
    ]
    return FieldGroup("Scripts", fields)


def _limits(manifest: Manifest) -> FieldGroup:
    defaults: Limits = type(manifest).model_fields["limits"].default
    fields = [
        Field("limits.memory_mb", "Memory (MB)", NUMBER, defaults.memory_mb),
        Field("limits.cpu_seconds", "CPU time (s)", NUMBER, defaults.cpu_seconds),
        Field("limits.output_mb", "Output (MB)", NUMBER, defaults.output_mb),
    ]
    return FieldGroup(f"Limits for each {manifest.wording.limited_unit}", fields)


def _grading(manifest: Manifest) -> FieldGroup:
    fields = [Field("stop_at_first_failure", "Stop at the first dataset that fails", FLAG, True)]
    if variations := manifest.wording.variations:
        fields.append(Field("vary_schedules", variations.option, FLAG, True))
    return FieldGroup("Grading", fields)
