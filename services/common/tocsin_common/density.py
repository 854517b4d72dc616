"""Finding input of very many tiny parts before it is parsed, when it would take a hundred times its size in memory."""

import re
from functools import cache
from typing import Any

MAX_PARTS = 4_000_000
"""Values in one JSON text, or messages in one request."""

_TINY_LENGTHS = bytes(range(9))
_VARINT, _FIXED_64, _DELIMITED, _FIXED_32 = 0, 1, 2, 5


def has_too_many_values(json: str, limit: int = 0) -> bool:
    """Whether JSON, which may be cut short, has over `limit` commas and opening brackets outside its strings."""
    limit = limit or MAX_PARTS
    if len(json) <= limit or sum(map(json.count, ",[{")) <= limit:
        return False
    return _separators(limit + 1).match(json) is not None


@cache
def _separators(count: int) -> re.Pattern[str]:
    return re.compile(rf'(?s)(?:(?:[^",\[{{]++|"(?:[^"\\]++|\\.)*+")*+[,\[{{]){{{count}}}+')


def has_too_many_messages(data: bytes, descriptor: Any) -> bool:
    """Whether a serialised message holds over `MAX_PARTS` others, and is made mostly of tiny ones."""
    # A tiny message's length is a byte that text does not hold, so ordinary requests need not be walked.
    if len(data) <= 2 * MAX_PARTS or len(data) - len(data.translate(None, _TINY_LENGTHS)) <= MAX_PARTS:
        return False
    count, at, enclosing = 0, 0, [(len(data), _message_fields(descriptor))]
    try:
        while enclosing and count <= MAX_PARTS:
            end, fields = enclosing[-1]
            if at >= end:
                enclosing.pop()
                continue
            tag, at = _varint(data, at)
            if (kind := tag & 7) in (_FIXED_64, _FIXED_32):
                at += 8 if kind == _FIXED_64 else 4
            elif kind in (_VARINT, _DELIMITED):
                number, at = _varint(data, at)
                if kind == _DELIMITED and (inner := fields.get(tag >> 3)):
                    count += 1
                    if number:
                        enclosing.append((at + number, _message_fields(inner)))
                elif kind == _DELIMITED:
                    at += number
    except IndexError:  # it is no message, as the parser will say
        return False
    return count > MAX_PARTS


@cache
def _message_fields(descriptor: Any) -> dict[int, Any]:
    return {field.number: field.message_type for field in descriptor.fields if field.message_type}


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """A number in protobuf's encoding, and where it ends."""
    if data[at] < 128:
        return data[at], at + 1
    number = 0
    for shift, byte in enumerate(data[at : at + 10]):
        number |= (byte & 127) << 7 * shift
        if byte < 128:
            return number, at + shift + 1
    raise IndexError
