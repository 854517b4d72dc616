"""Messages as JSON values, with the protos' own field names.

The result equals that of protobuf's `MessageToDict`, at several times its speed, except that 64-bit integers stay
numbers.
"""

import base64
from collections.abc import Callable
from functools import cache
from typing import Any

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message
from google.protobuf.timestamp_pb2 import Timestamp

Convert = Callable[[Any], Any]


def to_json(message: Message) -> dict[str, Any]:
    """The fields that are set, as plain values."""
    result = {}
    for field, value in message.ListFields():
        name, convert = _field(field)
        result[name] = value if convert is None else convert(value)
    return result


@cache
def _field(field: Any) -> tuple[str, Convert | None]:
    if field.message_type and field.message_type.GetOptions().map_entry:
        each = _one(field.message_type.fields_by_name["value"]) or (lambda value: value)
        return field.name, lambda entries: {str(key): each(entries[key]) for key in sorted(entries)}
    one = _one(field)
    if not field.is_repeated:
        return field.name, one
    return field.name, list if one is None else lambda values: list(map(one, values))


def _one(field: Any) -> Convert | None:
    match field.type:
        case FieldDescriptor.TYPE_MESSAGE if field.message_type.full_name == "google.protobuf.Timestamp":
            return Timestamp.ToJsonString
        case FieldDescriptor.TYPE_MESSAGE if field.message_type.full_name.startswith("google.protobuf."):
            return lambda value: MessageToDict(value, preserving_proto_field_name=True)
        case FieldDescriptor.TYPE_MESSAGE:
            return to_json
        case FieldDescriptor.TYPE_ENUM:
            names = {value.number: value.name for value in field.enum_type.values}
            return lambda number: names.get(number, number)
        case FieldDescriptor.TYPE_BYTES:
            return lambda value: base64.b64encode(value).decode()
        case FieldDescriptor.TYPE_FLOAT:
            return lambda value: float(f"{value:.7g}")
    return None
