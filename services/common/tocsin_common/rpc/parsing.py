"""Messages from JSON, as protobuf's `Parse` and `ParseDict` make them, at several times their speed.

Those set one field at a time in Python. Here plain values are checked, and handed to the message's constructor. The
rest, such as a null, a number in quotes or any mistake, goes to protobuf, which keeps its meaning and its errors.
"""

import base64
import json
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.json_format import Parse, ParseDict, ParseError
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

M = TypeVar("M", bound=Message)
Convert = Callable[[Any], Any]
Rule = tuple[tuple[type, ...], Convert | None]
"""The types of a plain value, and what must be done to one."""

_MAX_FLOAT = 3.4e38
_NOT_PLAIN = (KeyError, ValueError, TypeError, RecursionError, ParseError)


def parse_json(text: str, kind: type[M]) -> M:
    """Raises ParseError."""
    try:
        return kind(**_arguments(kind.DESCRIPTOR)(json.loads(text, object_pairs_hook=_without_repeats)))
    except _NOT_PLAIN:
        return Parse(text, kind())


def from_json(fields: dict[str, Any], kind: type[M]) -> M:
    """Raises ParseError."""
    try:
        return kind(**_arguments(kind.DESCRIPTOR)(fields))
    except _NOT_PLAIN:
        return ParseDict(fields, kind())


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(fields := dict(pairs)) < len(pairs):
        raise ValueError
    return fields


@cache
def _arguments(descriptor: Any) -> Convert:
    """The function from a message's JSON object to its constructor's arguments."""
    rules: dict[str, tuple[str, tuple[type, ...], Convert | None]] = {}
    for field in descriptor.fields:
        rules[field.name] = rules[field.json_name] = (field.name, *_field_rule(field))
    choices = [{field.name for field in oneof.fields} for oneof in descriptor.oneofs if len(oneof.fields) > 1]

    def arguments(fields: Any) -> dict[str, Any]:
        if type(fields) is not dict:
            raise TypeError
        result = {}
        for key, value in fields.items():
            name, types, convert = rules[key]
            if type(value) not in types:
                raise TypeError
            result[name] = value if convert is None else convert(value)
        if len(result) < len(fields) or (choices and any(len(names & result.keys()) > 1 for names in choices)):
            raise ValueError
        return result

    return arguments


def _field_rule(field: Any) -> Rule:
    if field.message_type and field.message_type.GetOptions().map_entry:
        key, item = field.message_type.fields
        each = _each(*_value_rule(item))
        is_plain = key.type == FieldDescriptor.TYPE_STRING and not item.message_type
        return (dict,) * is_plain, lambda entries: dict(zip(entries, each(list(entries.values())), strict=True))
    return ((list,), _each(*_value_rule(field))) if field.is_repeated else _value_rule(field)


def _each(types: tuple[type, ...], convert: Convert | None) -> Convert:
    allowed = frozenset(types)

    def each(values: list[Any]) -> list[Any]:
        if not allowed.issuperset(map(type, values)):
            raise TypeError
        return values if convert is None else list(map(convert, values))

    return each


def _value_rule(field: Any) -> Rule:
    match field.cpp_type:
        case FieldDescriptor.CPPTYPE_MESSAGE if field.message_type.full_name.startswith("google."):
            kind = GetMessageClass(field.message_type)
            return (str, dict), lambda value: ParseDict(value, kind())
        case FieldDescriptor.CPPTYPE_MESSAGE:
            return (dict,), _arguments(field.message_type)
        case FieldDescriptor.CPPTYPE_STRING if field.type == FieldDescriptor.TYPE_BYTES:
            return (str,), lambda value: base64.b64decode(value, validate=True)
        case FieldDescriptor.CPPTYPE_STRING | FieldDescriptor.CPPTYPE_ENUM:
            return (str,), None
        case FieldDescriptor.CPPTYPE_BOOL:
            return (bool,), None
        case FieldDescriptor.CPPTYPE_FLOAT | FieldDescriptor.CPPTYPE_DOUBLE:
            return (float, int), _finite
    return (int,), None


def _finite(number: float) -> float:
    if not -_MAX_FLOAT < number < _MAX_FLOAT:
        raise ValueError
    return number
