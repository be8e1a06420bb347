"""A mail server on loopback that answers as a test tells it to."""

import email.policy
import re
import socket
from contextlib import contextmanager

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from portal.mail.resending import end_waits
from tests.support.portal import open_portal

HANG_UP = "hang up"


class Inbox(list):
    """The mails that were accepted.

    `replies` maps "MAIL", "RCPT" or "DATA", alone or with a recipient, to a reply or to HANG_UP.
    """

    def __init__(self):
        super().__init__()
        self.replies, self.connections, self.password = {}, 0, "secret"

    @property
    def addresses(self):
        return [message["To"] for message in self]

    def _refusal(self, server, command, address=None):
        reply = self.replies.get((command, address)) or self.replies.get(command)
        if reply == HANG_UP:
            server.transport.abort()
        return reply

    def authenticate(self, server, session, envelope, mechanism, login):
        return AuthResult(success=login.password.decode() == self.password, handled=False)

    # The names are aiosmtpd's.
    async def handle_EHLO(self, server, session, envelope, hostname, responses):  # noqa: N802
        session.host_name = hostname
        self.connections += 1
        return responses

    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802
        envelope.mail_from = address
        return self._refusal(server, "MAIL") or "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return self._refusal(server, "RCPT", address) or "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if refusal := self._refusal(server, "DATA", envelope.rcpt_tos[0]):
            return refusal
        self.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def mail_server(port):
    inbox = Inbox()
    server = Controller(
        inbox,
        hostname="127.0.0.1",
        port=port,
        server_hostname="localhost",
        ready_timeout=60,
        authenticator=inbox.authenticate,
        auth_require_tls=False,
        enable_SMTPUTF8=False,
    )
    server.start()
    try:
        yield inbox
    finally:
        server.stop()


def mail_settings(port, login=""):
    return {
        "smtp_url": f"smtp+plain://{login}127.0.0.1:{port}",
        "mail_from": "portal@example.edu",
        "public_url": "https://grader.example.edu/",
    }


@contextmanager
def mailing_portal(folder, engine, login="", **settings):
    """Gives a portal that sends its mail to a server on loopback, and that server's inbox."""
    port = free_port()
    with (
        mail_server(port) as inbox,
        open_portal(folder, engine, **mail_settings(port, login) | settings) as portal,
    ):
        yield portal, inbox


def link_in_mail(message):
    """The path of the password link in a mail."""
    return re.search(r"https://grader\.example\.edu(/welcome/\S+)", message.get_content())[1]


def end_the_waits(portal):
    """Ends every mail's wait before a retry."""
    with portal.services.session.begin() as db:
        end_waits(db)
