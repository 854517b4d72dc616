"""Saved searches, against a real SMTP server and webhook receiver."""

import email
import email.policy
import time
from datetime import UTC, datetime, timedelta
from unittest.mock import Mock

import pytest
from aiosmtpd.controller import Controller
from standardwebhooks import Webhook

from tests.support.ports import free_port
from tests.support.waiting import eventually
from tests.support.web import WebServer, loopback_fetcher
from tocsin import Client
from tocsin.stack import run_stack
from tocsin.v1.saved_searches_pb2 import CreateSavedSearchRequest, SavedSearch
from tocsin.v1.search_pb2 import SearchSignalsResponse
from tocsin.v1.signals_pb2 import Signal
from tocsin_common.errors import FailedPrecondition, InvalidArgument, Unavailable
from tocsin_common.rpc.call import Call
from tocsin_common.settings import Settings
from tocsin_signals.notify.courier import Courier
from tocsin_signals.notify.mail import Mailer, MailSettings
from tocsin_signals.notify.outbox import Outbox
from tocsin_signals.notify.servicer import SavedSearchServicer
from tocsin_signals.notify.webhook import new_secret

TODAY = datetime.now(UTC).date()


@pytest.fixture
def smtp():
    class Inbox(list):
        async def handle_DATA(self, server, session, envelope):
            self.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
            return "250 OK"

    controller = Controller(Inbox(), hostname="127.0.0.1", port=free_port(), ready_timeout=30)
    controller.start()
    yield controller
    controller.stop()


def report(text, days_ago=0):
    return {"text": text, "published": str(TODAY - timedelta(days_ago))}


def test_a_new_alert_is_sent_once_across_a_restart_and_a_back_fill_sends_none(tmp_path, smtp):
    environment = {
        "TOCSIN_LOG_LEVEL": "warning",
        "TOCSIN_INTERNAL_HOSTS": "127.0.0.1",
        "TOCSIN_SMTP_HOST": "127.0.0.1",
        "TOCSIN_SMTP_PORT": str(smtp.port),
        "TOCSIN_SMTP_SECURITY": "none",
        "TOCSIN_MAIL_FROM": "tocsin@example.org",
    }
    inbox = smtp.handler
    with WebServer({"/secret-path": b""}) as receiver:
        with run_stack(tmp_path, environment=environment) as stack, Client(stack.gateway) as client:
            client.ingest([report("Ebola has killed 3 people in Gabon.")])
            saved = client.save_search(
                "ebola", "ebola", webhook=receiver.url("/secret-path"), emails="duty@example.org"
            )
            client.ingest([report("Ebola has killed 9 people in Guinea.", 400), report("Cholera kills 8 in Peru.")])
            client.ingest([report("Ebola has killed 5 people in Uganda, <b>officials</b> said.")])
            eventually(lambda: inbox and receiver.seen and not client.saved_searches()[0].waiting, 60)
            assert "secret" not in str(client.saved_searches()[0])
        with run_stack(tmp_path, environment=environment) as stack, Client(stack.gateway) as client:
            client.ingest([report("Ebola has killed 2 people in Liberia.")])
            eventually(lambda: len(inbox) > 1 and len(receiver.seen) > 1, 60)
            assert client.test_saved_search("ebola") == 2

    verified = [Webhook(saved.webhook_secret).verify(seen.body, dict(seen.headers)) for seen in receiver.seen]
    assert [message.get("signal", {}).get("country") for message in verified] == ["UG", "LR", None]
    assert len(inbox) == 3
    assert "Uganda" in inbox[0]["Subject"] and inbox[0].get_content_type() == "text/plain"
    assert "<b>officials</b>" in inbox[0].get_content() and verified[0]["url"] in inbox[0].get_content()


def test_a_failed_delivery_is_tried_again_with_the_same_id_until_it_is_taken(runtime):
    now = [datetime.now(UTC).timestamp()]
    signal = Signal(id="a", alerts=[{"day": str(TODAY), "raise_time": {"seconds": int(now[0])}}])
    with WebServer({"/": (503, {}, b"")}) as receiver:
        search = SavedSearch(name="all", webhook_url=receiver.url("/"), webhook_secret=new_secret())
        search.create_time.seconds = int(now[0]) - 1
        courier = Courier(Mailer(MailSettings()))
        courier._fetcher = loopback_fetcher()

        def tick(seconds):
            """A new Outbox each time, as after a restart."""
            now[0] += seconds
            outbox = Outbox(runtime.records, lambda _: [signal], courier, Settings(), lambda: now[0])
            outbox.collect(search)
            outbox.deliver([search])
            return len(receiver.seen), *outbox.state(search)

        assert tick(0)[:2] == tick(1)[:2] == (1, 1)
        assert "503" in tick(10)[2]
        signal.id, receiver.routes["/"] = "merged", b""
        assert tick(30 * 86400) == tick(3600) == (3, 0, "")
    assert len({seen.headers["webhook-id"] for seen in receiver.seen}) == 1


def test_what_is_queued_is_delivered_while_searching_fails(runtime, monkeypatch):
    monkeypatch.setenv("TOCSIN_INTERNAL_HOSTS", "127.0.0.1")
    signal = Signal(alerts=[{"day": str(TODAY), "raise_time": datetime.now(UTC) + timedelta(hours=1)}])
    found = SearchSignalsResponse(hits=[{"signal": signal}])
    search = Mock(**{"SearchSignals.side_effect": [found, found, Unavailable("Cannot reach ner.")]})
    saved = SavedSearchServicer(runtime.records, search, Settings())
    with WebServer({"/": (503, {}, b"")}) as receiver:
        request = CreateSavedSearchRequest(search={"name": "all", "webhook_url": receiver.url("/")})
        saved.CreateSavedSearch(request, Call())
        saved.notify(1)
        saved._outbox._clock = lambda: time.time() + 60
        with pytest.raises(Unavailable):
            saved.notify(2)
    assert len(receiver.seen) == 2


def test_a_subject_cannot_add_headers(smtp):
    mailer = Mailer(MailSettings("127.0.0.1", smtp.port, "none", mail_from="tocsin@example.org"))
    mailer.send("duty@example.org", "One\r\nBcc: a@example.org =?utf-8?q?=0D=0ACc:_b@example.org?=", "Fièvre", "1")
    (message,) = smtp.handler
    assert (message["Bcc"], message["Cc"], message.get_content().strip()) == (None, None, "Fièvre")


def test_a_search_that_could_not_work_is_refused_at_once(client):
    for wrong in ({"webhook": "javascript:alert(1)"}, {"emails": "a@b\nBcc: c@d"}, {"country": "Atlantis"}):
        with pytest.raises(InvalidArgument):
            client.save_search("wrong", **wrong)
    with pytest.raises(FailedPrecondition, match="TOCSIN_SMTP_HOST"):
        client.save_search("wrong", emails="duty@example.org")
