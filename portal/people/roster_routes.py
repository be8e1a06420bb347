"""Importing a roster: a preview first, and then the very same changes for real."""

from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from sqlalchemy import update

from core.course.seat import Seat
from core.db.base import now
from core.db.people import Course
from core.services import Services
from core.storage.blobs import DamagedBlobError
from core.uploads.errors import UploadError
from portal.access.dependencies import Instructor
from portal.audit.log import Topic, named, record
from portal.credentials.sessions import COOKIE
from portal.people.roster_forms import choices_from, column_selects, file_selects
from portal.people.routes import people_response
from portal.roster.layout import Layout, UnclearRosterError
from portal.roster.plan import Plan, apply_plan, plan_import
from portal.roster.proof import Proof, digest_of_plan, valid_proof
from portal.roster.reading import read_roster
from portal.roster.rows import Roster
from portal.web.context import AppServices, Db
from portal.web.exceptions import FormError
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.raw_forms import TypedForm, WholeForm, uploaded

router = APIRouter()

ROWS_SHOWN = 300
EXPIRED = (
    "This preview has expired: an uploaded roster is kept for one hour, in the browser session "
    "that uploaded it. Nothing was imported. Upload the file again."
)
CHANGED = (
    "Your choices or the course's people have changed since the last preview, so nothing was "
    "imported now. Check this preview, and import again."
)


@dataclass(frozen=True)
class _Pages:
    """The pages with which one request about a roster can be answered."""

    request: Request
    db: Db
    services: AppServices
    seat: Instructor
    typed: TypedForm

    @property
    def secret(self) -> str:
        return f"{self.request.cookies[COOKIE]} {self.seat.course.id}"

    def plan(self, roster: Roster) -> Plan:
        return plan_import(self.db, self.seat.course, roster, "join_namesakes" in self.typed)

    def refusal(self, message: str, status: int) -> Response:
        return people_response(
            self.request, self.db, self.services, self.seat, status, error=message
        )

    def preview(
        self, proof: Proof, roster: Roster, plan: Plan, error: str | None = None
    ) -> Response:
        proof = replace(proof, plan_digest=digest_of_plan(plan))
        status = 409 if error else 200
        return self._page(proof, roster.layout, status, plan=plan, roster=roster, error=error)

    def question(self, proof: Proof, unclear: UnclearRosterError) -> Response:
        """The choices alone, for a file that cannot be read without them."""
        proof = replace(proof, plan_digest="")
        return self._page(proof, unclear.layout, 422, plan=None, roster=None, error=str(unclear))

    def _page(self, proof: Proof, layout: Layout, status: int, **page: object) -> Response:
        choices = choices_from(self.typed)
        return render(
            self.request,
            "people/roster.html",
            status,
            seat=self.seat,
            typed=self.typed,
            blob=proof.blob,
            proof=proof.signed(self.secret),
            file_selects=file_selects(layout, choices),
            column_selects=column_selects(layout, choices),
            shown=ROWS_SHOWN,
            **page,
        )


Pages = Annotated[_Pages, Depends()]


@router.post(PATHS["preview_roster"])
def preview(pages: Pages, form: WholeForm) -> Response:
    """Previews a file that is uploaded now, or the one before under other choices."""
    if "blob" in pages.typed:
        return _read_again(pages, imports=False)
    try:
        content = uploaded(form).file.read()
        roster = read_roster(content, choices_from(pages.typed))
    except UnclearRosterError as unclear:
        return pages.question(_store(pages.services, content), unclear)
    except (FormError, UploadError) as error:
        return pages.refusal(str(error), 422)
    return pages.preview(_store(pages.services, content), roster, pages.plan(roster))


@router.post(PATHS["import_roster"])
def confirm(pages: Pages) -> Response:
    return _read_again(pages, imports=True)


def _store(services: Services, content: bytes) -> Proof:
    return Proof(services.blobs.put(content), int(now().timestamp()))


def _read_again(pages: _Pages, imports: bool) -> Response:
    db, seat, typed = pages.db, pages.seat, pages.typed
    proof = valid_proof(typed.get("blob", ""), typed.get("proof", ""), pages.secret)
    if proof is None:
        return pages.refusal(EXPIRED, 409)
    try:
        roster = read_roster(pages.services.blobs.read(proof.blob), choices_from(typed))
    except DamagedBlobError:
        return pages.refusal(EXPIRED, 409)
    except UnclearRosterError as unclear:
        return pages.question(proof, unclear)
    except UploadError as error:
        return pages.refusal(str(error), 422)
    if not imports:
        return pages.preview(proof, roster, pages.plan(roster))

    # Writing to the course's row makes imports into it wait for each other.
    db.execute(update(Course).filter_by(id=seat.course.id).values(title=Course.title))
    plan = pages.plan(roster)
    if digest_of_plan(plan) != proof.plan_digest:
        return pages.preview(proof, roster, plan, CHANGED)
    done = _import(db, seat, plan, drops_absent="drop" in typed)
    return redirect(f"/courses/{seat.course.id}/people", done)


def _import(db: Db, seat: Seat, plan: Plan, drops_absent: bool) -> str:
    """Returns what to tell the instructor."""
    groups = {
        "added": apply_plan(db, seat, plan, drops_absent),
        "changed": [member for member, _ in plan.changed],
        "dropped": plan.absent if drops_absent else [],
    }
    parts = [f"{what} {', '.join(map(named, group))}" for what, group in groups.items() if group]
    if parts:
        everyone = [member for group in groups.values() for member in group]
        record(db, seat, Topic.ROLES, f"Imported a roster: {'; '.join(parts)}", everyone)
    db.commit()
    counts = ", ".join(f"{len(group):,} {what}" for what, group in groups.items())
    return f"The roster is imported: {counts}." + (
        " Invite those who are new." if plan.added else ""
    )
