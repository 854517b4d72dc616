"""Messages from JSON are those that protobuf's own parser makes, and what it refuses is refused."""

import json
import random
from unittest.mock import patch

import pytest
from google.protobuf.json_format import MessageToDict, Parse, ParseDict, ParseError, SerializeToJsonError

from tests.test_generated_requests import generate
from tocsin.v1.backup_pb2 import BackupPart
from tocsin.v1.common_pb2 import Example
from tocsin.v1.terms_pb2 import Term
from tocsin_common.rpc import parsing
from tocsin_common.rpc.contract import methods
from tocsin_common.rpc.messages import to_json
from tocsin_common.rpc.parsing import from_json, parse_json

ODD_VALUES = [
    None,
    True,
    1,
    1.0,
    1.5,
    2**31,
    10**400,
    1e39,
    "1",
    "abc",
    "-_",
    "\ud800",
    "NaN",
    [],
    [None],
    [[]],
    {},
    {"a": 1},
]


def outcome(parse, *arguments):
    try:
        return parse(*arguments).SerializeToString(deterministic=True)
    except ParseError as error:
        return str(error)


def containers(value):
    if isinstance(value, dict | list):
        yield value
        for item in value.values() if isinstance(value, dict) else value:
            yield from containers(item)


def test_every_request_is_read_as_protobuf_reads_it_whole_or_with_one_odd_value():
    for path, method in methods().items():
        draw, kind = random.Random(path), method.request_type
        for attempt in range(12):
            message = kind() if attempt == 0 else generate(kind(), draw, ["a"], depth=1)
            try:
                fields = MessageToDict(message, preserving_proto_field_name=bool(attempt % 2))
            except (ValueError, TypeError, SerializeToJsonError):  # a time out of range, or an Any of no type
                continue
            if attempt > 3 and (filled := [one for one in containers(fields) if one]):
                spoilt = draw.choice(filled)
                spoilt[draw.choice(list(spoilt) if isinstance(spoilt, dict) else range(len(spoilt)))] = draw.choice(
                    ODD_VALUES
                )
            text = json.dumps(fields)
            assert outcome(parse_json, text, kind) == outcome(Parse, text, kind()), text


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        (Example, '{"labels": "abc"}'),
        (Example, '{"labels": ["a"], "labels": ["b"]}'),
        (Example, '{"label": []}'),
        (Example, '{"labels": '),
        pytest.param(Example, "[" * 100_000, id="deep"),
        (Term, '{"condition": {}, "place": {}}'),
        (Term, '{"place": {"latitude": NaN}}'),
    ],
)
def test_what_a_constructor_would_let_pass_is_refused(kind, text):
    with pytest.raises(ParseError):
        parse_json(text, kind)


def test_what_tocsin_writes_never_takes_the_slow_way():
    stored = {
        "key": "k",
        "outcome": "DOCUMENT_OUTCOME_IN_SIGNAL",
        "relevance": {"score": 0.5, "sentence_scores": [0.25]},
    }
    signal = {
        "signal": {"create_time": "2024-03-04T05:06:07.000000008Z"},
        "stories_by_day": {"2024-03-04": 2},
        "state": "/+8=",
    }
    part = ParseDict({"index": {"documents": [stored | {"annotation": {}}], "signals": [signal]}}, BackupPart())
    with patch.object(parsing, "Parse", side_effect=AssertionError):
        assert parse_json(json.dumps(to_json(part)), BackupPart) == part == from_json(to_json(part), BackupPart)
