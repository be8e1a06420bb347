"""Finds one file that fills two roles, which is most often a slip."""

from collections import defaultdict

from core.uploads.roles import phases_in
from core.uploads.selection import Selection


def roles_with_one_file(selection: Selection) -> list[list[str]]:
    """Lists each set of roles whose files have the same content, unless that is usual."""
    by_content: dict[bytes, list[str]] = defaultdict(list)
    for role, path in selection.chosen.items():
        if role in selection.names and selection.files[path].strip():
            by_content[selection.files[path]].append(role)
    return [roles for roles in by_content.values() if not _is_usual(selection, roles)]


def _is_usual(selection: Selection, roles: list[str]) -> bool:
    """Whether the roles are a reducer and its combiner, or copies for a step that jobs repeat."""
    others = [role for role in roles if phases_in(role) != {"combiner"}]
    if len(others) < len(roles):
        return all(phases_in(role) == {"reducer"} for role in others)
    phases = {phases_in(role) for role in roles}
    are_copies = len({selection.chosen[role] for role in roles}) == len(roles)
    return len(roles) == 1 or (are_copies and len(phases) == 1 and all(phases))
