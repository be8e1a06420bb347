"""Works out a submission's plan from the names of its files, and its `pipeline.toml`.

It runs nothing, so the portal may ask it too.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from typing import TYPE_CHECKING

from core.results.report import Finding
from core.uploads.varying import PIPELINE_FILE
from problems.kinds.streaming.chains import UnrolledChain
from problems.kinds.streaming.own_pipeline.allowance import replaced_numbers
from problems.kinds.streaming.own_pipeline.stages import own_plan
from problems.kinds.streaming.plan import Plan, PlannedStage
from problems.kinds.streaming.uploads import chain_scripts

if TYPE_CHECKING:  # the manifest imports this module
    from problems.kinds.streaming.manifest import StreamingManifest


def plan_for(manifest: StreamingManifest, files: Mapping[str, bytes]) -> Plan:
    """Gives the plan of a submission. Its mistakes are the plan's findings, and never raised."""
    if manifest.own_pipeline and PIPELINE_FILE in files and replaced_numbers(manifest.stage):
        return _with_own_stages(manifest, files)
    return _problems_plan(manifest, files, range(len(manifest.stage)))


def shortest_plan(manifest: StreamingManifest) -> Plan:
    """Gives the plan in which each chain is one job, and no optional script is handed in."""
    return plan_for(manifest, {})


def _with_own_stages(manifest: StreamingManifest, files: Mapping[str, bytes]) -> Plan:
    """Plans a student's own stages, between those of the problem that have a supplied script."""
    replaced = replaced_numbers(manifest.stage)
    before = _problems_plan(manifest, files, range(replaced[0]))
    own = own_plan(manifest, files)
    after = _problems_plan(manifest, files, range(replaced[-1] + 1, len(manifest.stage)))
    return Plan(
        before.stages + own.stages + after.stages,
        before.helpers + own.helpers + after.helpers,
        before.findings + own.findings + after.findings,
        own.cpu_factor,
    )


def _problems_plan(
    manifest: StreamingManifest, files: Collection[str], numbers: Iterable[int]
) -> Plan:
    """Plans those of the problem's stages that have these numbers."""
    names = manifest.stage_names
    stages: list[PlannedStage] = []
    helpers = list(manifest.helpers)
    findings: list[Finding] = []
    for number in numbers:
        stage = manifest.stage[number]
        name = names[number]
        if stage.chain is None:
            stages.append(
                PlannedStage.of(stage, name=name, stands_for=name, optional=stage.optional)
            )
            continue
        chain = UnrolledChain(stage, chain_scripts(manifest, stage), files)
        stages += chain.stages(name, is_alone=len(names) == 1 and stage.name is None)
        helpers += chain.doubles
        findings += chain.findings()
    handed_in = tuple(_without_absent_scripts(stage, files) for stage in stages)
    return Plan(handed_in, tuple(helpers), tuple(findings))


def _without_absent_scripts(stage: PlannedStage, files: Collection[str]) -> PlannedStage:
    """Drops the optional scripts that were not handed in.

    A job without its reducer still shuffles, as Hadoop's does, so its rows keep their order.
    """
    if not stage.optional:
        return stage
    absent = [script for script in stage.optional if script not in files]
    return PlannedStage.of(
        stage,
        combiner=None if stage.combiner in absent else stage.combiner,
        reducer=None if stage.reducer in absent else stage.reducer,
        reducers=stage.reducer_count,
        args={script: words for script, words in stage.args.items() if script not in absent},
    )
