"""What changes when a problem is copied."""

import secrets

import tomlkit

from problems.kinds.table import MANIFESTS
from problems.manifest import DEFAULT_KIND


def manifest_for_copy(manifest: bytes, title: str | None = None) -> bytes:
    """Rewrites a `problem.toml` for a copy of its problem, with a new and secret seed.

    Anyone who has the original could make its hidden data from the old seed.
    """
    document = tomlkit.parse(manifest.decode("utf-8-sig"))
    document["seed"] = secrets.token_hex(16)
    if title:
        document["title"] = title
    return document.as_string().encode()


def with_rules_of_new_problems(manifest: bytes) -> bytes:
    """Rewrites an empty or a bundled `problem.toml` with the rules that suit most courses."""
    document = tomlkit.parse(manifest.decode("utf-8-sig"))
    for key, value in MANIFESTS[document.get("kind", DEFAULT_KIND)].rules_of_new_problems.items():
        document.setdefault("rules", tomlkit.table())[key] = value
    return document.as_string().encode()
