"""Hashes passwords, and checks them."""

import functools
import secrets
import threading

from pwdlib import PasswordHash

from portal.web.exceptions import FormError

MIN_PASSWORD = 10

_argon2 = PasswordHash.recommended()
# Each hash takes 64 MB, and a whole class signs in at once.
_hashing = threading.Semaphore(4)


def hash_of_new(password: str) -> str:
    """Hashes a password that is being chosen. Refuses one that is too short."""
    if len(password) < MIN_PASSWORD:
        raise FormError(f"Choose a password of at least {MIN_PASSWORD} characters.")
    with _hashing:
        return _argon2.hash(password)


def matches(password: str, password_hash: str | None) -> bool:
    """Whether the password is the one that was hashed.

    It takes as long without a hash, so that timing does not show which accounts exist.
    """
    with _hashing:
        return _argon2.verify(password, password_hash or _unguessable_hash())


@functools.cache
def _unguessable_hash() -> str:
    return _argon2.hash(secrets.token_hex(32))
