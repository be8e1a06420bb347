"""An admin's changes to somebody's account. The caller commits."""

from sqlalchemy.orm import Session

from core.db.people import User
from core.text.display import listed
from portal.accounts import addresses, passwords
from portal.accounts.links import issue_link, revoke_links
from portal.accounts.users import find_user
from portal.admin.forms import AccountForm
from portal.audit.log import Topic, named, record
from portal.web.cleaning import email_address, one_line
from portal.web.exceptions import FormError
from portal.web.forms import FormInput
from portal.web.stamps import refuse_if_stale


def shown_account(person: User) -> dict[str, object]:
    """Gives the values that the form shows, by the names of its fields."""
    return {name: getattr(person, name) for name in ("name", "email", "is_admin", "is_disabled")}


def change_account(db: Session, admin: User, person: User, form: FormInput[AccountForm]) -> bool:
    """Saves the form, unless the account changed while it was open.

    Returns whether the changes leave the person in need of a new password.
    """
    refuse_if_stale(db, form.typed, person, lambda: shown_account(person))
    wanted = form.validated()
    if person is admin and (wanted.is_disabled or not wanted.is_admin):
        raise FormError(
            "Only another admin can disable you or take your role, so one always remains."
        )
    had_password = bool(person.password_hash)
    becomes_admin = wanted.is_admin and not person.is_admin
    _set_name(db, admin, person, one_line(wanted.name, "a name"))
    _set_address(db, admin, person, wanted)
    _set_admin_role(db, admin, person, wanted.is_admin)
    _set_disabled(db, admin, person, wanted.is_disabled)
    if person.password_hash or person.is_disabled:
        return False
    return had_password or becomes_admin


def make_password_link(db: Session, admin: User, person: User) -> str:
    """Makes a link that sets the account password, for the admin to pass on. Returns its path."""
    if person.is_disabled:
        raise FormError("Enable the account first.")
    path = issue_link(db, person)
    _log(db, admin, person, f"Made a password link to hand to {named(person)}")
    return path


def _set_name(db: Session, admin: User, person: User, name: str) -> None:
    if name != person.name:
        _log(db, admin, person, f"Renamed {named(person)} to {name}")
        person.name = name


def _set_address(db: Session, admin: User, person: User, wanted: AccountForm) -> None:
    email = _new_address(db, person, wanted.email)
    if email:
        _log(db, admin, person, f"Changed the address of {named(person)} to {email}")
        addresses.replace_address(db, admin, person, email)
    elif wanted.confirms_email:
        _log(db, admin, person, f"Confirmed the address of {named(person)} for all their courses")
        addresses.confirm_address(db, person)


def _set_admin_role(db: Session, admin: User, person: User, is_admin: bool) -> None:
    if is_admin != person.is_admin:
        change = "Gave the admin role to" if is_admin else "Took the admin role from"
        record(db, admin, Topic.ROLES, f"{change} {named(person)}", about=[person])
        if is_admin:
            _refuse_doubted_address(db, person)
        person.is_admin = is_admin
        revoke_links(db, person)
    if is_admin:
        had_course_passwords = passwords.remove_course_passwords(db, person)
        if had_course_passwords:
            detail = f"Ended the course passwords of {named(person)}, who is an admin"
            _log(db, admin, person, detail)


def _set_disabled(db: Session, admin: User, person: User, is_disabled: bool) -> None:
    if is_disabled == person.is_disabled:
        return
    person.is_disabled = is_disabled
    if is_disabled:
        passwords.end_all_access(db, person)
        detail = f"Disabled the account of {named(person)}, and ended its sessions and tokens"
    else:
        detail = f"Enabled the account of {named(person)}"
    _log(db, admin, person, detail)


def _new_address(db: Session, person: User, typed: str) -> str | None:
    """Checks a typed address. Gives None if the account's stays as it is."""
    if not typed.strip():
        return None
    email = email_address(typed)
    if email == person.email:
        return None
    if other := find_user(db, typed):
        raise FormError(
            f"That is the address of {other.name}. If both are one person, merge the accounts."
        )
    return email


def _refuse_doubted_address(db: Session, person: User) -> None:
    if courses := addresses.doubting_courses(db, person):
        raise FormError(
            f"Whoever reads {person.email} could sign in as this admin, and the staff of "
            f"{listed(courses)} did not give that address. Confirm or correct it first."
        )


def _log(db: Session, admin: User, person: User, detail: str) -> None:
    record(db, admin, Topic.ACCOUNTS, detail, about=[person])
