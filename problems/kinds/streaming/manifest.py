"""The keys that a streaming problem adds to `problem.toml`, and what follows from them."""

import shlex
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Self

from pydantic import Field

from core.jobs.keys import KeyRules
from core.results.verification import Remark
from core.text.display import counted
from core.uploads.numbered import is_numbered
from core.uploads.rules import UploadRules
from problems.criteria import DatasetWithCriteria, ManifestWithCriteria
from problems.dataset import Dataset
from problems.description import JobDescription, Note
from problems.key_types import Distance, PublicKeys, Script, ScriptOrPattern, Words
from problems.kinds.streaming.description import WORDING, describe_pipeline, describe_plan
from problems.kinds.streaming.editor import EDITOR_FIELDS
from problems.kinds.streaming.faults import pipeline_faults
from problems.kinds.streaming.key_field_faults import key_field_faults
from problems.kinds.streaming.own_pipeline.allowance import OwnPipeline
from problems.kinds.streaming.plan import Plan
from problems.kinds.streaming.planning import plan_for, shortest_plan
from problems.kinds.streaming.row_order import order_promised_by
from problems.kinds.streaming.stage import Stage, mappers_by_source, names_of
from problems.kinds.streaming.uploads import upload_rules_of
from problems.row_order import RowOrder

_PUBLIC_STAGE_KEYS = {
    "name",
    "mapper",
    "combiner",
    "reducer",
    "maps",
    "reducers",
    "args",
    "env",
    "writes",
    "saves",
    "optional",
    "chain",
    "repeat",
    "supplied",
    *KeyRules.model_fields,
}


class StreamingDataset(DatasetWithCriteria):
    """A dataset that may also give scripts more arguments, and a loop its own threshold."""

    args: dict[ScriptOrPattern, Words] = Field(default_factory=dict)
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


class StreamingManifest(ManifestWithCriteria):
    """A pipeline of streaming jobs, whose scripts students hand in by role."""

    wording = WORDING
    editor_fields = EDITOR_FIELDS
    rules_of_new_problems = {"shebang": "python3"}  # noqa: RUF012

    helpers: tuple[Script, ...] = Field(default=(), max_length=20)
    own_pipeline: OwnPipeline | None = None
    # A problem needs one of each, but a draft may be without.
    stage: tuple[Stage, ...] = Field(default=(), max_length=50)
    dataset: tuple[StreamingDataset, ...] = Field(default=(), max_length=50)

    @property
    def upload_rules(self) -> UploadRules:
        return upload_rules_of(self)

    def scripts_needed(self, files: Mapping[str, bytes]) -> list[str]:
        return self.plan_for(files).scripts

    @property
    def summary(self) -> str:
        return counted(len(self.stage), "stage")

    @classmethod
    def public_keys(cls) -> PublicKeys:
        whole = dict.fromkeys(("helpers", "own_pipeline"), True)
        return super().public_keys() | whole | {"stage": {"__all__": _PUBLIC_STAGE_KEYS}}

    def describe_job(self) -> JobDescription:
        return describe_pipeline(self)

    def describe_plan(self, files: Mapping[str, bytes]) -> JobDescription | None:
        return describe_plan(self, self.plan_for(files)) if self.upload_rules.varying else None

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
        is_exact_by_default = self.compare.order is None and not self.keys_decide_order
        if is_compared and self.own_pipeline and is_exact_by_default:
            yield Remark(
                severity="note",
                message=(
                    "Rows are held to the expected order, whatever a student's own pipeline does. "
                    "So one whose last job has several reducers will mostly fail."
                ),
                advice=('Set `compare.order` to "any", or to "exact" if the order matters.',),
            )

    @property
    def promised_order(self) -> RowOrder:
        """The order of the problem's own stages, which no submission's plan can loosen."""
        return order_promised_by(shortest_plan(self))

    @property
    def named_stages(self) -> list[str]:
        return [stage.name for stage in self.stage if stage.name]

    def order_of_stage(self, name: str) -> RowOrder:
        plan = shortest_plan(self)
        number = plan.number_of(name)
        assert number is not None
        return order_promised_by(replace(plan, stages=plan.stages[: number + 1]))

    def plan_for(self, files: Mapping[str, bytes]) -> Plan:
        """Works out the stages that a submission with these files runs."""
        return plan_for(self, files)

    @property
    def supplied(self) -> list[str]:
        return list(dict.fromkeys(each for stage in self.stage for each in stage.supplied_scripts))

    def with_nothing_supplied(self) -> Self:
        stages = tuple(stage.with_nothing_supplied() for stage in self.stage)
        return self.model_copy(update={"stage": stages})

    @property
    def reserved_names(self) -> set[str]:
        made = {name for stage in self.stage for name in stage.made_files if not is_numbered(name)}
        return self.side_file_names | made | set(self.supplied)

    @property
    def students_scripts(self) -> list[str]:
        """Every script that is not supplied, as the stages name it."""
        run_by_stages = [script for stage in self.stage for script in stage.scripts]
        supplied = self.supplied
        scripts = dict.fromkeys([*run_by_stages, *self.helpers])
        return [script for script in scripts if script not in supplied]

    @property
    def roles(self) -> list[str]:
        """The scripts that every student hands in, unless they have a pipeline of their own."""
        varying = {*self.optional_scripts, *self.numbered_scripts}
        return [script for script in self.students_scripts if script not in varying]

    @property
    def optional_scripts(self) -> list[str]:
        """The scripts that run if they are handed in, but for those of a chain."""
        optional = dict.fromkeys(script for stage in self.stage for script in stage.optional)
        return [script for script in optional if not is_numbered(script)]

    @property
    def numbered_scripts(self) -> list[str]:
        """The patterns of the chains' scripts, such as `map#.py`."""
        return [script for script in self.students_scripts if is_numbered(script)]

    @property
    def stage_names(self) -> list[str]:
        return names_of(self.stage)

    def mappers_of(self, number: int, dataset: Dataset | None) -> dict[str, str]:
        """Gives a stage's mapper for each input or earlier stage that it reads."""
        previous = self.stage_names[number - 1] if number else None
        return mappers_by_source(self.stage[number], previous, dataset)
