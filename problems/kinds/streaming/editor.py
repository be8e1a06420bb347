"""The editor's fields for a streaming problem: its stages, and its keys on other pages."""

from collections.abc import Mapping, Sequence

from problems.editor.criterion_table import CriterionTable
from problems.editor.field_types import ARGUMENTS, NAMES, NUMBER, SEPARATOR, VALUES
from problems.editor.fields import (
    Changes,
    Field,
    FieldGroup,
    Table,
    fields_in,
    read_changes,
    show_fields,
)
from problems.editor.kind_fields import Fold, FormLayout, KindFields, RepeatedTable
from problems.errors import ProblemError
from problems.kinds.streaming.shaping_fields import CHAIN_FOLD, OWN_PIPELINE
from problems.kinds.streaming.stage import MAX_MAPPERS, Stage
from problems.kinds.values import VALUES_FIELD

_ARGUMENTS_HINT = 'A script and its arguments on each line: mapper.py --top 10 "New York"'

_BASICS = FieldGroup(
    "",
    (
        Field("name", "Name", hint="Optional. Later stages can read this one by its name."),
        Field("combiner", "Combiner"),
        Field("reducer", "Reducer", hint="Leave it empty for a map-only stage."),
    ),
)
_OPTIONS = (
    FieldGroup(
        "Tasks", (Field("maps", "Splits", NUMBER, 2), Field("reducers", "Reducers", NUMBER, 1))
    ),
    FieldGroup(
        "Keys",
        (
            Field("separator", "Field separator", SEPARATOR, "\t"),
            Field("key_fields", "Fields in the key", NUMBER, 1),
            Field("partition", "Partition by", hint="For example -k1,1"),
            Field("sort", "Sort by", hint="For example -k1,1 -k2,2nr"),
            Field("reducer_input_separator", "Reducer’s input separator", SEPARATOR, "\t"),
            Field("reducer_separator", "Reducer’s output separator", SEPARATOR, "\t"),
            Field("reducer_key_fields", "Fields in the reducer’s key", NUMBER, 1),
            Field("output_separator", "Separator in part files", SEPARATOR, "\t"),
        ),
    ),
    FieldGroup(
        "Files and arguments",
        (
            Field("args", "Arguments", ARGUMENTS, hint=_ARGUMENTS_HINT, is_wide=True),
            Field("writes", "Writes a file for later stages", hint="For example ranks.txt"),
            Field("saves", "Later stages open its output as", hint="For example count.txt"),
            Field("env", "Environment variables", VALUES, hint="For example N=5 TOP={k}"),
        ),
    ),
    FieldGroup(
        "Repeating",
        (
            Field("repeat.rounds", "Rounds, at most", NUMBER),
            Field("repeat.threshold", "Stop when no number moves more than", NUMBER),
            Field(
                "repeat.feeds",
                "Each round replaces",
                hint="A file or an input. By default the stage’s own input.",
            ),
        ),
    ),
)
_PLAIN_FIELDS = fields_in([_BASICS, *CHAIN_FOLD.groups, *_OPTIONS])
"""Those that each stand for one key, as the mappers' rows and `supplied` do not."""
_SUPPLIED = Field(
    "supplied",
    "Scripts that you supply",
    NAMES,
    hint="They are taken from the reference solution, and students never see them.",
    is_wide=True,
)


class StageTable(RepeatedTable):
    """The form for a `[[stage]]`. It has a row for each mapper and the input that it reads."""

    key = "stage"
    drawing_title = "The pipeline"
    script_mentions = ("args", "chain.last.args", "optional", "supplied")

    def layout(self, table: Table) -> FormLayout:
        count = len(_mappers_by_source(table))
        rows = [FieldGroup("", _mapper_row(row)) for row in range(count)]
        spare_row = FieldGroup("Another input", _mapper_row(count))
        others = [spare_row, *_OPTIONS, FieldGroup("", [_SUPPLIED])]
        more = Fold("More inputs, keys, arguments and repeating", others)
        return FormLayout(groups=[*rows, _BASICS], folds=[CHAIN_FOLD, more])

    def show(self, table: Table) -> dict[str, str]:
        values = show_fields(_PLAIN_FIELDS, table)
        # Every row is listed, so that an open form is stale once somebody adds a mapper.
        for row in range(MAX_MAPPERS):
            values |= {f"source-{row}": "", f"mapper-{row}": ""}
        for row, (source, script) in enumerate(_mappers_by_source(table).items()):
            values |= {f"source-{row}": source, f"mapper-{row}": script}
        values[_SUPPLIED.key] = ", ".join(Stage.model_construct(**table).supplied_scripts)
        return values

    def read(self, typed: Mapping[str, str], table: Table) -> Changes:
        changes: Changes = {"mapper": _read_mappers(typed)}
        changes |= read_changes(_PLAIN_FIELDS, typed, table)
        supplied = _SUPPLIED.read(typed.get(_SUPPLIED.key, ""))
        # `supplied = true` stays as it is written, for as long as it means the same.
        every_script = Stage.model_construct(**(table | changes)).scripts
        if table.get("supplied") is not True or supplied != every_script:
            changes["supplied"] = supplied
        return changes

    def new_table(self, number: int) -> Table:
        ending = ".py" if number == 1 else f"_{number}.py"
        return {"mapper": f"mapper{ending}", "reducer": f"reducer{ending}"}

    def identity(self, table: Table) -> object:
        return table.get("name") or table.get("mapper")

    def scripts(self, table: Table) -> dict[str, str]:
        mappers = _mappers_by_source(table).values()
        others = {key: table[key] for key in ("combiner", "reducer") if key in table}
        return {f"mapper-{row}": script for row, script in enumerate(mappers)} | others

    def follow_name(self, table: Table, old: str, new: str) -> Changes:
        mappers = _mappers_by_source(table)
        if old not in mappers or new in mappers:
            return {}
        changes: Changes = {
            "mapper": {new if source == old else source: mappers[source] for source in mappers}
        }
        if table.get("repeat", {}).get("feeds") == old:
            changes["repeat.feeds"] = new
        return changes

    def suggestions(self, tables: Sequence[Table], input_names: Sequence[str]) -> list[str]:
        return list(dict.fromkeys([*input_names, *self.names(tables)]))


def _mapper_row(row: int) -> list[Field]:
    number = f" {row + 1}" if row else ""
    hint = "" if row else "Empty: the stage before, or for the first stage the dataset."
    return [
        Field(f"mapper-{row}", f"Mapper{number}"),
        Field(f"source-{row}", f"Input{number}", hint=hint, has_suggestions=True),
    ]


def _mappers_by_source(table: Table) -> dict[str, str]:
    """Gives a stage's mappers by the input that each reads, which is empty for the usual one."""
    mapper = table["mapper"]
    return mapper if isinstance(mapper, dict) else {"": mapper}


def _read_mappers(typed: Mapping[str, str]) -> str | dict[str, str]:
    """Reads the mappers' rows into the value of the key `mapper`."""
    rows = []
    for row in range(MAX_MAPPERS):
        if script := typed.get(f"mapper-{row}", "").strip():
            rows.append((typed.get(f"source-{row}", "").strip(), script))
    if not rows:
        raise ProblemError("Name the stage’s mapper, such as `mapper.py`.")
    by_source = dict(rows)
    if len(rows) > 1 and ("" in by_source or len(by_source) < len(rows)):
        raise ProblemError("With several mappers, name a different input for each to read.")
    if "" in by_source:
        return by_source[""]
    return by_source


EDITOR_FIELDS = KindFields(
    rules=[Field("helpers", "Helper modules to hand in", NAMES, hint="For example common.py")],
    dataset=[
        Field("args", "More arguments", ARGUMENTS, hint=_ARGUMENTS_HINT, is_wide=True),
        VALUES_FIELD,
        Field("threshold", "Threshold for a repeated stage", NUMBER),
    ],
    repeated=StageTable(),
    criteria=CriterionTable(has_stages=True),
    more_rules=[OWN_PIPELINE],
)
