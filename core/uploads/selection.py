"""Decides what of an upload is graded. The portal, the API and the terminal all ask here."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from core.text.display import listed
from core.uploads.budget import UploadError
from core.uploads.left_out import (
    AnyReport,
    explain,
    left_out_findings,
    shortened,
    why_missing,
    with_left_out,
)
from core.uploads.modules import imported_files
from core.uploads.roles import Matching, match_roles
from core.uploads.unpack import Source, Unpacked, is_script, shown_name, unpack

_MOST_EXPLAINED = 3
_MOST_NAMED = 1000


@dataclass(frozen=True)
class Selection:
    roles: Sequence[str]
    reserved: Collection[str]
    """The names of the problem's own files."""
    files: Mapping[str, bytes]
    """Every script of the upload, by path."""
    chosen: Mapping[str, str]
    """The path for each role that has one."""
    ignored: list[str]
    open: Mapping[str, list[str]] = field(default_factory=dict)
    """The paths that could fill each other role. Somebody has to choose."""
    unsent: Sequence[str] = ()
    """Scripts that the sender found no use for, and only named."""

    @cached_property
    def names(self) -> dict[str, str]:
        """The path of each file that is graded: one for each role, and those that they import."""
        return {**self.chosen, **imported_files(self.files, self.chosen, self.reserved)}

    @property
    def scripts(self) -> dict[str, bytes]:
        return {name: self.files[path] for name, path in self.names.items()}

    @property
    def unused(self) -> list[str]:
        used = set(self.names.values())
        return [path for path in self.files if path not in used] + list(self.unsent)

    @property
    def reasons(self) -> list[str]:
        """What became of the scripts that are missing, as far as the ignored files tell."""
        missing = [role for role in self.roles if role not in self.chosen]
        reasons = (why_missing(role, self.ignored) for role in missing)
        return list(dict.fromkeys(reason for reason in reasons if reason))

    @property
    def notes(self) -> list[str]:
        """All that `explain` adds to a report, for where there is none."""
        listings = left_out_findings(self.unused, self.ignored)
        return [*self.reasons, *(finding.message for finding in listings)]

    def explain(self, report: AnyReport) -> AnyReport:
        return with_left_out(report, self.unused, self.ignored)


def select(
    sources: Sequence[Source],
    roles: Sequence[str],
    reserved: Collection[str] = (),
    left_out: Sequence[str] = (),
) -> Selection:
    """Unpacks an upload and matches its scripts to roles. Raises if it holds no script.

    `left_out` names the files that the sender had and did not send.
    """
    found, matching = unpack_for(sources, roles, reserved)
    named = [shown_name(name) for name in left_out[:_MOST_NAMED] if name.strip()]
    found.ignored |= {name: None for name in named if not is_script(name)}
    require_scripts(found)
    return Selection(
        roles=roles,
        reserved=reserved,
        files=found.scripts,
        chosen=matching.chosen,
        ignored=shortened(found.ignored),
        open=matching.open,
        unsent=shortened(name for name in named if is_script(name)),
    )


def unpack_for(
    sources: Sequence[Source], roles: Sequence[str], reserved: Collection[str]
) -> tuple[Unpacked, Matching]:
    """Inner archives are opened only if a script is lacking: many hold data or an old version."""
    found = unpack(sources, opens_inner=False)
    matching = match_scripts(found.scripts, roles, reserved)
    if found.has_inner_archives and len(matching.chosen) < len(roles):
        found = unpack(sources)
        matching = match_scripts(found.scripts, roles, reserved)
    missing = [role for role in roles if role not in matching.chosen and role not in matching.open]
    if missing and found.faults:
        raise UploadError(f"No file is {listed(missing, 'or')}. {found.faults[0]}")
    return found, matching


def match_scripts(
    files: Mapping[str, bytes], roles: Sequence[str], reserved: Collection[str]
) -> Matching:
    """As `match_roles`, but a file that a script imports raises no doubt about another role."""
    matching = match_roles(files, roles)
    if not matching.open:
        return matching
    certain = matching.chosen | {role: role for role in roles if role in files}
    modules = set(imported_files(files, certain, reserved).values()) - set(certain.values())
    return match_roles({path: files[path] for path in files if path not in modules}, roles)


def require_scripts(found: Unpacked) -> None:
    """Raises if there is no script, and says what the files are instead."""
    if found.scripts:
        return
    names = shortened(found.ignored)
    sentences = ["There is no Python script here."]
    for name in names[:_MOST_EXPLAINED]:
        kind = found.ignored[name]
        sentences.append(kind.explain(name) if kind else explain(name))
    sentences += [each.message for each in left_out_findings([], names[_MOST_EXPLAINED:])]
    if not names:
        sentences.append("Send the .py files, or a zip of them.")
    raise UploadError(" ".join(sentences))
