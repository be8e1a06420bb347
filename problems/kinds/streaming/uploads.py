"""What a streaming problem takes from an upload."""

from __future__ import annotations

from typing import TYPE_CHECKING

from core.uploads.languages import PYTHON
from core.uploads.numbered import is_numbered, number_in
from core.uploads.pipeline_file import WITH_PIPELINE_FILE
from core.uploads.rules import UploadRules
from core.uploads.varying import ChainScripts, VaryingScripts
from problems.kinds.streaming.stage import Stage

if TYPE_CHECKING:  # the manifest imports this module
    from problems.kinds.streaming.manifest import StreamingManifest


def upload_rules_of(manifest: StreamingManifest) -> UploadRules:
    return UploadRules(
        manifest.roles,
        manifest.reserved_names,
        manifest.helpers,
        language=WITH_PIPELINE_FILE if manifest.own_pipeline else PYTHON,
        varying=_varying_scripts(manifest),
    )


def _varying_scripts(manifest: StreamingManifest) -> VaryingScripts | None:
    """Gives None for a problem to which everybody hands in the same scripts."""
    optional = tuple(manifest.optional_scripts)
    chains = tuple(
        chain_scripts(manifest, stage)
        for stage in manifest.stage
        if stage.chain and any(map(is_numbered, stage.scripts))
    )
    if manifest.own_pipeline is None:
        return VaryingScripts(optional=optional, chains=chains) if optional or chains else None
    fixed = [script for stage in manifest.stage if stage.is_fixed for script in stage.scripts]
    kept = {*fixed, *manifest.helpers}
    return VaryingScripts(
        optional=optional,
        chains=chains,
        takes_pipeline_file=True,
        replaced=tuple(script for script in manifest.students_scripts if script not in kept),
    )


def chain_scripts(manifest: StreamingManifest, stage: Stage) -> ChainScripts:
    """Says which files belong to a chain, both for an upload and for its plan."""
    assert stage.chain is not None
    patterns = [script for script in stage.scripts if is_numbered(script)]
    names = [*manifest.students_scripts, *manifest.supplied]
    taken = {number_in(pattern, name) for pattern in patterns for name in names}
    return ChainScripts(
        needed=tuple(pattern for pattern in patterns if pattern not in stage.optional),
        optional=tuple(pattern for pattern in patterns if pattern in stage.optional),
        first=stage.chain.first,
        taken=tuple(sorted(number for number in taken if number is not None)),
    )
