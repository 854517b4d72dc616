"""Handing one notification to one receiver."""

from functools import cached_property
from typing import TYPE_CHECKING

import msgspec

from tocsin.v1.saved_searches_pb2 import Notification, SavedSearch
from tocsin_common.rpc.messages import to_json
from tocsin_signals.notify.mail import Mailer
from tocsin_signals.reporting import wording

if TYPE_CHECKING:
    from tocsin_common.web.fetcher import Fetcher

WEBHOOK = "webhook"


def receivers(search: SavedSearch) -> list[str]:
    """WEBHOOK, if it has one, and its e-mail addresses."""
    return [*([WEBHOOK] if search.webhook_url else []), *search.emails]


class Courier:
    def __init__(self, mailer: Mailer) -> None:
        self.mailer = mailer

    def send(self, search: SavedSearch, receiver: str, message_id: str, notification: Notification) -> None:
        if receiver == WEBHOOK:
            from tocsin_signals.notify.webhook import post

            body = msgspec.json.encode(to_json(notification))
            post(self._fetcher, search.webhook_url, search.webhook_secret, message_id, body)
        else:
            self.mailer.send(receiver, *_letter(notification), message_id)

    @cached_property
    def _fetcher(self) -> "Fetcher":
        from tocsin_common.web.fetcher import Fetcher

        return Fetcher()


def _letter(notification: Notification) -> tuple[str, str]:
    """A subject and a text."""
    signal, closing = notification.signal, f"Sent by Tocsin for the saved search {notification.search}."
    if not notification.HasField("alert"):
        return "[Tocsin] A test", f"Mail from Tocsin reaches you.\n\n{closing}\n"
    said = (notification.notice, signal.title, wording.alert_line(notification.alert), wording.facts(signal))
    text = "\n\n".join(filter(None, (*said, notification.url, closing)))
    return f"[Tocsin] {signal.title}: {notification.alert.reason[:120]}", f"{text}\n"
