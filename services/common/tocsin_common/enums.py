"""The contract's enum values as the words that people read."""

from typing import Any


def value_word(enum: Any, number: int) -> str:
    """The word for a value: "verified" for TRIAGE_STATUS_VERIFIED."""
    return _word(enum.DESCRIPTOR, number)


def enum_word(message: Any, field: str) -> str:
    """The word for the value of a message's enum field."""
    return _word(message.DESCRIPTOR.fields_by_name[field].enum_type, getattr(message, field))


def _word(descriptor: Any, number: int) -> str:
    values = descriptor.values_by_number
    return values[number].name.removeprefix(values[0].name.removesuffix("UNSPECIFIED")).lower()
