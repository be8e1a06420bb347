"""The keys that a streaming problem adds to `problem.toml`, and what follows from them."""

import shlex
from collections.abc import Iterator
from typing import Self

from pydantic import Field

from core.jobs.keys import KeyRules
from core.results.verification import Remark
from core.text.display import counted
from core.uploads.rules import UploadRules
from problems.description import JobDescription, Note
from problems.kinds.streaming.description import WORDING, describe_pipeline
from problems.kinds.streaming.editor import EDITOR_FIELDS
from problems.kinds.streaming.faults import pipeline_faults
from problems.kinds.streaming.key_field_faults import key_field_faults
from problems.kinds.streaming.row_order import order_after_mappers, order_after_reducers
from problems.kinds.streaming.stage import Stage
from problems.kinds.values import DatasetWithValues
from problems.manifest import SOLE_INPUT, Dataset, Distance, Manifest, PublicKeys, Script, Words
from problems.row_order import RowOrder

_PUBLIC_STAGE_KEYS = {
    "name",
    "mapper",
    "combiner",
    "reducer",
    "maps",
    "reducers",
    "args",
    "writes",
    "repeat",
    "supplied",
    *KeyRules.model_fields,
}


class StreamingDataset(DatasetWithValues):
    """A dataset that may also give scripts more arguments, and a loop its own threshold."""

    args: dict[Script, Words] = Field(default_factory=dict)
    threshold: Distance | None = None

    @classmethod
    def public_keys(cls) -> PublicKeys:
        return super().public_keys() | {"args": True, "threshold": True}

    @property
    def arguments(self) -> object:
        return self.args, self.values

    def describe_settings(self) -> list[Note]:
        notes = [Note(code=f"{name} … {shlex.join(words)}") for name, words in self.args.items()]
        if self.threshold is not None:
            notes.append(Note(f"threshold {self.threshold:g}"))
        return [*super().describe_settings(), *notes]


class StreamingManifest(Manifest):
    """A pipeline of streaming jobs, whose scripts students hand in by role."""

    wording = WORDING
    editor_fields = EDITOR_FIELDS

    helpers: tuple[Script, ...] = Field(default=(), max_length=20)
    # A problem needs one of each, but a draft may be without.
    stage: tuple[Stage, ...] = Field(default=(), max_length=50)
    dataset: tuple[StreamingDataset, ...] = Field(default=(), max_length=50)

    @property
    def upload_rules(self) -> UploadRules:
        return UploadRules(self.roles, self.reserved_names, self.helpers)

    @property
    def summary(self) -> str:
        return counted(len(self.stage), "stage")

    @classmethod
    def public_keys(cls) -> PublicKeys:
        return super().public_keys() | {"helpers": True, "stage": {"__all__": _PUBLIC_STAGE_KEYS}}

    def describe_job(self) -> JobDescription:
        return describe_pipeline(self)

    def faults(self) -> Iterator[str]:
        return pipeline_faults(self)

    def publishing_faults(self) -> dict[str, list[str]]:
        faults = list(key_field_faults(self.stage))
        return {"Sorting and partitioning use fields of the key": faults} if faults else {}

    def notes(self) -> Iterator[Remark]:
        is_compared = self.compare.checker is None
        if is_compared and self.row_order.kind == "exact" and self.keys_decide_order:
            yield Remark(
                severity="note",
                message=(
                    'With several reducers, `compare.order = "exact"` passes only solutions whose '
                    "keys fall into the same part files as the reference's."
                ),
                advice=("Name the keys in the statement, or remove `compare.order`.",),
            )

    @property
    def promised_order(self) -> RowOrder:
        order_of_input = RowOrder("exact")
        order = order_of_input
        by_stage: dict[str, RowOrder] = {}
        for number, stage in enumerate(self.stage):
            if stage.reducer_count:
                order = order_after_reducers(stage.keys, stage.reducer_count)
            else:
                sources = self.mappers_of(number, None)
                order = order_after_mappers([by_stage.get(s, order_of_input) for s in sources])
            by_stage[self.stage_names[number]] = order
        return order

    @property
    def supplied(self) -> list[str]:
        return list(dict.fromkeys(each for stage in self.stage for each in stage.supplied_scripts))

    def with_nothing_supplied(self) -> Self:
        stages = tuple(stage.model_copy(update={"supplied": False}) for stage in self.stage)
        return self.model_copy(update={"stage": stages})

    @property
    def reserved_names(self) -> set[str]:
        written = {stage.writes for stage in self.stage if stage.writes}
        return self.side_file_names | written | set(self.supplied)

    @property
    def roles(self) -> list[str]:
        """The scripts that a student hands in."""
        run_by_stages = [script for stage in self.stage for script in stage.scripts]
        supplied = self.supplied
        scripts = dict.fromkeys([*run_by_stages, *self.helpers])
        return [script for script in scripts if script not in supplied]

    @property
    def stage_names(self) -> list[str]:
        """Each stage's name, or else its number."""
        return [stage.name or str(number) for number, stage in enumerate(self.stage, 1)]

    def mappers_of(self, number: int, dataset: Dataset | None) -> dict[str, str]:
        """Gives a stage's mapper for each input or earlier stage that it reads."""
        mapper = self.stage[number].mapper
        if not isinstance(mapper, str):
            return mapper
        if number > 0:
            return {self.stage_names[number - 1]: mapper}
        return dict.fromkeys(dataset.input_names if dataset else [SOLE_INPUT], mapper)
