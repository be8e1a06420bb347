"""Writes the passwords for docker-compose.yml, with a folder for each service that reads them."""

import os
import secrets
import sys
from pathlib import Path


def make_secrets(top: Path) -> None:
    """Makes each password that is missing, and writes the files that hold them."""
    database = _stored_password(top / "postgres/password")
    redis = _stored_password(top / "redis/password")
    _stored_password(top / "mapgrade/mapgrade_worker_secret")
    _write(top / "redis/redis.conf", f"requirepass {redis}")
    _write(top / "mapgrade/mapgrade_broker_url", f"redis://:{redis}@redis:6379")
    _write(
        top / "mapgrade/mapgrade_database_url",
        f"postgresql://mapgrade:{database}@postgres:5432/mapgrade",
    )


def _stored_password(file: Path) -> str:
    """Returns the password in a file, which is made if there is none."""
    if not file.exists():
        _write(file, secrets.token_hex(32))
    return file.read_text().strip()


def _write(file: Path, text: str) -> None:
    """Writes a file whole or not at all, since PostgreSQL keeps the first password it is given."""
    draft = file.with_name("draft")
    with draft.open("w") as stream:
        print(text, file=stream, flush=True)
        os.fsync(stream.fileno())
    draft.chmod(0o644)  # each image has its own user; the mounts decide who may read
    draft.replace(file)


if __name__ == "__main__":
    make_secrets(Path(sys.argv[1]))
