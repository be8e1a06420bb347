"""A connection to the mail server, which says whose fault each failure is."""

import re
import smtplib
import ssl
from contextlib import suppress
from email.message import EmailMessage
from urllib.parse import unquote, urlsplit

_PORTS = {"smtp": 587, "smtps": 465, "smtp+plain": 25}
_TIMEOUT_SECONDS = 60
_CLOSING = 421
_LOGIN_CODES = (530, 534, 535, 538)
# Some servers refuse the sender, or say that its quota is used up, only once they have the
# recipient or the text. These are the status codes and the words that they do it with.
_ABOUT_THE_SENDER = re.compile(
    r"^5\.(1\.7|1\.8|2\.252|4\.5|7\.57|7\.60)\b"
    r"|sender address rejected|sender verify failed|SendAsDenied|SubmissionQuotaExceeded",
    re.IGNORECASE,
)
# A spam filter may quote the link that it objects to, and a course's staff are shown its reply.
_LINK_SECRET = re.compile(r"(?<=/welcome/)[\w-]+")


class ServerError(Exception):
    """No mail can go at all: the server is away, or it refuses the portal's login or sender."""


class DeferredError(Exception):
    """This mail was not taken now, but may be later."""


class RefusedError(Exception):
    """This mail will never be taken."""


class MailServer:
    """The mail server. It connects for the first mail, and keeps that connection for the next."""

    def __init__(self, smtp_url: str) -> None:
        self._url = urlsplit(smtp_url)
        self._smtp: smtplib.SMTP | None = None

    def send(self, message: EmailMessage, address: str) -> None:
        """Sends one mail. Returns once the server has accepted it, or raises why it has not."""
        smtp = self._connection()
        try:
            smtp.send_message(message, to_addrs=[address])
        except smtplib.SMTPSenderRefused as error:
            raise _sender_error(error.smtp_code, error.smtp_error) from error
        except smtplib.SMTPRecipientsRefused as error:
            raise _error_for(*error.recipients[address]) from error
        except smtplib.SMTPResponseException as error:
            raise _error_for(error.smtp_code, error.smtp_error) from error
        except smtplib.SMTPNotSupportedError as error:
            cause = "The mail server takes no address with letters beyond ASCII"
            if address.isascii():
                raise ServerError(f"{cause}. An admin must change MAPGRADE_MAIL_FROM.") from error
            raise RefusedError(f"{cause}.") from error
        except OSError as error:
            self.close()
            raise DeferredError(f"The connection to the mail server was lost: {error}") from error

    def close(self) -> None:
        if self._smtp:
            with suppress(OSError):
                self._smtp.quit()
            self._smtp.close()
            self._smtp = None

    def _connection(self) -> smtplib.SMTP:
        if self._smtp:
            # A server may hang up between two mails, which is no fault of the second.
            with suppress(OSError):
                if self._smtp.noop()[0] == 250:
                    return self._smtp
            self.close()
        try:
            return self._connect()
        except smtplib.SMTPAuthenticationError as error:
            raise _login_error(error.smtp_code, error.smtp_error) from error
        except smtplib.SMTPResponseException as error:
            raise _unavailable_error(error.smtp_code, error.smtp_error) from error
        except (OSError, ValueError) as error:
            raise ServerError(
                f"The portal cannot connect to the mail server: {str(error).rstrip('.')}. "
                "If this lasts, an admin must check MAPGRADE_SMTP_URL."
            ) from error

    def _connect(self) -> smtplib.SMTP:
        url = self._url
        host = url.hostname or ""
        port = url.port or _PORTS[url.scheme]
        if url.scheme == "smtps":
            tls = ssl.create_default_context()
            smtp: smtplib.SMTP = smtplib.SMTP_SSL(host, port, timeout=_TIMEOUT_SECONDS, context=tls)
        else:
            smtp = smtplib.SMTP(host, port, timeout=_TIMEOUT_SECONDS)
        try:
            if url.scheme == "smtp":
                smtp.starttls(context=ssl.create_default_context())
            smtp.ehlo_or_helo_if_needed()
            if url.username:
                smtp.login(unquote(url.username), unquote(url.password or ""))
        except BaseException:
            smtp.close()
            raise
        self._smtp = smtp
        return smtp


def _error_for(code: int, text: bytes | str) -> Exception:
    """What a refusal of the recipient or of the text means."""
    if code == _CLOSING:
        return _unavailable_error(code, text)
    if code in _LOGIN_CODES:
        return _login_error(code, text)
    if _ABOUT_THE_SENDER.search(_one_line(text)):
        return _sender_error(code, text)
    if code >= 500:
        return RefusedError(f"The mail server refused it: {_reply(code, text)}.")
    return DeferredError(f"The mail server put it off: {_reply(code, text)}.")


def _sender_error(code: int, text: bytes | str) -> ServerError:
    if code < 500:
        return _unavailable_error(code, text)
    if code in _LOGIN_CODES:
        return _login_error(code, text)
    return ServerError(
        f"The mail server refuses mail from the portal: {_reply(code, text)}. "
        "An admin must check MAPGRADE_MAIL_FROM, and what that address may send."
    )


def _login_error(code: int, text: bytes | str) -> ServerError:
    if code < 500:
        return _unavailable_error(code, text)
    return ServerError(
        f"The mail server does not let the portal log in: {_reply(code, text)}. "
        "An admin must check the user and the password in MAPGRADE_SMTP_URL."
    )


def _unavailable_error(code: int, text: bytes | str) -> ServerError:
    return ServerError(f"The mail server takes no mail now: {_reply(code, text)}.")


def _reply(code: int, text: bytes | str) -> str:
    """Quotes the server's reply, without the secret of any link in it."""
    words = _LINK_SECRET.sub("…", _one_line(text))
    return f"“{code} {words[:500]}”"


def _one_line(text: bytes | str) -> str:
    decoded = text.decode(errors="replace") if isinstance(text, bytes) else text
    return "".join(letter if letter.isprintable() else " " for letter in decoded)
