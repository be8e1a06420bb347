"""Works out which roles one upload has, and which of its files fills each."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from core.uploads.modules import imported_files
from core.uploads.pipeline_file import find_pipeline_file
from core.uploads.roles import Matching, could_be, extra_words, has_same_words, match_roles
from core.uploads.rules import UploadRules


def rules_for_upload(
    rules: UploadRules, files: Mapping[str, bytes], given: Collection[str] = ()
) -> UploadRules:
    """Adds those of the varying roles that an upload has. `given` have a file already."""
    if rules.varying is None:
        return rules
    if rules.varying.takes_pipeline_file and (path := find_pipeline_file(files)):
        rules = rules.with_pipeline_file(path, files[path])
    assert rules.varying is not None
    needed = list(rules.roles)
    others = [script for script in rules.varying.optional if script not in needed]
    fixed = [*needed, *others]
    free = [
        path
        for path in [*filter(rules.language.is_source, files), *given]
        if not any(has_same_words(role, path) for role in fixed)
    ]
    roles = list(fixed)
    for chain in rules.varying.chains:
        found = chain.roles_among(free)
        if not found:
            found = chain.usual_first_job()
            needed += found[: len(chain.needed)]
        roles += found
    roles = list(dict.fromkeys(roles))
    return replace(rules, roles=roles, may_lack=[role for role in roles if role not in needed])


def match_files(files: Mapping[str, bytes], rules: UploadRules) -> Matching:
    """Matches files to roles. A file that a script imports is no candidate for another role."""
    files = {path: files[path] for path in files if not rules.language.is_build_file(path)}
    matching = match_roles(files, rules.roles)
    guessed = _guessed_optional(matching.chosen, rules)
    if not matching.open and not guessed:
        return matching
    certain = {role: path for role, path in matching.chosen.items() if role not in guessed}
    certain |= {role: role for role in rules.roles if role in files}
    modules = set(imported_files(files, certain, rules.reserved).values()) - set(certain.values())
    others = {path: files[path] for path in files if path not in modules}
    return _with_real_doubts(match_roles(others, rules.roles), rules)


def _guessed_optional(chosen: Mapping[str, str], rules: UploadRules) -> list[str]:
    """Lists the optional scripts whose file has words in its name that no other script's has.

    `wc_combiner.py` beside `wc_mapper.py` is meant to run. `old_combiner.py` may well not be.
    """
    varying = rules.varying
    if varying is None:
        return []
    words = {role: extra_words(role, path) for role, path in chosen.items()}
    usual = [each for role, each in words.items() if not varying.is_optional(role)]
    return [role for role in chosen if words[role] and words[role] not in usual]


def _with_real_doubts(matching: Matching, rules: UploadRules) -> Matching:
    """Asks about a role that may stay empty only if a file's name suggests that it is meant."""
    guessed = _guessed_optional(matching.chosen, rules)
    chosen = {role: path for role, path in matching.chosen.items() if role not in guessed}
    doubts = {role: [matching.chosen[role]] for role in guessed}
    for role, paths in matching.open.items():
        if role in rules.may_lack:
            paths = [path for path in paths if could_be(role, path)]
        if paths:
            doubts[role] = paths
    return Matching(chosen, doubts)
