"""What changes when a problem is copied."""

import secrets

import tomlkit


def manifest_for_copy(manifest: bytes, title: str | None = None) -> bytes:
    """Rewrites a `problem.toml` for a copy of its problem, with a new and secret seed.

    Anyone who has the original could make its hidden data from the old seed.
    """
    document = tomlkit.parse(manifest.decode("utf-8-sig"))
    document["seed"] = secrets.token_hex(16)
    if title:
        document["title"] = title
    return document.as_string().encode()
