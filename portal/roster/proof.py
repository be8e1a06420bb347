"""Ties the forms of a preview to the file, and the changes, that this browser was shown."""

import hashlib
import hmac
from dataclasses import dataclass
from datetime import timedelta

from core.db.base import now
from portal.roster.plan import Plan

# No row names the stored file, so it must not be needed for long.
LIFETIME = timedelta(hours=1)


@dataclass(frozen=True)
class Proof:
    blob: str
    uploaded_at: int
    """As a Unix time."""
    plan_digest: str = ""

    def signed(self, secret: str) -> str:
        signature = hmac.new(secret.encode(), repr(self).encode(), "sha256").hexdigest()
        return f"{self.uploaded_at}_{self.plan_digest}_{signature}"


def valid_proof(blob: str, signed: str, secret: str) -> Proof | None:
    """None if it was not signed with this secret for this blob, or is too old."""
    try:
        uploaded_at, plan_digest, _ = signed.split("_")
        proof = Proof(blob, int(uploaded_at), plan_digest)
    except ValueError:
        return None
    if not hmac.compare_digest(proof.signed(secret).encode(), signed.encode()):
        return None
    return proof if now().timestamp() - proof.uploaded_at < LIFETIME.total_seconds() else None


def digest_of_plan(plan: Plan) -> str:
    """Differs between any two plans that would write something different."""
    writes = (
        [(entry, account and account.id) for entry, account in plan.added],
        [(member.id, changes) for member, changes in plan.changed],
        sorted(member.id for member in plan.absent),
    )
    return hashlib.sha256(repr(writes).encode()).hexdigest()
