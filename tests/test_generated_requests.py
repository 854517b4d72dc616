"""Seeded, generated requests to every method: each is answered or refused, and none meets a fault."""

import os
import random
from itertools import islice

import pytest
from google.longrunning.operations_proto_pb2 import Operation
from google.protobuf.empty_pb2 import Empty

from tests.support.samples import CHOLERA
from tocsin import Client, TocsinError
from tocsin_common.rpc.contract import methods

ROUNDS = int(os.environ.get("GENERATED_ROUNDS", "12"))
OPERATIONS_AWAITED = ROUNDS // 12
# No string is a web address, so nothing here can make Tocsin fetch.
STRINGS = ["", " ", "a", "news", "cholera", "ZM", "yes", "no", "*", '"', "../x", "\0", "🦠é", "a@0", "001.9", "9" * 600]
DAYS = ["2024-03-04", "2024-03-06", "0001-01-01", "9999-12-31", "2024-02-30"]
NUMBERS = [0, 1, 2, 7, -1, 2**31 - 1, -(2**31)]
FRACTIONS = [0.0, 0.5, 1.0, -1.0, 1e300, float("inf"), float("nan")]


@pytest.fixture(scope="module")
def installation(tmp_path_factory):
    """A client, and strings that name things which exist."""
    with Client(data=tmp_path_factory.mktemp("generated")) as client:
        client.ingest(CHOLERA)
        yield client, [next(client.signals()).id, next(client.documents()).key, CHOLERA[0]["text"]]


def scalar(field, draw, known):
    if field.enum_type:
        return draw.choice([*field.enum_type.values_by_number, 99])
    if field.type == field.TYPE_STRING:
        is_day = any(word in field.name for word in ("day", "since", "until", "published"))
        return draw.choice(DAYS if is_day and draw.random() < 0.8 else known if draw.random() < 0.4 else STRINGS)
    choices = {field.CPPTYPE_BOOL: [True, False], field.CPPTYPE_STRING: [b"", b"\xff\0", b"a,b\n1,2\n"]}
    choices |= dict.fromkeys((field.CPPTYPE_DOUBLE, field.CPPTYPE_FLOAT), FRACTIONS)
    choices |= dict.fromkeys((field.CPPTYPE_UINT32, field.CPPTYPE_UINT64), (0, 1, 2**32 - 1))
    return draw.choice(choices.get(field.cpp_type, NUMBERS))


def generate(message, draw, known, depth=0):
    for field in message.DESCRIPTOR.fields:
        if depth > 3 or draw.random() < (0.95 if field.name in ("page_token", "etag") else 0.5 if depth else 0.35):
            continue
        value = getattr(message, field.name)
        if field.message_type and field.message_type.GetOptions().map_entry:
            key, item = field.message_type.fields
            if not item.message_type:
                value[scalar(key, draw, known)] = scalar(item, draw, known)
        elif field.message_type:
            for part in [value.add() for _ in range(draw.randint(1, 3))] if field.is_repeated else [value]:
                generate(part, draw, known, depth + 1)
        elif field.is_repeated:
            value.extend(scalar(field, draw, known) for _ in range(draw.randint(1, 12)))
        else:
            setattr(message, field.name, scalar(field, draw, known))
    # The starter set's real addresses must never become sources, and a watch must end.
    for name in {"validate_only", "stop_when_current"}.intersection(message.DESCRIPTOR.fields_by_name):
        setattr(message, name, True)
    return message


@pytest.mark.parametrize("path", sorted(methods()))
def test_no_request_meets_a_fault(installation, path):
    (client, known), method, draw = installation, methods()[path], random.Random(path)
    send = client.channel.method(path, method.request_type.SerializeToString, method.response_type.FromString)
    operations = 0
    for _ in range(ROUNDS):
        requests = [generate(method.request_type(), draw, known) for _ in range(draw.randint(0, 2) + 1)]
        try:
            answer = send(requests[1:] if method.streams_requests else requests[0], timeout=120)
            if method.streams_responses:
                list(islice(answer, 20))
            elif isinstance(answer, Operation) and method.served_by != "gateway":
                operations += 1
                client.wait(answer, Empty)
        except TocsinError as error:
            assert error.code not in ("INTERNAL", "UNAVAILABLE", "DEADLINE_EXCEEDED", "UNIMPLEMENTED"), (
                error,
                requests,
            )
        if operations >= OPERATIONS_AWAITED:
            break
