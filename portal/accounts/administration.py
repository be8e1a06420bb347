"""An admin's changes to somebody's account."""

from collections.abc import Mapping

from sqlalchemy.orm import Session

from core.db.people import User
from core.text.display import listed
from portal.accounts import addresses, passwords
from portal.accounts.links import revoke_links
from portal.accounts.users import find_user
from portal.audit.log import Topic, named, record
from portal.web.cleaning import email_address, one_line
from portal.web.exceptions import FormError


def shown_of(person: User) -> dict[str, object]:
    """The values that the form shows, by the names of its fields."""
    return {name: getattr(person, name) for name in ("name", "email", "is_admin", "is_disabled")}


def change_account(db: Session, admin: User, person: User, typed: Mapping[str, str]) -> None:
    is_admin, is_disabled = "is_admin" in typed, "is_disabled" in typed
    if person is admin and (is_disabled or not is_admin):
        raise FormError(
            "Only another admin can disable you or take your role, so one always remains."
        )

    def log(detail: str, topic: Topic = Topic.ACCOUNTS) -> None:
        record(db, admin, topic, detail, about=[person])

    name = one_line(typed.get("name", ""), "a name")
    if name != person.name:
        log(f"Renamed {named(person)} to {name}")
        person.name = name
    email = _new_address(db, person, typed.get("email", ""))
    if email:
        log(f"Changed the address of {named(person)} to {email}")
        addresses.replace_address(db, admin, person, email)
    elif "confirms_email" in typed:
        log(f"Confirmed the address of {named(person)} for all their courses")
        addresses.confirm_address(db, person)
    if is_admin != person.is_admin:
        change = "Gave the admin role to" if is_admin else "Took the admin role from"
        log(f"{change} {named(person)}", Topic.ROLES)
        if is_admin:
            _refuse_doubted_address(db, person)
        person.is_admin = is_admin
        revoke_links(db, person)
    if is_admin and passwords.remove_course_passwords(db, person):
        log(f"Ended the course passwords of {named(person)}, who is an admin")
    if is_disabled != person.is_disabled:
        person.is_disabled = is_disabled
        if is_disabled:
            passwords.end_all_access(db, person)
            log(f"Disabled the account of {named(person)}, and ended its sessions and tokens")
        else:
            log(f"Enabled the account of {named(person)}")


def _new_address(db: Session, person: User, typed: str) -> str | None:
    """None if it stays as it is."""
    if not typed.strip() or email_address(typed) == person.email:
        return None
    if other := find_user(db, typed):
        raise FormError(
            f"That is the address of {other.name}. If both are one person, merge the accounts."
        )
    return email_address(typed)


def _refuse_doubted_address(db: Session, person: User) -> None:
    if courses := addresses.doubting_courses(db, person):
        raise FormError(
            f"Whoever reads {person.email} could sign in as this admin, and the staff of "
            f"{listed(courses)} did not give that address. Confirm or correct it first."
        )
