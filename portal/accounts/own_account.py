"""People's changes to their own passwords and tokens. The caller commits."""

from sqlalchemy.orm import Session

from core.db.people import Scope, User
from portal.accounts import passwords
from portal.accounts.authentication import check_password
from portal.accounts.forms import ChangePasswordForm, NewTokenForm, UnlockCourseForm
from portal.audit.log import Topic, named, record
from portal.credentials.scope import covers, describe_scope, scope_intersection
from portal.credentials.tokens import issue_token, tokens_of
from portal.web.cleaning import one_line
from portal.web.exceptions import FormError

MAX_TOKENS = 20


def change_password(
    db: Session, user: User, form: ChangePasswordForm, network_address: str
) -> Scope:
    """Changes a password that this session was made with, and returns what the new one opens."""
    opened = check_password(db, user, form.current, network_address)
    scope = scope_intersection(opened, user.scope) if opened else None
    if scope is None:
        raise FormError("That is not your current password.")
    passwords.change_password(db, user, scope, form.password)
    detail = f"{named(user)} changed their password for {describe_scope(db, user, scope)}"
    record(db, user, Topic.ACCOUNTS, detail, about=[user])
    return scope


def unlock_course(db: Session, user: User, form: UnlockCourseForm, network_address: str) -> Scope:
    """Checks another of the user's passwords, and returns what it opens."""
    scope = check_password(db, user, form.password, network_address)
    if scope is None:
        raise FormError("That password is wrong. The course's instructor can reset it.")
    if covers(user.scope, scope):
        db.commit()  # so that the attempt does not count as a wrong guess
        raise FormError("You are signed in with that password already. Give the other course's.")
    return scope


def create_token(db: Session, user: User, form: NewTokenForm) -> str:
    """Makes an API token, and returns its secret."""
    if len(tokens_of(db, user)) >= MAX_TOKENS:
        raise FormError(f"You have {MAX_TOKENS} tokens. Revoke one first.")
    name = one_line(form.name, "a name")
    token = issue_token(db, user, name)
    detail = f"{named(user)} made the token “{name}” for {describe_scope(db, user, user.scope)}"
    record(db, user, Topic.ACCOUNTS, detail, about=[user])
    return token


def revoke_token(db: Session, user: User, token_id: int) -> str | None:
    """Deletes one of the user's tokens, and returns its name. None if there is no such token."""
    token = next((each for each in tokens_of(db, user) if each.id == token_id), None)
    if token is None:
        return None
    name = token.name
    db.delete(token)
    record(db, user, Topic.ACCOUNTS, f"{named(user)} revoked the token “{name}”", about=[user])
    return name
