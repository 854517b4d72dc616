"""Webhooks, signed as Standard Webhooks 1.0 has it."""

import base64
import hmac
import secrets
import time

from tocsin_common.web.fetcher import Fetcher

_PREFIX = "whsec_"


def new_secret() -> str:
    return _PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()


def post(fetcher: Fetcher, url: str, secret: str, message_id: str, body: bytes) -> None:
    """`message_id` stays the same on every attempt, so that a receiver can tell a repeat."""
    now = str(int(time.time()))
    signature = hmac.digest(
        base64.b64decode(secret.removeprefix(_PREFIX)), f"{message_id}.{now}.".encode() + body, "sha256"
    )
    headers = {
        "Content-Type": "application/json",
        "webhook-id": message_id,
        "webhook-timestamp": now,
        "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
    }
    fetcher.post(url, body, headers)
