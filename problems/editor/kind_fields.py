"""What a kind of job adds to the editor. Any key can also be edited in `problem.toml` itself."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from problems.editor.field_types import NAMES
from problems.editor.fields import (
    Changes,
    Field,
    FieldGroup,
    Table,
    fields_in,
    read_changes,
    show_fields,
)


def packages_field(hint: str) -> Field:
    """Makes the field for `packages`, which every kind has among its rules."""
    return Field("packages", "Python packages", NAMES, hint=hint, is_wide=True)


@dataclass(frozen=True)
class Fold:
    """Fields that are seldom needed, and are hidden until the label is clicked."""

    label: str
    groups: Sequence[FieldGroup]


@dataclass(frozen=True)
class FormLayout:
    """The fields of one table's form."""

    groups: Sequence[FieldGroup]
    folds: Sequence[Fold] = ()

    @property
    def fields(self) -> list[Field]:
        return fields_in([*self.groups, *(group for fold in self.folds for group in fold.groups)])


class RepeatedTable(ABC):
    """A list of tables, such as `[[stage]]`, with a page on which to add, change and order them.

    A subclass gives `key` and `layout`. Where a field does not simply stand for one key, it also
    overrides `show` and `read`.
    """

    key: ClassVar[str]
    """The tables' name in `problem.toml`, which is also what the page calls one of them."""
    drawing_title: ClassVar[str] = "The job"
    introduction: ClassVar[str] = ""
    """Says what such a table is for, above the form that adds one."""
    script_mentions: ClassVar[Sequence[str]] = ()
    """The dotted keys of its lists and tables that go by the names of its scripts."""

    @property
    def plural(self) -> str:
        return f"{self.key}s"

    @abstractmethod
    def layout(self, table: Table) -> FormLayout:
        """Lays out the form for one table."""

    def show(self, table: Table) -> dict[str, str]:
        """Gives the text of each control of a table's form, by its name."""
        return show_fields(self.layout(table).fields, table)

    def read(self, typed: Mapping[str, str], table: Table) -> Changes:
        """Reads what a form changes in its table, which is empty for a new one."""
        return read_changes(self.layout(table).fields, typed, table)

    def new_table(self, number: int) -> Table:
        """Gives what the form for adding a table starts with. `number` counts from 1."""
        return {}

    def names(self, tables: Sequence[Table]) -> list[str]:
        """Gives each table's name, or else its number."""
        return [table.get("name") or str(number) for number, table in enumerate(tables, 1)]

    def title_of(self, name: str) -> str:
        """Gives what a sentence calls the table with one of those names."""
        return f"{self.key} {name}" if name.isdigit() else f"the {self.key} {name}"

    def identity(self, table: Table) -> object:
        """Gives what a table is known by, so that an open form finds it after it has moved."""
        return table.get("name") or table

    def scripts(self, table: Table) -> dict[str, str]:
        """Gives the scripts that a table runs, by their places. Another in a place is a rename."""
        return {}

    def follow_name(self, table: Table, old: str, new: str) -> Changes:
        """Gives the changes to a table when another of its list, which it may name, is renamed."""
        return {}

    def suggestions(self, tables: Sequence[Table], input_names: Sequence[str]) -> list[str]:
        """Lists the words that fields with `has_suggestions` offer, given the datasets' inputs."""
        return []


@dataclass(frozen=True)
class KindFields:
    """The fields for a kind's own keys, by the page that they are on."""

    rules: Sequence[Field] = ()
    """For keys at the top of the file. They join the rules for scripts."""
    dataset: Sequence[Field] = ()
    """For keys of each dataset."""
    new_dataset: Sequence[Field] = ()
    """Those of them that are already asked for when a dataset is added."""
    repeated: RepeatedTable | None = None
    criteria: RepeatedTable | None = None
    more_rules: Sequence[FieldGroup] = ()
    """Groups that follow the limits."""
    rule_groups: Sequence[FieldGroup] = ()
    """For a kind in another language than Python. They stand in place of the rules for scripts."""

    @property
    def by_section(self) -> dict[str, RepeatedTable]:
        """Its lists of tables, by the name in the address of each one's page."""
        lists = {"stages": self.repeated, "criteria": self.criteria}
        return {section: each for section, each in lists.items() if each}
