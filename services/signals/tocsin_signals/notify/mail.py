"""Plain-text e-mail through the operator's SMTP server."""

import re
import smtplib
import ssl
from email.message import EmailMessage
from email.utils import formatdate
from typing import Literal

import msgspec
import truststore

from tocsin_common.errors import FailedPrecondition, InvalidArgument, Unavailable
from tocsin_common.settings import Port

_ADDRESS = re.compile(r"[\w.+'=-]{1,64}@[\w-]+(\.[\w-]+)*", re.ASCII)
_SECONDS = 20


class MailSettings(msgspec.Struct, frozen=True):
    smtp_host: str = ""
    smtp_port: Port = 0
    smtp_security: Literal["starttls", "tls", "none"] = "starttls"
    smtp_user: str = ""
    smtp_password: str = ""
    mail_from: str = ""


def check_address(address: str) -> None:
    if len(address) > 254 or not _ADDRESS.fullmatch(address):
        raise InvalidArgument(f"{address[:80]!r} is not an e-mail address.", field="search.emails")


class Mailer:
    def __init__(self, settings: MailSettings) -> None:
        self._settings = settings

    def check_ready(self) -> None:
        if not (self._settings.smtp_host and self._settings.mail_from):
            raise FailedPrecondition(
                "Tocsin has no mail server. Set TOCSIN_SMTP_HOST and TOCSIN_MAIL_FROM, and start it again.",
                reason="NO_MAIL_SERVER",
            )

    def send(self, address: str, subject: str, text: str, message_id: str) -> None:
        self.check_ready()
        settings, message = self._settings, EmailMessage()
        message["From"], message["To"] = settings.mail_from, address
        # "=?" would open an encoded word, which can decode to a line break.
        message["Subject"] = " ".join(subject.replace("=?", "= ?").split())
        message["Date"], message["Message-ID"] = formatdate(), f"<{message_id}@tocsin.invalid>"
        message["Auto-Submitted"] = "auto-generated"
        message.set_content(text, cte="quoted-printable")
        try:
            with self._connect() as server:
                if settings.smtp_security == "starttls":
                    server.starttls(context=_tls())
                if settings.smtp_user:
                    server.login(settings.smtp_user, settings.smtp_password)
                server.send_message(message)
        except OSError as error:
            raise Unavailable(f"The mail server did not take the message: {error}", reason="MAIL_FAILED") from None

    def _connect(self) -> smtplib.SMTP:
        host, port, security = self._settings.smtp_host, self._settings.smtp_port, self._settings.smtp_security
        if security == "tls":
            return smtplib.SMTP_SSL(host, port or 465, timeout=_SECONDS, context=_tls())
        return smtplib.SMTP(host, port or (587 if security == "starttls" else 25), timeout=_SECONDS)


def _tls() -> ssl.SSLContext:
    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
