"""Ties the forms of a preview to the file, and the changes, that this browser was shown."""

import hashlib
import hmac
from dataclasses import dataclass
from datetime import timedelta

from core.db.base import now
from portal.roster.importing.plan import Plan

# No row names the stored file, so it must not be needed for long.
LIFETIME = timedelta(hours=1)


@dataclass(frozen=True)
class Proof:
    """Says which stored file a preview was of, and which changes it showed."""

    blob: str
    uploaded_at: int
    """As a Unix time."""
    plan_digest: str = ""

    def signed(self, secret: str) -> str:
        """Writes the value of the preview's hidden field. The blob has a field of its own."""
        signature = hmac.new(secret.encode(), repr(self).encode(), "sha256").hexdigest()
        return f"{self.uploaded_at}_{self.plan_digest}_{signature}"


def valid_proof(blob: str, signed: str, secret: str) -> Proof | None:
    """Reads a signed proof. Returns None if it is for another secret or blob, or is too old."""
    try:
        uploaded_at, plan_digest, _ = signed.split("_")
        proof = Proof(blob, int(uploaded_at), plan_digest)
    except ValueError:
        return None
    if not hmac.compare_digest(proof.signed(secret).encode(), signed.encode()):
        return None
    age = now().timestamp() - proof.uploaded_at
    return proof if age < LIFETIME.total_seconds() else None


def digest_of_plan(plan: Plan) -> str:
    """Hashes what a plan would write, so that an import can be compared with its preview."""
    writes = (
        [(entry, account.id if account else None) for entry, account in plan.added],
        [(member.id, changes) for member, changes in plan.changed],
        sorted(member.id for member in plan.absent),
    )
    return hashlib.sha256(repr(writes).encode()).hexdigest()
