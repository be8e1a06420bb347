"""`mapgrade user`"""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from mapgrade import options
from mapgrade.printing import say

if TYPE_CHECKING:
    from sqlalchemy.orm import Session

    from core.db.people import User

app = typer.Typer(no_args_is_help=True, help="Manage accounts from the server.")


Email = Annotated[str, typer.Argument(metavar="EMAIL")]


@app.command()
def link(email: Email, data: options.DataOption = None) -> None:
    """Print the path of a one-time link that sets this account's password."""
    from portal.accounts.links import issue_link
    from portal.audit.log import Topic, named, record

    with _account(email, data) as (db, user):
        path = issue_link(db, user)
        record(
            db,
            None,
            Topic.ACCOUNTS,
            f"Made a password link on the server for {named(user)}",
            [user],
        )
    say(path)


@app.command()
def token(email: Email, data: options.DataOption = None) -> None:
    """Print a new API token for this account."""
    from portal.audit.log import Topic, named, record
    from portal.credentials.scope import full_scope
    from portal.credentials.tokens import issue_token

    with _account(email, data) as (db, user):
        user.scope = full_scope(db, user)
        secret = issue_token(db, user, "Made on the server")
        record(db, None, Topic.ACCOUNTS, f"Made a token on the server for {named(user)}", [user])
    say(secret)


@contextmanager
def _account(email: str, data: Path | None) -> Iterator[tuple["Session", "User"]]:
    """Yields a transaction and the account with that address, or ends the command."""
    from core.services import Services
    from portal.accounts.users import find_user

    with closing(Services(options.existing_data(data))) as services, services.session.begin() as db:
        user = find_user(db, email)
        if user is None:
            options.fail(f"No account has the address {email}.")
        yield db, user
