"""Sends the mail that waits, at a steady pace, through the one connection that all workers share.

A worker may talk to the mail server only while it holds the lease on the `MailConnection` row.
"""

import logging
import time
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import timedelta
from email import policy
from email.message import EmailMessage
from email.utils import format_datetime, parseaddr

from sqlalchemy import func, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import joinedload

from core.db.base import now
from core.db.notices import Mail, MailConnection, MailType
from core.db.people import OneTimeLink
from core.db.work import Lane, WorkState
from core.services import Services
from core.text.times import with_zone
from worker.mail.smtp import DeferredError, MailServer, RefusedError, ServerError
from worker.runtime.dispatch import next_row
from worker.runtime.leases import Lease, claim, holding

# After each time that the server puts a mail off. They add up to five days.
MAIL_WAITS = [timedelta(minutes=minutes) for minutes in (1, 2, 4, 15, 38)]
MAIL_WAITS += [timedelta(hours=1)] * 119
# After each time that the server takes no mail at all. The last is repeated without end.
SERVER_WAITS = [timedelta(seconds=seconds) for seconds in (10, 30, 60, 120, 300, 600)]
# A link with less time left than this would probably expire before it is read.
SHORTEST_LINK_LIFE = timedelta(hours=1)
# A notice that is older says when it was written, since a mark in it may have changed.
HELD_UP_AFTER = timedelta(hours=1)

_CONNECTION_ID = 1

log = logging.getLogger(__name__)


def send_waiting_mail(
    services: Services,
    is_stopping: Callable[[], bool] = lambda: False,
    sleep: Callable[[float], None] = time.sleep,
) -> None:
    """Sends the mail that is due.

    Returns when no mail is due or the server takes none, or at once if another worker sends.
    """
    settings = services.settings
    if not settings.smtp_url or not next_row(services, [Lane.MAIL]):
        return
    connection = _take_connection(services)
    if connection is None:
        return
    failures = connection.faults
    with holding(connection):
        try:
            with closing(MailServer(settings.smtp_url)) as server:
                while True:
                    # Before the first mail too, since another worker may just have sent one.
                    sleep(60 / settings.mail_per_minute)
                    connection.renew()
                    _drop_dead_links(services)
                    row = None if is_stopping() else next_row(services, [Lane.MAIL])
                    if row is None:
                        break
                    if lease := claim(services, *row):
                        _send(server, lease, server_wait_after(failures))
                        if failures:
                            failures = 0
                            connection.write(faults=0, error=None)
        except ServerError as error:
            log.error("%s", error)
            again = now() + server_wait_after(failures)
            connection.write(
                state=WorkState.QUEUED, due_at=again, faults=failures + 1, error=str(error)
            )
        else:
            connection.release()


def _take_connection(services: Services) -> Lease | None:
    """Takes the lease on the connection.

    Returns None while another worker's lease lasts, or the wait after a failure.
    """
    with suppress(IntegrityError), services.session.begin() as db:  # another worker was first
        if db.get(MailConnection, _CONNECTION_ID) is None:
            db.add(MailConnection(id=_CONNECTION_ID))
    ends = now() + timedelta(seconds=services.settings.lease_seconds)
    take = update(MailConnection).where(MailConnection.due_at <= now())
    take = take.values(
        state=WorkState.RUNNING, claim_number=MailConnection.claim_number + 1, due_at=ends
    )
    with services.session.begin() as db:
        taken = db.execute(
            take.returning(MailConnection.claim_number, MailConnection.faults)
        ).first()
    return Lease(services, MailConnection, _CONNECTION_ID, *taken) if taken else None


def server_wait_after(failures: int) -> timedelta:
    return SERVER_WAITS[min(failures, len(SERVER_WAITS) - 1)]


def _drop_dead_links(services: Services) -> None:
    """Fails each waiting mail whose one-time link would not work for its reader."""
    live = select(OneTimeLink.token_hash).where(OneTimeLink.expires_at > now() + SHORTEST_LINK_LIFE)
    is_dead = Mail.link_hash.is_not(None) & Mail.link_hash.not_in(live)
    reason = "Its link expired or was withdrawn before the mail could be sent."
    # What held it up stays, after the reason.
    error = func.coalesce(f"{reason} " + Mail.error, reason)
    drop = update(Mail).where(Mail.state == WorkState.QUEUED, is_dead)
    with services.session.begin() as db:
        db.execute(drop.values(state=WorkState.FAILED, finished_at=now(), body="", error=error))


def _send(server: MailServer, lease: Lease, server_wait: timedelta) -> None:
    """Sends one mail and records what came of it. Raises `ServerError` if no mail can go."""
    server_error = None
    with holding(lease):
        with lease.services.session() as db:
            mail = db.get_one(Mail, lease.id, options=[joinedload(Mail.course)])
        try:
            server.send(_message(mail, lease.services.settings.mail_from or ""), mail.address)
        except RefusedError as error:
            log.warning("%s", error)
            lease.give_up(str(error))
        except DeferredError as error:
            log.warning("%s", error)
            _put_off(lease, mail.deferrals, str(error))
        except ServerError as error:
            server_error = error
            # The next try is made with another mail, in case this one was the cause after all.
            again = now() + server_wait + MAIL_WAITS[0]
            lease.write(state=WorkState.QUEUED, due_at=again)
        else:
            lease.finish(body="")
    if server_error:
        raise server_error


def _put_off(lease: Lease, deferrals: int, reason: str) -> None:
    """Queues a deferred mail for a later try, or gives it up after the last."""
    if deferrals >= len(MAIL_WAITS):
        lease.give_up(f"It was tried for five days. {reason}")
    else:
        again = now() + MAIL_WAITS[deferrals]
        lease.write(state=WorkState.QUEUED, due_at=again, deferrals=deferrals + 1, error=reason)


def _message(mail: Mail, sender: str) -> EmailMessage:
    # In 7 bits, which every server carries.
    message = EmailMessage(policy.default.clone(cte_type="7bit"))
    message["From"] = sender
    message["To"] = mail.address
    message["Subject"] = " ".join(mail.subject.split())
    message["Date"] = format_datetime(now())
    # The same at each try, so that a mailbox can drop a copy whose acceptance was never heard.
    domain = parseaddr(sender)[1].rpartition("@")[2]
    message["Message-ID"] = f"<{mail.id}.{mail.queued_at:%Y%m%d%H%M%S%f}@{domain}>"
    message["Auto-Submitted"] = "auto-generated"
    body = mail.body
    if mail.kind is MailType.NOTICE and now() - mail.created_at > HELD_UP_AFTER:
        written = with_zone(mail.created_at, mail.course.time_zone if mail.course else "UTC")
        body += f"\nThis mail of {written} was held up. The portal shows how things stand now.\n"
    message.set_content(body)
    return message
