"""The steps of importing a roster: a preview first, and then the very same changes for real.

1. `preview_upload` reads the file and stores it.
2. `preview_again` reads the stored file under other choices, as often as the instructor likes.
3. `import_previewed` writes the changes, if they are still those that the last preview showed.

Any step may end in `Unclear` or `Refused` instead.
"""

from dataclasses import dataclass, replace

from sqlalchemy.orm import Session

from core.course.seat import Seat
from core.db.base import now
from core.db.locks import lock_row
from core.db.people import Course
from core.storage.blobs import BlobStore, DamagedBlobError
from core.uploads.errors import UploadError
from portal.audit.log import Topic, named, record
from portal.people.forms import RosterFileForm, RosterPreviewForm
from portal.people.roster_selects import choices_from
from portal.roster.columns.layout import Layout, UnclearRosterError
from portal.roster.importing.plan import Plan, apply_plan, plan_import
from portal.roster.importing.proof import Proof, digest_of_plan, valid_proof
from portal.roster.reading import read_roster
from portal.roster.students.rows import Roster
from portal.web.exceptions import FormError
from portal.web.forms import FormInput

_EXPIRED = (
    "This preview has expired: an uploaded roster is kept for one hour, in the browser session "
    "that uploaded it. Nothing was imported. Upload the file again."
)
_CHANGED = (
    "Your choices or the course's people have changed since the last preview, so nothing was "
    "imported now. Check this preview, and import again."
)


@dataclass(frozen=True)
class Previewed:
    """The file was read, and this is what importing it would do."""

    proof: Proof
    roster: Roster
    plan: Plan
    error: str | None = None
    """Why an import ended in another preview."""


@dataclass(frozen=True)
class Unclear:
    """The file cannot be read until the instructor chooses its encoding, sheet or columns."""

    proof: Proof
    layout: Layout
    error: str


@dataclass(frozen=True)
class Refused:
    """No choice can help, so a file has to be uploaded again."""

    error: str
    status: int


@dataclass(frozen=True)
class Imported:
    """The changes are written, and the caller commits them."""

    message: str


@dataclass(frozen=True)
class _StoredRoster:
    proof: Proof
    roster: Roster


def preview_upload(
    db: Session,
    blobs: BlobStore,
    seat: Seat,
    upload: FormInput[RosterFileForm],
    form: RosterPreviewForm,
) -> Previewed | Unclear | Refused:
    """Previews a file that was just uploaded, and stores it unless it is refused."""
    try:
        with upload.validated().file.open() as file:
            content = file.read()
        roster = read_roster(content, choices_from(form))
    except UnclearRosterError as unclear:
        return Unclear(_store(blobs, content), unclear.layout, str(unclear))
    except (FormError, UploadError) as error:
        return Refused(str(error), 422)
    return _preview(db, seat, _StoredRoster(_store(blobs, content), roster), form)


def preview_again(
    db: Session, blobs: BlobStore, seat: Seat, form: RosterPreviewForm, secret: str
) -> Previewed | Unclear | Refused:
    """Previews the stored file under the form's choices. `secret` signed the form's proof."""
    stored = _read_stored(blobs, form, secret)
    if not isinstance(stored, _StoredRoster):
        return stored
    return _preview(db, seat, stored, form)


def import_previewed(
    db: Session, blobs: BlobStore, seat: Seat, form: RosterPreviewForm, secret: str
) -> Imported | Previewed | Unclear | Refused:
    """Imports the stored file. If that would not do what was previewed, it previews it again."""
    stored = _read_stored(blobs, form, secret)
    if not isinstance(stored, _StoredRoster):
        return stored
    lock_row(db, Course, seat.course.id)  # so that imports into one course wait for each other
    preview = _preview(db, seat, stored, form)
    if preview.proof.plan_digest != stored.proof.plan_digest:
        return replace(preview, error=_CHANGED)
    return _write(db, seat, preview.plan, drops_absent=form.drop)


def _store(blobs: BlobStore, content: bytes) -> Proof:
    return Proof(blobs.put(content), int(now().timestamp()))


def _read_stored(
    blobs: BlobStore, form: RosterPreviewForm, secret: str
) -> _StoredRoster | Unclear | Refused:
    proof = valid_proof(form.blob or "", form.proof, secret)
    if proof is None:
        return Refused(_EXPIRED, 409)
    try:
        return _StoredRoster(proof, read_roster(blobs.read(proof.blob), choices_from(form)))
    except DamagedBlobError:
        return Refused(_EXPIRED, 409)
    except UnclearRosterError as unclear:
        return Unclear(replace(proof, plan_digest=""), unclear.layout, str(unclear))
    except UploadError as error:
        return Refused(str(error), 422)


def _preview(db: Session, seat: Seat, stored: _StoredRoster, form: RosterPreviewForm) -> Previewed:
    plan = plan_import(db, seat.course, stored.roster, form.join_namesakes)
    return Previewed(replace(stored.proof, plan_digest=digest_of_plan(plan)), stored.roster, plan)


def _write(db: Session, seat: Seat, plan: Plan, drops_absent: bool) -> Imported:
    added = apply_plan(db, seat, plan, drops_absent)
    changed = [each.member for each in plan.changed]
    dropped = plan.absent if drops_absent else []
    groups = {"added": added, "changed": changed, "dropped": dropped}
    parts = [f"{what} {', '.join(map(named, group))}" for what, group in groups.items() if group]
    if parts:
        detail = f"Imported a roster: {'; '.join(parts)}"
        record(db, seat, Topic.ROLES, detail, added + changed + dropped)
    counts = ", ".join(f"{len(group):,} {what}" for what, group in groups.items())
    message = f"The roster is imported: {counts}."
    if added:
        message += " Invite those who are new."
    return Imported(message)
