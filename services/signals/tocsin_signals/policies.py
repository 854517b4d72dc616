"""The alert policy as a message, and back."""

import msgspec

from tocsin.v1 import signals_pb2 as pb
from tocsin_common.errors import InvalidArgument
from tocsin_signals.alerts.policy import MAX_NAMES, Policy
from tocsin_signals.names import Names


def to_message(policy: Policy) -> pb.AlertPolicy:
    fields = msgspec.structs.asdict(policy)
    fields |= {name: pb.PolicyNames(names=value) for name, value in fields.items() if isinstance(value, tuple)}
    return pb.AlertPolicy(**fields)


def changed(policy: Policy, changes: pb.AlertPolicy, names: Names) -> Policy:
    """A policy with the fields that are present in `changes`, in which conditions and countries may go by any name."""
    values = {
        field.name: _identifiers(field.name, value, names) if field.message_type else value
        for field, value in changes.ListFields()
    }
    policy = msgspec.structs.replace(policy, **values)
    policy.check()
    return policy


def _identifiers(field: str, given: pb.PolicyNames, names: Names) -> tuple[str, ...]:
    path = f"policy.{field}"
    if len(given.names) > MAX_NAMES:
        raise InvalidArgument(f"{field} has {len(given.names):,} names; the limit is {MAX_NAMES:,}.", field=path)
    names.prefetch(given.names)
    if field == "regional_countries":
        return tuple(sorted({names.country(name, path) for name in given.names}))
    return tuple(sorted({names.condition(name, path).condition.id for name in given.names}))
