"""Weighing and parsing a request, and the hiding of keys in a feed's address."""

from contextlib import suppress

from google.protobuf.json_format import Parse, ParseError

from tocsin.v1.ner_pb2 import AnnotateRequest
from tocsin_common import density
from tocsin_common.rpc.parsing import parse_json
from tocsin_common.web.credentials import Credentials, shown_address

density.MAX_PARTS = 8  # so that short inputs are walked

SEEDS = [
    b'{"documents": [{"text": "a\\ud83d", "source": {"kind": "SOURCE_KIND_NEWS"}}], "only_with_condition": true}',
    AnnotateRequest(documents=[{"id": "\0" * 9, "source": {"kind": 1}}, {}, {"text": "a" * 200}]).SerializeToString(),
    b'{"a": [1, "b,\\"[", {}, [[], []]], "c": {"d": null}}',
    b"https://me:secret@example.org/secret:a/0123456789abcdef01234?q=a&api_key=a1b2c3d4e5f6g7h8;b#c",
]


def run(data: bytes) -> None:
    density.has_too_many_messages(data, AnnotateRequest.DESCRIPTOR)
    density.has_too_many_values(text := data.decode(errors="replace"))
    with suppress(ParseError):
        assert parse_json(text, AnnotateRequest) == Parse(text, AnnotateRequest())
    Credentials(text).hide(shown_address(text))
    key = "k3y" * 8
    assert key not in shown_address(f"https://example.org/rss?token={key}&{text.replace(key, '')}")
