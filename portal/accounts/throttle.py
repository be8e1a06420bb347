"""Slows the guessing of passwords."""

from datetime import timedelta

from sqlalchemy import ColumnElement, delete, func, select
from sqlalchemy.orm import Session

from core.db.base import now
from core.db.people import SignInAttempt
from portal.credentials.sessions import hash_token

WINDOW = timedelta(minutes=10)
# The tight limit is for one account from one address, so that a rival elsewhere cannot easily
# lock a student out. The one for an address is wide, because a whole campus may share it.
PER_ACCOUNT_AND_ADDRESS = 8
PER_ACCOUNT = 100
PER_ADDRESS = 1000


def may_try(db: Session, account: str, address: str) -> bool:
    """Says whether the limits allow another attempt. If so, counts it as failed. Commits.

    It is counted beforehand, so that many at once gain nothing. `account` names an account, or is
    a login that stands for none, and `address` is the network address.
    """
    db.execute(delete(SignInAttempt).where(SignInAttempt.created_at < now() - WINDOW))
    same_account, same_address = _filters(account, address)

    def failures(*conditions: ColumnElement[bool]) -> int:
        return db.scalar(select(func.count(SignInAttempt.id)).where(*conditions)) or 0

    allowed = (
        failures(same_account, same_address) < PER_ACCOUNT_AND_ADDRESS
        and failures(same_account) < PER_ACCOUNT
        and failures(same_address) < PER_ADDRESS
    )
    if allowed:
        db.add(SignInAttempt(account_hash=_login_hash(account), address=address))
    db.commit()
    return allowed


def forgive_all(db: Session, account: str, address: str) -> None:
    """Forgets every failed attempt on this account from this network address."""
    db.execute(delete(SignInAttempt).where(*_filters(account, address)))


def forgive_last(db: Session, account: str, address: str) -> None:
    """Takes back the attempt that `may_try` has just counted."""
    last = select(func.max(SignInAttempt.id)).where(*_filters(account, address))
    db.execute(delete(SignInAttempt).filter_by(id=db.scalar(last)))


def _filters(account: str, address: str) -> tuple[ColumnElement[bool], ColumnElement[bool]]:
    return SignInAttempt.account_hash == _login_hash(account), SignInAttempt.address == address


def _login_hash(account: str) -> str:
    """Hashes a login for storing, because people type their password into the wrong field."""
    return hash_token(account.strip().lower().replace("\0", ""))
